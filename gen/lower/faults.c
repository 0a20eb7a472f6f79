#include "lower/faults.h"

#include "ir/node.h"

static const double SHORTEST_AIM = 1e-6;         // metres
static const double FLIPPING_COSINE = -0.999998; // within about 0.1 degrees
static const double LEAST_SLACK = 1e-4;          // about 0.6 degrees from straight

const char *status_bit_name(rig_status bit) {
    static const char *const names[] = {"RIG_NOT_FINITE", "RIG_OUT_OF_DOMAIN", "RIG_CANNOT_CLOSE",
                                        "RIG_SINGULAR",   "RIG_NOT_CONVERGED", "RIG_NO_DERIVATIVE"};
    size_t index = 0;
    while (bit >>= 1)
        index++;
    return names[index];
}

void add_fault(Faults *faults, Fault fault, Arena *arena) {
    if (fault.condition != IR_FALSE) ARENA_PUSH(arena, faults->at, faults->count, fault);
}

rig_status status_of_faults(Faults faults, const double *values) {
    rig_status status = RIG_OK;
    FOR_EACH (const Fault, fault, faults.at, faults.count)
        if (values[fault->condition] != 0) status |= fault->bit;
    return status;
}

IrValue status_as_number(Ir *ir, Faults faults) {
    IrValue status = IR_ZERO;
    for (rig_status bit = 1; bit <= RIG_NO_DERIVATIVE; bit *= 2) {
        IrValue any = IR_FALSE;
        FOR_EACH (const Fault, fault, faults.at, faults.count)
            if (fault->bit == bit) any = ir_or(ir, any, fault->condition);
        status = ir_add(ir, status, ir_select(ir, any, ir_const(ir, bit), IR_ZERO));
    }
    return status;
}

static IrValue is_singular_aim(Ir *ir, const Aim *aim) {
    IrValue vanishes = ir_less(ir, aim->distance, ir_const(ir, SHORTEST_AIM));
    if (ir_refine_range(ir, aim->alignment).low > FLIPPING_COSINE) return vanishes;
    return ir_or(ir, vanishes, ir_less(ir, aim->alignment, ir_const(ir, FLIPPING_COSINE)));
}

static IrValue is_singular_chain(Ir *ir, const IkChain *chain) {
    if (chain->choice.method != IK_EXACT && chain->choice.method != IK_GUARDED) return IR_FALSE;
    IrValue is_straight = ir_less(ir, chain->slack, ir_const(ir, LEAST_SLACK));
    return ir_and(ir, is_straight, ir_not(ir, chain->cannot_close));
}

static int bone_of_scope(const Rig *rig, size_t scope) {
    return scope < rig->bone_count ? (int)scope : NO_INDEX;
}

static int owner_of(const Rig *rig, const Constraint *constraint) {
    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        for (size_t i = 0; i < rig->bones[bone].constraint_count; i++)
            if (&rig->bones[bone].constraints[i] == constraint) return bone;
    return NO_INDEX;
}

// A chain is solved in the scope of a bone at or above its owner.
static bool is_chain_needed(const Program *program, const bool *scope_is_needed, int owner) {
    for (int bone = owner; bone != NO_INDEX; bone = program->rig->bones[bone].parent)
        if (scope_is_needed[bone] && program->bones[bone].ik_reach > 0) return true;
    return false;
}

// Its test may have been turned around.
static bool is_hazard_needed(const Ir *ir, const bool *is_needed, IrValue fails) {
    const IrNode *node = &ir->nodes[fails];
    return is_needed[fails] || (node->op == OP_NOT && is_needed[node->args[0]]);
}

static void add_driver_faults(const Program *program, const bool *is_needed, Faults *faults, Arena *arena) {
    const DriverResult *result = program->drivers;
    FOR_EACH (const Hazard, hazard, program->hazards, program->hazard_count) {
        while (result->driver != hazard->driver) // both are in the order of lowering
            result++;
        if (is_needed[result->value] || is_hazard_needed(program->ir, is_needed, hazard->fails))
            add_fault(faults,
                      (Fault){hazard->fails, RIG_OUT_OF_DOMAIN, bone_of_scope(program->rig, result->scope)},
                      arena);
    }
}

static void add_constraint_faults(const Program *program, const bool *scope_is_needed, Faults *faults,
                                  Arena *arena) {
    Ir *ir = program->ir;
    FOR_EACH (const Aim, aim, program->aims, program->aim_count) {
        ir_enter_scope(ir, (size_t)aim->bone);
        if (scope_is_needed[aim->bone])
            add_fault(faults, (Fault){is_singular_aim(ir, aim), RIG_SINGULAR, aim->bone}, arena);
    }
    FOR_EACH (const IkChain, chain, program->chains, program->chain_count) {
        int owner = owner_of(program->rig, chain->constraint);
        if (!is_chain_needed(program, scope_is_needed, owner)) continue;
        ir_enter_scope(ir, (size_t)owner);
        add_fault(faults, (Fault){chain->is_open, RIG_CANNOT_CLOSE, owner}, arena);
        add_fault(faults, (Fault){is_singular_chain(ir, chain), RIG_SINGULAR, owner}, arena);
    }
}

size_t fault_scope(const Rig *rig, const Fault *fault) {
    return fault->bone == NO_INDEX ? rig->bone_count + rig->property_count : (size_t)fault->bone;
}

Faults find_faults(const Program *program, IrCone cone, Arena *arena) {
    Ir *ir = program->ir;
    const Rig *rig = program->rig;
    Faults faults = {0};
    bool *is_needed = ARENA_NEW(arena, bool, ir_size(ir)),
         *scope_is_needed = ARENA_NEW(arena, bool, rig->bone_count);
    FOR_EACH (const IrValue, value, cone.values, cone.count) {
        IrNode node = ir->nodes[*value];
        is_needed[*value] = true;
        if (node.op == OP_INPUT) {
            Fault fault = {.bit = RIG_NOT_FINITE, .bone = NO_INDEX};
            ir_enter_scope(ir, fault_scope(rig, &fault));
            fault.condition = ir_not(ir, ir_node(ir, OP_IS_FINITE, *value, 0, 0));
            add_fault(&faults, fault, arena);
        } else if (!ir_is_const(ir, *value, NULL) && node.scope < rig->bone_count) {
            scope_is_needed[node.scope] = true;
        }
    }
    add_driver_faults(program, is_needed, &faults, arena);
    add_constraint_faults(program, scope_is_needed, &faults, arena);
    return faults;
}
