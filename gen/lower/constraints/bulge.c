#include "lower/constraints/bulge.h"

#include <math.h>

#include "geometry/decompose.h"

enum { BULGE, USE_BULGE_MIN, USE_BULGE_MAX, BULGE_MIN, BULGE_MAX, SMOOTH };

// Holds a bulge's distance from 1 within `room`: by a hard stop, an arctangent, or a blend of the two.
static IrValue held_within(const Solve *solve, int first, IrValue excess, IrValue room) {
    Ir *ir = solve->ir;
    room = ir_max(ir, room, IR_ZERO);
    IrValue bend = ir_atan2(ir, excess, room);
    IrValue soft = ir_mul(ir, ir_scale(ir, 2 / M_PI, room), bend);
    return lerp(ir, ir_min(ir, excess, room), soft, solve_value(solve, first + SMOOTH));
}

IrValue bulge_of(const Solve *solve, int first, IrValue stretch) {
    Ir *ir = solve->ir;
    const Setting *set = &solve->constraint->settings[first];
    IrValue bulge = ir_pow(ir, ir_div(ir, IR_ONE, stretch), solve_value(solve, first + BULGE));
    IrValue excess = ir_sub(ir, bulge, IR_ONE), swollen = bulge, thinned = bulge;
    if (set[USE_BULGE_MAX].flag) {
        IrValue room = ir_sub(ir, solve_value(solve, first + BULGE_MAX), IR_ONE);
        swollen = ir_add(ir, IR_ONE, held_within(solve, first, excess, room));
    }
    if (set[USE_BULGE_MIN].flag) {
        IrValue room = ir_sub(ir, IR_ONE, solve_value(solve, first + BULGE_MIN));
        thinned = ir_sub(ir, IR_ONE, held_within(solve, first, ir_neg(ir, excess), room));
    }
    bulge = ir_select(ir, ir_less(ir, IR_ONE, bulge), swollen, thinned);
    return ir_clamp(ir, bulge, 1 / (LARGEST_SCALE * LARGEST_SCALE), LARGEST_SCALE);
}
