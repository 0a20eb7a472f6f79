// Any bytes are either refused with a message, or go all the way to C.
#include <string.h>

#include "fuzz/fuzz.h"
#include "lower/lower.h"
#include "map/map.h"
#include "pipeline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Compilation c = {.options.tuning = size % 2 ? TUNE_SIZE : TUNE_SPEED, .diag = silent_diag()};
    c.rig = map_read_bytes((const char *)data, size, lower_constraint_catalog, &c.arena, &c.diag);
    if (c.rig) compile_through(&c, STAGE_EMIT);
    require(!c.emitted.count == (c.diag.error_count > 0), "a refusal has a message, and a message a refusal");
    for (size_t i = 0; i < c.emitted.count; i++) {
        const EmittedFile *file = &c.emitted.files[i];
        require(!strchr(file->name, '/') && file->name[0] != '.', "files stay in their folder");
        require(strlen(file->text.bytes) == file->text.length, "C holds no NUL");
    }
    compilation_free(&c);
    return 0;
}
