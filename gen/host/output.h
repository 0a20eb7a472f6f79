// Writing a set of files so that a failure or a kill leaves the earlier ones whole.
#ifndef HOST_OUTPUT_H
#define HOST_OUTPUT_H

#include "support/diag.h"

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} OutputFile;

// Writes every file under a hidden name beside its place, making folders as needed, and only then renames
// them all. A file that already holds its bytes is left alone. What a killed run left in
// those folders is removed. Reports a failure to `messages`.
bool output_write(const OutputFile *files, size_t count, FILE *messages);

#endif
