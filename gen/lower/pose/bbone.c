#include "lower/pose/bbone.h"

#include <math.h>

#include "geometry/bend.h"
#include "geometry/blend.h"
#include "geometry/decompose.h"
#include "lower/pose/angles.h"
#include "lower/pose/space.h"
#include "map/capacity.h"

enum { START, END };

_Static_assert((int)MAP_MAX_SEGMENTS <= (int)MOST_BEND_SEGMENTS, "a map's B-Bone must fit a bend");

// One of a B-Bone's two curves, the posed one or the one at rest, as it is worked out.
typedef struct {
    Lowering *lowering;
    Ir *ir;
    int bone;
    bool is_posed;
    Pose frame; // without scale; at rest, it and all others are taken in the armature's space
    Vec3 scale;
    IrValue length;
} Bending;

static Transform seen(const Bending *bending, Pose pose) {
    Transform t = pose_relative(bending->ir, bending->frame, pose);
    return snap_transform(&bending->lowering->snapper, t);
}

static Transform handle_frame(const Bending *bending, int handle) {
    return seen(bending, bending->is_posed ? read_pose(bending->lowering, handle)
                                           : (Pose){.local = rest_in_armature(bending->lowering, handle)});
}

// How far a Relative handle's head is from its rest.
static Vec3 displacement(const Bending *bending, int handle, Vec3 head) {
    if (!bending->is_posed) return (Vec3){0};
    Pose armature = armature_frame(bending->lowering, handle);
    Pose rest = pose_mul(bending->ir, armature, rest_in_armature(bending->lowering, handle));
    return vec_sub(bending->ir, head, seen(bending, rest).origin);
}

// The way that the curve runs at one end, toward the tail. Next to another B-Bone it is that of the chord
// across both.
static Vec3 heading(const Bending *bending, const BBoneEnd *end, int side, Transform handle) {
    Ir *ir = bending->ir;
    Vec3 own = {.e[1] = bending->length};
    Vec3 along = {.e[1] = ir_const(ir, bending->lowering->rig->bones[end->handle].length)};
    if (end->handle_type == BBONE_RELATIVE) return displacement(bending, end->handle, handle.origin);
    if (end->handle_type == BBONE_TANGENT) return transform_vector(ir, handle, along);
    if (side == START) return vec_sub(ir, end->handle_is_bbone ? own : (Vec3){0}, handle.origin);
    return vec_sub(ir, transform_point(ir, handle, along), end->handle_is_bbone ? (Vec3){0} : own);
}

// In roll and in scale. A B-Bone before this one gives only a direction.
static bool follows_handle(const BBoneEnd *end, int side) {
    return end->handle != NO_INDEX && !(side == START && end->handle_is_bbone);
}

// Sets a handle of unit length toward the tail, and the roll that the handle bone asks for.
static CurveEnd aimed_end(const Bending *bending, const BBoneEnd *end, int side) {
    Ir *ir = bending->ir;
    const Vec3 straight = MAT3_IDENTITY.axis[1];
    if (end->handle == NO_INDEX) return (CurveEnd){.handle = straight};
    Transform handle = handle_frame(bending, end->handle);
    Vec3 way = heading(bending, end, side, handle);
    IrValue size = vec_length(ir, way), vanishes = ir_less(ir, size, ir_scale(ir, 1e-5, bending->length));
    CurveEnd aimed = {.handle = vec_select(ir, vanishes, straight, vec_unit(ir, way, straight))};
    if (!follows_handle(end, side)) return aimed;

    Quat back = quat_inverse(ir, turn_along(ir, aimed.handle, IR_ZERO));
    Quat twist = rotation_quaternion(bending->lowering, transform_turned(ir, back, handle));
    if (twist.v.e[1] != IR_ZERO) aimed.roll = ir_scale(ir, 2, ir_atan2(ir, twist.v.e[1], twist.w));
    return aimed;
}

