#include "geometry/anchor.h"

// A longer walk through the tree costs more than going by way of rig space.
enum { LONGEST_WALK = 3 };

// The translation of an anchor's whole motion, by whichever of three equal formulas costs least.
static Vec3 whole_translation(Ir *ir, const Anchor *anchor, Vec3 pivot, Vec3 moved_pivot, size_t mark) {
    const Anchor *parent = anchor->parent;
    Vec3 ways[3];
    ways[0] = ways[1] = transform_point(ir, parent->whole, anchor->local.origin);
    if (parent->parent)
        ways[1] = transform_point(ir, parent->parent->whole,
                                  transform_point(ir, parent->local, anchor->local.origin));
    ways[2] = transform_point(ir, parent->whole, moved_pivot);
    ways[2] = vec_sub(ir, ways[2], quat_rotate(ir, anchor->whole.turn, pivot));

    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(ways); i++)
        if (ir_cost_since(ir, mark, ways[i].e, 3) < ir_cost_since(ir, mark, ways[best].e, 3)) best = i;
    return ways[best];
}

const Anchor *anchor_new(Ir *ir, Arena *arena, const Anchor *parent, Quat turn, Vec3 pivot,
                         Vec3 moved_pivot) {
    size_t mark = ir_size(ir);
    Vec3 translation = vec_sub(ir, moved_pivot, quat_rotate(ir, turn, pivot));
    if (quat_is_identity(turn) && vec_same(translation, (Vec3){0})) return parent;
    Anchor *anchor = ARENA_NEW(arena, Anchor, 1);
    anchor->parent = parent;
    anchor->pivot = pivot;
    anchor->moved_pivot = moved_pivot;
    anchor->depth = parent ? parent->depth + 1 : 1;
    anchor->whole = anchor->local =
        (Transform){translation, quat_is_identity(turn) ? QUAT_IDENTITY : turn, .basis = MAT3_IDENTITY};
    if (parent) {
        anchor->whole.turn = quat_mul(ir, parent->whole.turn, anchor->local.turn);
        anchor->whole.origin = whole_translation(ir, anchor, pivot, moved_pivot, mark);
    }
    return anchor;
}

static size_t depth_of(const Anchor *anchor) {
    return anchor ? anchor->depth : 0;
}

static Transform entering(Ir *ir, Transform motion, Transform t) {
    t.origin = vec_sub(ir, t.origin, motion.origin);
    return transform_mul(ir, (Transform){.turn = quat_inverse(ir, motion.turn), .basis = MAT3_IDENTITY}, t);
}

Transform pose_in(Ir *ir, Pose pose, const Anchor *anchor) {
    const Anchor *up[LONGEST_WALK], *down[LONGEST_WALK], *from = pose.anchor, *to = anchor;
    int up_count = 0, down_count = 0;
    while (from != to && up_count + down_count < LONGEST_WALK) {
        if (from && from->depth >= depth_of(to)) {
            up[up_count++] = from;
            from = from->parent;
        } else {
            down[down_count++] = to;
            to = to->parent;
        }
    }

    Transform t = pose.local;
    if (from != to || !from) {
        if (pose.anchor) t = transform_mul(ir, pose.anchor->whole, t);
        return anchor ? entering(ir, anchor->whole, t) : t;
    }
    for (int i = 0; i < up_count; i++)
        t = transform_mul(ir, up[i]->local, t);
    while (down_count > 0)
        t = entering(ir, down[--down_count]->local, t);
    return t;
}

// Nothing else needs the quaternion, so a hinge that a formula solves goes by its whole angle.
static Vec3 turned_alone(Ir *ir, Quat q, Vec3 point) {
    double direction[3];
    IrValue sine, squared, mixed;
    bool is_hinge = vec_split_line(ir, q.v, direction, &sine);
    IrValue twice = ir_scale(ir, 2, sine);
    if (!is_hinge || !ir_multiply_roots(ir, twice, sine, &squared) ||
        !ir_multiply_roots(ir, twice, q.w, &mixed))
        return quat_rotate(ir, q, point);

    // for each axis a: a + 2 w (v x a) + 2 v x (v x a)
    Vec3 line = vec_const(ir, direction);
    Mat3 turn = MAT3_IDENTITY;
    FOR_EACH (Vec3, axis, turn.axis, 3) {
        Vec3 across = vec_cross(ir, line, *axis);
        Vec3 inward = vec_scale(ir, squared, vec_cross(ir, line, across)),
             along = vec_scale(ir, mixed, across);
        for (int i = 0; i < 3; i++)
            axis->e[i] = ir_sum(ir, (IrValue[]){axis->e[i], along.e[i], inward.e[i]}, 3);
    }
    return mat_apply(ir, turn, point);
}

Vec3 pose_origin_alone(Ir *ir, Pose pose) {
    Vec3 point = pose.local.origin;
    for (const Anchor *anchor = pose.anchor; anchor; anchor = anchor->parent) {
        point = turned_alone(ir, anchor->local.turn, vec_sub(ir, point, anchor->pivot));
        point = vec_add(ir, point, anchor->moved_pivot);
    }
    return point;
}

Pose pose_mul(Ir *ir, Pose pose, Transform offset) {
    return (Pose){pose.anchor, transform_mul(ir, pose.local, offset)};
}

Transform pose_relative(Ir *ir, Pose space, Pose pose) {
    Transform t = pose_in(ir, pose, space.anchor);
    t.origin = vec_sub(ir, t.origin, space.local.origin);
    space.local.origin = (Vec3){0};
    return transform_mul(ir, transform_inverse(ir, space.local), t);
}
