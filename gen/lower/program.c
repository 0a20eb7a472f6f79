#include "lower/program.h"

OutputSets program_output_sets(const Program *program) {
    size_t bones = program->rig->bone_count;
    OutputSets sets = {0};
    sets.at[sets.count++] = (OutputSet){"rigids", program->rigids, bones * RIGID_SIZE, RIGID_SIZE, {0}};
    if (program->matrices)
        sets.at[sets.count++] =
            (OutputSet){"matrices", program->matrices, bones * MATRIX_SIZE, MATRIX_SIZE, {0}};
    if (program->rig->output_count)
        sets.at[sets.count++] =
            (OutputSet){"outputs", program->outputs, program->rig->output_count, 1, program->output_faults};
    if (program->probe_count)
        sets.at[sets.count++] =
            (OutputSet){"rays", program->rays, program->probe_count * RAY_SIZE, RAY_SIZE, {0}};
    return sets;
}