static IrValue setting(const Bending *bending, const BBoneEnd *end, BBoneSetting which) {
    const Value *value = (bending->is_posed ? end->pose : end->rest)[which];
    IrValue number = bending->lowering->lower_value(bending->lowering, value);
    return ir_clamp(bending->ir, number, -LARGEST_SCALE, LARGEST_SCALE);
}

// What the bone's settings, and its handle's scale, make of an end. `reach` is an arc's handle.
static CurveEnd shaped_end(const Bending *bending, const BBoneEnd *end, int side, CurveEnd aimed,
                           IrValue reach) {
    Ir *ir = bending->ir;
    Lowering *lowering = bending->lowering;
    Vec3 handle_scale = vec_all(IR_ONE);
    if (bending->is_posed && follows_handle(end, side))
        handle_scale = transform_sizes(ir, read_local(lowering, end->handle));

    for (int axis = 0; axis < 3; axis++)
        aimed.scale.e[axis] = setting(bending, end, (BBoneSetting)(BBONE_SCALE_X + axis));
    IrValue strength = lowering->rig->bones[bending->bone].bbone->scales_easing ? aimed.scale.e[1] : IR_ONE;
    if (end->takes_ease) strength = ir_mul(ir, strength, handle_scale.e[1]);
    for (int axis = 0; axis < 3; axis++)
        if (end->takes_scale[axis])
            aimed.scale.e[axis] = ir_mul(ir, aimed.scale.e[axis], handle_scale.e[axis]);

    Vec3 offset = {.e[0] = setting(bending, end, BBONE_CURVE_X)};
    offset.e[2] = setting(bending, end, BBONE_CURVE_Z);
    if (side == END) reach = ir_neg(ir, reach);
    Vec3 eased = vec_scale(ir, ir_mul(ir, reach, setting(bending, end, BBONE_EASE)), aimed.handle);
    aimed.handle = vec_scale(ir, strength, vec_add(ir, eased, vec_product(ir, bending->scale, offset)));
    aimed.roll = ir_add(ir, aimed.roll, setting(bending, end, BBONE_ROLL));
    return aimed;
}

static Transform *joints_of(Bending bending) {
    Ir *ir = bending.ir;
    const Bone *bone = &bending.lowering->rig->bones[bending.bone];
    const BBone *bbone = bone->bbone;
    bending.length = ir_scale(ir, bone->length, bending.scale.e[1]);
    CurveEnd ends[2];
    for (int side = START; side <= END; side++)
        ends[side] = aimed_end(&bending, &bbone->ends[side], side);
    IrValue reach = ir_mul(ir, bending.length, arc_handle_length(ir, ends[START].handle, ends[END].handle));
    for (int side = START; side <= END; side++)
        ends[side] = shaped_end(&bending, &bbone->ends[side], side, ends[side], reach);

    Transform *joints = ARENA_NEW(bending.lowering->arena, Transform, (size_t)bbone->segments + 1);
    bend_frames(ir, bending.length, ends, bbone->segments, joints);
    for (int i = 0; i <= bbone->segments; i++)
        joints[i] = transform_scaled(ir, joints[i], bending.scale);
    return joints;
}

const BBoneCurve *shape_bbone(Lowering *lowering, int bone) {
    Ir *ir = lowering->ir;
    BBoneCurve *curve = ARENA_NEW(lowering->arena, BBoneCurve, 1);
    Pose posed = read_pose(lowering, bone), view = armature_frame(lowering, bone);
    stand_in_anchor(ir, &view, posed.anchor);
    Transform in_view = pose_relative(ir, view, posed);
    curve->frame = pose_mul(ir, view, transform_normalised(ir, in_view));
    curve->scale = transform_sizes(ir, in_view);
    curve->posed = joints_of((Bending){lowering, ir, bone, true, curve->frame, curve->scale, IR_ZERO});
    Pose rest = {.local = rest_in_armature(lowering, bone)};
    curve->rest = joints_of((Bending){lowering, ir, bone, false, rest, vec_all(IR_ONE), IR_ZERO});
    return curve;
}

