#include "lower/ik/freedom.h"

#include "lower/ik/probe.h"

enum { X, Y, Z };

// Axes that differ by less than this are one axis, and Blender's rounding.
static const double SAME_AXIS = 2e-5;

// In chain lengths.
static const double SIGHT = 1e4;

double ik_tree_size(const Rig *rig, const IkTree *tree) {
    double size = 0;
    for (size_t i = 0; i < tree->bones.count; i++)
        size += rig->bones[tree->bones.at[i]].length;
    return size > 0 ? size : 1;
}

Vec3 ik_within_sight(Ir *ir, Vec3 point, double size) {
    for (int i = 0; i < 3; i++)
        point.e[i] = ir_clamp(ir, point.e[i], -SIGHT * size, SIGHT * size);
    return point;
}

static bool is_ball(const IkJoint *joint) {
    return !joint->lock[X] && !joint->lock[Z];
}

Quat ik_twist_of(Ir *ir, Quat turn) {
    if (turn.v.e[X] == IR_ZERO && turn.v.e[Z] == IR_ZERO) return turn;
    if (turn.v.e[Y] == IR_ZERO) return QUAT_IDENTITY;
    return quat_unit(ir, (Quat){{.e[Y] = turn.v.e[Y]}, turn.w}, QUAT_IDENTITY);
}

// The angle about X or Z, with the turn read as Rx * Ry * Rz.
static Quat hinge_part(Ir *ir, Quat turn, int axis) {
    if (turn.v.e[Y] == IR_ZERO && turn.v.e[Z - axis] == IR_ZERO) return turn;
    Mat3 m = mat_from_quat(ir, turn);
    IrValue sine = ir_neg(ir, axis == X ? m.axis[Z].e[Y] : m.axis[Y].e[X]);
    IrValue angle = ir_atan2(ir, sine, m.axis[Z - axis].e[Z - axis]);
    return quat_about(ir, MAT3_IDENTITY.axis[axis], angle);
}

// The starting turn of a bone that is no ball is a hinge about X or Z, and then a twist.
static Quat start_about(Ir *ir, const IkJoint *joint, Quat turn, int axis) {
    if (joint->lock[axis]) return QUAT_IDENTITY;
    return axis == Y ? ik_twist_of(ir, turn) : hinge_part(ir, turn, axis);
}

// As rig_ik_start_joint. A locked bone that stretches keeps its turn, except under iTaSC.
static Quat starting_turn(Ir *ir, const IkJoint *joint, bool keeps_turn, Quat turn) {
    if (is_ball(joint))
        return joint->lock[Y] ? quat_mul(ir, turn, quat_inverse(ir, ik_twist_of(ir, turn))) : turn;
    if (keeps_turn && joint->lock[X] && joint->lock[Y] && joint->lock[Z]) return turn;
    Quat hinge = start_about(ir, joint, turn, joint->lock[X] ? Z : X);
    return quat_mul(ir, hinge, start_about(ir, joint, turn, Y));
}

IkStart *ik_starting_pose(const Lowering *lowering, const IkLinks *links, const IkTree *tree) {
    Ir *ir = lowering->ir;
    const Rig *rig = lowering->rig;
    double size = ik_tree_size(rig, tree);
    IkStart *starts = ARENA_NEW(lowering->arena, IkStart, tree->bones.count);
    for (size_t i = 0; i < tree->bones.count; i++) {
        int bone = tree->bones.at[i];
        IkStart *own = &starts[i];
        own->turn = ik_turn_from_rest(lowering, links, bone);
        bool keeps_turn = ik_stretches(rig, tree, bone) && !ik_uses_itasc(tree->goals[0].constraint);
        own->start = starting_turn(ir, &rig->bones[bone].ik, keeps_turn, own->turn);
        own->unlocking = quat_mul(ir, quat_inverse(ir, own->turn), own->start);
        own->length = ir_clamp(ir, ik_length(lowering, links, bone), 0, SIGHT * size);

        Transform link = ik_rigid_link(lowering, links, bone);
        link = transform_mul(ir, link, transform_of_quat(ir, own->unlocking));
        link.origin = i ? ik_within_sight(ir, link.origin, size) : (Vec3){0};
        Transform parent = i ? starts[ik_place_of(tree->bones, rig->bones[bone].parent)].frame
                             : transform_inverse(ir, ik_rest_rotation(lowering, bone));
        own->frame = transform_mul(ir, parent, link);
    }
    return starts;
}

