#include "lower/drivers/results.h"

#include <stdlib.h>

#include "ir/node.h"

static const char *const CHANNEL_ROLES[CHANNEL_COUNT][4] = {
    [CHANNEL_LOCATION] = {"loc_x", "loc_y", "loc_z"},
    [CHANNEL_ROTATION_EULER] = {"rot_x", "rot_y", "rot_z"},
    [CHANNEL_ROTATION_QUATERNION] = {"quat_w", "quat_x", "quat_y", "quat_z"},
    [CHANNEL_ROTATION_AXIS_ANGLE] = {"angle", "axis_x", "axis_y", "axis_z"},
    [CHANNEL_SCALE] = {"scale_x", "scale_y", "scale_z"},
};

// Its place among its bone's channels, as channel * 4 + index, or NO_INDEX.
static int channel_of(const Rig *rig, const DriverResult *result) {
    for (int i = 0; i < CHANNEL_COUNT * 4 && result->scope < rig->bone_count; i++)
        if (rig->bones[result->scope].channels[i / 4][i % 4] == result->driver) return i;
    return NO_INDEX;
}

typedef struct {
    bool *is_computed; // by value
    size_t count;
} Survivors;

static bool survives(const Survivors *survivors, IrValue value) {
    return value < survivors->count && survivors->is_computed[value];
}

// Gains merge and angles are halved as the graph is built, so the result itself may never be computed.
static void mark(const Survivors *survivors, const Program *program, size_t index, Arena *arena) {
    Ir *ir = program->ir;
    const DriverResult *result = &program->drivers[index];
    int channel = channel_of(program->rig, result);
    const char *role = channel == NO_INDEX ? NULL : CHANNEL_ROLES[channel / 4][channel % 4];
    if (!role) role = "driven";
    ir_enter_scope(ir, result->scope);

    IrValue value = result->value;
    if (!survives(survivors, value) && channel / 4 == CHANNEL_ROTATION_EULER) {
        double sign;
        value = ir_split_factor(ir, ir_half_angle(ir, value).sin, &sign);
        bool forms_angle = ir->nodes[value].op == OP_SIN;
        role = arena_format(arena, "%s%shalf_%s", sign < 0 ? "minus_" : "", forms_angle ? "" : "sin_", role);
        if (forms_angle) value = ir->nodes[value].args[0];
    }
    if (survives(survivors, value)) {
        ir_name(ir, value, role);
    } else {
        double gain, offset;
        value = ir_split_affine(ir, result->value, &gain, &offset);
    }
    if (survives(survivors, value)) ir_note(ir, value, index);
}

void mark_driver_results(const Program *program, Arena *arena) {
    Ir *ir = program->ir;
    Survivors survivors = {ARENA_NEW(arena, bool, ir_size(ir)), ir_size(ir)};
    OutputSets sets = program_output_sets(program);
    for (size_t i = 0; i < sets.count; i++) {
        uint32_t *uses = ir_use_counts(ir, sets.at[i].values, sets.at[i].count);
        for (size_t value = 0; value < survivors.count; value++)
            survivors.is_computed[value] |= uses[value] && ir_ops[ir->nodes[value].op].operand_count > 0;
        free(uses);
    }
    for (size_t i = program->driver_count; i-- > 0;) // a value lists its last note first
        mark(&survivors, program, i, arena);
}
