#include "geometry/vector.h"

#include <string.h>

Vec3 vec_const(Ir *ir, const double numbers[3]) {
    Vec3 result;
    for (int i = 0; i < 3; i++)
        result.e[i] = ir_const(ir, numbers[i]);
    return result;
}

bool vec_is_const(const Ir *ir, Vec3 a, double numbers[3]) {
    for (int i = 0; i < 3; i++)
        if (!ir_is_const(ir, a.e[i], numbers ? &numbers[i] : NULL)) return false;
    return true;
}

bool vec_same(Vec3 a, Vec3 b) {
    return memcmp(a.e, b.e, sizeof a.e) == 0;
}

Vec3 vec_add(Ir *ir, Vec3 a, Vec3 b) {
    for (int i = 0; i < 3; i++)
        a.e[i] = ir_sum(ir, (IrValue[]){a.e[i], b.e[i]}, 2);
    return a;
}

Vec3 vec_sub(Ir *ir, Vec3 a, Vec3 b) {
    return vec_add(ir, a, vec_neg(ir, b));
}

Vec3 vec_neg(Ir *ir, Vec3 a) {
    return vec_scale(ir, ir_const(ir, -1), a);
}

Vec3 vec_scale(Ir *ir, IrValue factor, Vec3 a) {
    for (int i = 0; i < 3; i++)
        a.e[i] = ir_mul(ir, factor, a.e[i]);
    return a;
}

Vec3 vec_select(Ir *ir, IrValue condition, Vec3 if_true, Vec3 if_false) {
    for (int i = 0; i < 3; i++)
        if_true.e[i] = ir_select(ir, condition, if_true.e[i], if_false.e[i]);
    return if_true;
}

Vec3 vec_lerp(Ir *ir, Vec3 from, Vec3 to, IrValue share) {
    return share == IR_ONE ? to : vec_add(ir, from, vec_scale(ir, share, vec_sub(ir, to, from)));
}

Vec3 vec_cross(Ir *ir, Vec3 a, Vec3 b) {
    Vec3 result;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        IrValue terms[2];
        terms[0] = ir_mul(ir, a.e[j], b.e[k]);
        terms[1] = ir_neg(ir, ir_mul(ir, a.e[k], b.e[j]));
        result.e[i] = ir_sum(ir, terms, 2);
    }
    return result;
}

// For a point that one value moves along a line: the square of its way from the line's nearest point, and
// that point's own. False if it is no such point, or if that would save nothing.
static bool square_on_line(Ir *ir, Vec3 v, IrValue *square) {
    double gains[3] = {0}, offsets[3], steepness = 0, lead = 0, gap = 0;
    IrValue mover = IR_ONE;
    int moving = 0;
    for (int i = 0; i < 3; i++) {
        if (ir_is_const(ir, v.e[i], &offsets[i])) continue;
        IrValue base = ir_split_affine(ir, v.e[i], &gains[i], &offsets[i]);
        if (moving++ > 0 && base != mover) return false;
        mover = base;
        steepness += gains[i] * gains[i];
        lead += gains[i] * offsets[i];
    }
    if (moving < 2 || !(steepness > 1e-12 && steepness < 1e12)) return false;
    lead /= steepness;
    for (int i = 0; i < 3; i++)
        gap += (offsets[i] - gains[i] * lead) * (offsets[i] - gains[i] * lead);
    IrValue way = ir_add(ir, mover, ir_const(ir, lead));
    way = ir_scale(ir, steepness, ir_mul(ir, way, way));
    *square = ir_add(ir, way, ir_const(ir, gap));
    return true;
}

IrValue vec_dot(Ir *ir, Vec3 a, Vec3 b) {
    IrValue square;
    if (memcmp(&a, &b, sizeof a) == 0 && square_on_line(ir, a, &square)) return square;
    for (int i = 0; i < 3; i++)
        a.e[i] = ir_mul(ir, a.e[i], b.e[i]);
    return ir_sum(ir, a.e, 3);
}

bool vec_split_line(const Ir *ir, Vec3 a, double direction[3], IrValue *base) {
    *base = IR_ZERO;
    for (int i = 0; i < 3; i++) {
        IrValue own = ir_split_factor(ir, a.e[i], &direction[i]);
        if (direction[i] == 0) continue;
        if (*base != IR_ZERO && *base != own) return false;
        *base = own;
    }
    return true;
}

IrValue vec_length(Ir *ir, Vec3 a) {
    double direction[3];
    IrValue base;
    if (!vec_split_line(ir, a, direction, &base)) return ir_sqrt(ir, vec_dot(ir, a, a));

    // along a fixed line, the root is a constant
    Vec3 fixed = vec_const(ir, direction);
    IrValue unit = ir_sqrt(ir, vec_dot(ir, fixed, fixed));
    return ir_mul(ir, unit, ir_abs(ir, base));
}

Vec3 vec_hint(Ir *ir, Vec3 a, const char *const roles[3]) {
    for (int i = 0; i < 3; i++)
        ir_hint(ir, a.e[i], roles[i]);
    return a;
}
