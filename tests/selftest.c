/* The self-test of every rig in generated/, as compiled C. */
#include <stdio.h>

#include "rigc_all_rigs.h"

static void write_to_file(void *file, const char *text) {
    (void)fputs(text, (FILE *)file);
}

int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(RIGC_ALL_RIGS_MAX_BONES)];
    const size_t count = sizeof scratch / sizeof *scratch;
    return rig_selftest_all(rigc_all_poses, scratch, count, write_to_file, stdout) ? 0 : 1;
}
