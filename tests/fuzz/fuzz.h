// What the fuzz targets share.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>

#include "support/diag.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline Diag silent_diag(void) {
    static FILE *sink;
    if (!sink) sink = fopen("/dev/null", "w");
    return (Diag){.file = "fuzz.json", .stream = sink};
}

static inline void require(bool holds, const char *promise) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

#endif