// The two of a list of joints that lie around a place, which counts segments.
typedef struct {
    Transform ends[2];
    IrValue share;
} Span;

static Span span_at(Ir *ir, const Transform *joints, int segments, IrValue fraction) {
    IrValue place = ir_scale(ir, segments, fraction);
    double number;
    if (ir_is_const(ir, place, &number) && fabs(number - round(number)) < 1e-6) {
        Transform joint = joints[lround(number)];
        return (Span){{joint, joint}, IR_ZERO};
    }
    Span span = {{joints[0], joints[1]}, place};
    for (int i = 1; i < segments; i++) {
        IrValue beyond = ir_sub(ir, place, ir_const(ir, i)), is_before = ir_less(ir, beyond, IR_ZERO);
        for (int side = START; side <= END; side++)
            span.ends[side] = transform_select(ir, is_before, span.ends[side], joints[i + side]);
        span.share = ir_select(ir, is_before, span.share, beyond);
    }
    span.share = ir_clamp(ir, span.share, 0, 1);
    return span;
}

// Where the curve is not ready, the task that asks is run again.
static BBoneCurve read_bbone(Lowering *lowering, int bone) {
    const TaskResult *result = task_read(lowering, (TaskId){TASK_CURVE, bone, 0});
    if (result && result->curve) return *result->curve;
    Transform *joints = ARENA_NEW(lowering->arena, Transform, MOST_BEND_SEGMENTS + 1);
    for (int i = 0; i <= MOST_BEND_SEGMENTS; i++)
        joints[i] = TRANSFORM_IDENTITY;
    return (BBoneCurve){{.local = lowering->rests[bone]}, vec_all(IR_ONE), joints, joints};
}

Segment bbone_segment(Lowering *lowering, int bone, IrValue fraction) {
    Ir *ir = lowering->ir;
    BBoneCurve curve = read_bbone(lowering, bone);
    int segments = lowering->rig->bones[bone].bbone->segments;
    Span posed = span_at(ir, curve.posed, segments, fraction),
         rest = span_at(ir, curve.rest, segments, fraction);
    Segment segment = {.share = posed.share};
    for (int side = START; side <= END; side++) {
        segment.joints[side].posed = pose_mul(ir, curve.frame, posed.ends[side]);
        segment.joints[side].rest = transform_mul(ir, rest_in_armature(lowering, bone), rest.ends[side]);
    }
    return segment;
}

Pose bbone_point(Lowering *lowering, int bone, IrValue fraction) {
    Ir *ir = lowering->ir;
    BBoneCurve curve = read_bbone(lowering, bone);
    Span span = span_at(ir, curve.posed, lowering->rig->bones[bone].bbone->segments, fraction);
    Transform point = transform_of_mat(mat_diagonal(curve.scale));
    point.origin = vec_lerp(ir, span.ends[START].origin, span.ends[END].origin, span.share);
    return pose_mul(ir, curve.frame, point);
}

// Between joints, Blender blends in the bone's own frame, scale included.
Pose bbone_frame(Lowering *lowering, int bone, IrValue fraction) {
    Ir *ir = lowering->ir;
    BBoneCurve curve = read_bbone(lowering, bone);
    Span span = span_at(ir, curve.posed, lowering->rig->bones[bone].bbone->segments, fraction);
    if (span.share == IR_ZERO) return pose_mul(ir, curve.frame, span.ends[START]);
    Transform scaling = transform_of_mat(mat_diagonal(curve.scale));
    Transform unscaling = transform_of_mat(mat_diagonal(vec_ratio(ir, vec_all(IR_ONE), curve.scale)));
    for (int side = START; side <= END; side++)
        span.ends[side] = transform_mul(ir, unscaling, span.ends[side]);
    Transform blend = transform_blend(ir, span.ends[START], span.ends[END], span.share).frame;
    return pose_mul(ir, curve.frame, transform_mul(ir, scaling, blend));
}
