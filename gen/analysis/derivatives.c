#include "analysis/derivatives.h"

#include "geometry/rates.h"

Derivatives derive_jacobian(const Program *program, const char *const *suffixes, Arena *arena) {
    Ir *ir = program->ir;
    size_t rows = program->rig->output_count, columns = program->rig->control_count;
    const IrValue *outputs = program->unpolished_outputs;
    IrCone cone = ir_cone(ir, outputs, rows, arena);
    Derivatives jacobian = {ARENA_NEW(arena, IrValue, rows * columns), find_faults(program, cone, arena)};
    IrValue *rates = ARENA_NEW(arena, IrValue, ir_size(ir)), *seeds = ARENA_NEW(arena, IrValue, columns);
    IrValue unknown = IR_FALSE;
    for (size_t column = 0; column < columns; column++) {
        seeds[column] = IR_ONE;
        IrDirection direction = {seeds, suffixes ? suffixes[column] : "rate"};
        unknown = ir_or(ir, unknown, ir_differentiate(ir, cone, direction, rates));
        seeds[column] = IR_ZERO;
        for (size_t row = 0; row < rows; row++)
            jacobian.values[row * columns + column] = ir_finite(ir, rates[outputs[row]]);
    }
    add_fault(&jacobian.faults, (Fault){unknown, RIG_NO_DERIVATIVE, NO_INDEX}, arena);
    return jacobian;
}

// A head moves as the translation does, and as the rotation swings the rest head about the origin.
static void put_twist(const Program *program, size_t bone, const IrValue *rates, IrValue *twist) {
    static const char *const roles[TWIST_SIZE] = {"vx", "vy", "vz", "wx", "wy", "wz"};
    Ir *ir = program->ir;
    const IrValue *rigid = &program->unpolished_rigids[bone * RIGID_SIZE];
    Quat q = {{{rigid[0], rigid[1], rigid[2]}}, rigid[3]};
    Quat turning = {{{rates[rigid[0]], rates[rigid[1]], rates[rigid[2]]}}, rates[rigid[3]]};
    Vec3 sliding = {{rates[rigid[4]], rates[rigid[5]], rates[rigid[6]]}};

    ir_enter_scope(ir, bone);
    Vec3 angular = angular_velocity(ir, q, turning);
    Vec3 arm = quat_rotate(ir, q, vec_const(ir, program->bones[bone].rest.origin));
    Vec3 linear = vec_add(ir, sliding, vec_cross(ir, angular, arm));
    for (int i = 0; i < TWIST_SIZE; i++) {
        twist[i] = ir_finite(ir, (i < 3 ? linear : angular).e[i % 3]);
        ir_name(ir, twist[i], roles[i]);
    }
}

Derivatives derive_twists(const Program *program, Arena *arena) {
    Ir *ir = program->ir;
    size_t bones = program->rig->bone_count, controls = program->rig->control_count;
    IrValue *seeds = ARENA_NEW(arena, IrValue, controls);
    for (size_t i = 0; i < controls; i++)
        seeds[i] = ir_input(ir, controls + i);
    IrCone cone = ir_cone(ir, program->unpolished_rigids, bones * RIGID_SIZE, arena);
    for (size_t i = 0; i < controls; i++)
        ARENA_PUSH(arena, cone.values, cone.count, seeds[i]); // for their faults

    Derivatives twists = {ARENA_NEW(arena, IrValue, bones * TWIST_SIZE), find_faults(program, cone, arena)};
    cone.count -= controls;
    IrValue *rates = ARENA_NEW(arena, IrValue, ir_size(ir));
    IrValue unknown = ir_differentiate(ir, cone, (IrDirection){seeds, "rate"}, rates);
    add_fault(&twists.faults, (Fault){unknown, RIG_NO_DERIVATIVE, NO_INDEX}, arena);
    for (size_t bone = 0; bone < bones; bone++)
        put_twist(program, bone, rates, &twists.values[bone * TWIST_SIZE]);
    return twists;
}