void freedom_set_hinge(Ir *ir, Freedom *freedom, Vec3 axis, Vec3 reference) {
    Vec3 third = vec_unit(ir, vec_cross(ir, axis, reference), MAT3_IDENTITY.axis[Z]);
    freedom->kind = FREEDOM_HINGE;
    freedom->axes = (Mat3){{axis, vec_cross(ir, third, axis), third}};
    freedom->axis_in_bone = vec_without_noise(ir, mat_apply(ir, mat_transpose(freedom->bone_axes), axis));
}

// The same axes, from another one on.
static Mat3 starting_with(Mat3 axes, int first) {
    return (Mat3){{axes.axis[first], axes.axis[(first + 1) % 3], axes.axis[(first + 2) % 3]}};
}

// Hinges that rounding alone keeps from being parallel are made so, or their loop would not close.
static void align_hinge(const Lowering *lowering, Freedom *hinge, Freedoms earlier) {
    Ir *ir = lowering->ir;
    Vec3 own = hinge->axes.axis[0];
    for (size_t i = 0; i < earlier.count && vec_is_const(ir, own, NULL); i++) {
        Vec3 other = earlier.at[i]->axes.axis[0];
        if (earlier.at[i]->kind != FREEDOM_HINGE || !vec_is_const(ir, other, NULL)) continue;
        if (ir_range(ir, vec_dot(ir, own, other)).low < 0) other = vec_neg(ir, other);
        if (vec_same(own, other)) return;
        if (!ik_stays_short(lowering, vec_sub(ir, own, other), SAME_AXIS)) continue;
        freedom_set_hinge(ir, hinge, other, hinge->axes.axis[1]);
        return;
    }
}

static void push(Arena *arena, Freedoms *freedoms, Freedom freedom) {
    Freedom *kept = ARENA_NEW(arena, Freedom, 1);
    *kept = freedom;
    ARENA_PUSH(arena, freedoms->at, freedoms->count, kept);
}

static void add_hinges(const Lowering *lowering, const IkJoint *joint, Quat turn, Freedom hinge,
                       Freedoms *freedoms) {
    static const int order[] = {X, Z, Y};
    Ir *ir = lowering->ir;
    Mat3 untwisted = mat_from_quat(ir, quat_inverse(ir, start_about(ir, joint, turn, Y)));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        int axis = order[i];
        if (joint->lock[axis]) continue;
        Mat3 own = axis == Y ? MAT3_IDENTITY : untwisted;
        Quat start = start_about(ir, joint, turn, axis);
        hinge.axes = starting_with(mat_mul(ir, hinge.bone_axes, own), axis);
        hinge.axis_in_bone = own.axis[axis];
        hinge.start = (Quat){{{start.v.e[axis]}}, start.w};
        hinge.limits[0] = ik_limit_of(joint, axis);
        align_hinge(lowering, &hinge, *freedoms);
        push(lowering->arena, freedoms, hinge);
    }
}

