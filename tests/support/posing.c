#include "support/posing.h"

#include <stdlib.h>

#include "ir/passes.h"

const Program *lower_quoted(Messages *messages, const char *members, bool optimise) {
    const Program *program =
        lower_rig(read_clean_map(messages, members), ir_new(optimise), &messages->arena, &messages->diag);
    assert_string_equal(messages_take(messages), "");
    ir_polish(program->ir, program->rigids, program->rig->bone_count * RIGID_SIZE);
    return program;
}

size_t operation_count(const Program *program) {
    return ir_count(program->ir, program->rigids, program->rig->bone_count * RIGID_SIZE).total;
}

void pose_point(const Program *program, const double *controls, size_t bone, const double point[3],
                double out[3]) {
    double *values = calloc(ir_size(program->ir), sizeof *values), d[RIGID_SIZE], across[3];
    ir_evaluate(program->ir, controls, values);
    for (size_t i = 0; i < RIGID_SIZE; i++)
        d[i] = values[program->rigids[bone * RIGID_SIZE + i]];
    free(values);
    for (int i = 0; i < 3; i++)
        across[i] = 2 * (d[(i + 1) % 3] * point[(i + 2) % 3] - d[(i + 2) % 3] * point[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        out[i] = d[4 + i] + point[i] + d[3] * across[i] + d[(i + 1) % 3] * across[(i + 2) % 3] -
                 d[(i + 2) % 3] * across[(i + 1) % 3];
}