static void add_freedoms(const Lowering *lowering, const IkTree *tree, const IkStart *starts, int bone,
                         Freedoms *freedoms) {
    int place = ik_place_of(tree->bones, bone);
    const Bone *source = &lowering->rig->bones[bone];
    if (place > 0) add_freedoms(lowering, tree, starts, source->parent, freedoms);

    const IkStart *own = &starts[place];
    Freedom freedom = {
        .kind = FREEDOM_HINGE, .place = place, .pivot = own->frame.origin, .turn = QUAT_IDENTITY};
    freedom.axes = freedom.bone_axes = transform_linear(lowering->ir, own->frame);
    if (is_ball(&source->ik)) {
        Freedom ball = freedom;
        ball.kind = FREEDOM_BALL;
        ball.start = own->start;
        ball.twists = !source->ik.lock[Y];
        for (int axis = X; axis <= Z; axis++)
            ball.limits[axis] = ik_limit_of(&source->ik, axis);
        push(lowering->arena, freedoms, ball);
    } else {
        add_hinges(lowering, &source->ik, own->turn, freedom, freedoms);
    }
    if (!ik_stretches(lowering->rig, tree, bone)) return;
    freedom.kind = FREEDOM_SLIDE;
    freedom.axes = starting_with(freedom.bone_axes, Y);
    freedom.length = own->length;
    push(lowering->arena, freedoms, freedom);
}

Freedoms ik_freedoms_of(const Lowering *lowering, const IkTree *tree, const IkStart *starts, int tip) {
    Freedoms freedoms = {0};
    add_freedoms(lowering, tree, starts, tip, &freedoms);
    return freedoms;
}

Vec3 freedom_local_direction(Ir *ir, const Freedom *freedom, Vec3 direction) {
    return mat_apply(ir, mat_transpose(freedom->axes), direction);
}

Vec3 freedom_local_point(Ir *ir, const Freedom *freedom, Vec3 point) {
    return freedom_local_direction(ir, freedom, vec_sub(ir, point, freedom->pivot));
}

static Quat in_chain_space(Ir *ir, const Freedom *freedom) {
    return (Quat){mat_apply(ir, freedom->axes, freedom->turn.v), freedom->turn.w};
}

static Vec3 moved(Ir *ir, const Freedom *freedom, Vec3 point, bool back) {
    if (freedom->kind == FREEDOM_SLIDE) {
        IrValue shift = back ? ir_neg(ir, freedom->shift) : freedom->shift;
        return vec_add(ir, point, vec_scale(ir, shift, freedom->axes.axis[0]));
    }
    Quat turn = in_chain_space(ir, freedom);
    if (back) turn = quat_inverse(ir, turn);
    return vec_add(ir, freedom->pivot, quat_rotate(ir, turn, vec_sub(ir, point, freedom->pivot)));
}

Vec3 freedoms_move(Ir *ir, Freedoms freedoms, Vec3 point) {
    for (size_t i = freedoms.count; i-- > 0;)
        point = moved(ir, freedoms.at[i], point, false);
    return point;
}

Vec3 freedoms_move_back(Ir *ir, Freedoms freedoms, Vec3 point) {
    for (size_t i = 0; i < freedoms.count; i++)
        point = moved(ir, freedoms.at[i], point, true);
    return point;
}

Quat freedoms_turn(Ir *ir, Freedoms freedoms) {
    Quat whole = QUAT_IDENTITY;
    for (size_t i = 0; i < freedoms.count; i++)
        whole = quat_mul(ir, whole, in_chain_space(ir, freedoms.at[i]));
    return whole;
}

void freedoms_apply(Ir *ir, Freedoms freedoms, IkMotion *motions) {
    for (size_t i = 0; i < freedoms.count; i++) {
        const Freedom *freedom = freedoms.at[i];
        IkMotion *motion = &motions[freedom->place];
        Quat turn = freedom->turn;
        if (freedom->kind == FREEDOM_HINGE) turn.v = vec_scale(ir, turn.v.e[0], freedom->axis_in_bone);
        motion->change = quat_mul(ir, motion->change, turn);
        if (freedom->kind != FREEDOM_SLIDE) continue;
        IrValue length = ir_max(ir, freedom->length, ir_const(ir, 1e-12));
        motion->growth = ir_add(ir, IR_ONE, ir_div(ir, freedom->shift, length));
    }
}
