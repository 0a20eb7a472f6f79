#include "lower/pose/rest.h"

#include <math.h>

#include "lower/pose/shortfall.h"

static double rig_extent(const Rig *rig) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY}, extent = 0;
    for (size_t b = 0; b < rig->bone_count; b++) {
        const Bone *bone = &rig->bones[b];
        for (int i = 0; i < 3; i++) {
            double head = bone->rest.origin[i], tail = head + bone->rest.axis[1][i] * bone->length;
            low[i] = fmin(low[i], fmin(head, tail));
            high[i] = fmax(high[i], fmax(head, tail));
            extent = fmax(extent, high[i] - low[i]);
        }
    }
    return extent;
}

bool target_at_rest(Lowering *lowering, const Target *target, Vec3 *point) {
    const Value *along = target->head_tail;
    if (target->vertices || target->follows_curve || (along && along->kind != VALUE_NUMBER)) return false;
    const Frame *frame = target->rest ? target->rest : &lowering->rig->bones[target->bone].rest;
    double length = along ? fmin(fmax(along->number, 0), 1) * lowering->rig->bones[target->bone].length : 0,
           at[3];
    for (int i = 0; i < 3; i++)
        at[i] = frame->origin[i] + length * frame->axis[1][i];
    *point = snap_point(&lowering->snapper, vec_const(lowering->ir, at));
    return true;
}

// The two ends of a cylinder give its direction more exactly than the bone's own axis does.
static Vec3 y_axis_toward(Ir *ir, Vec3 y_axis, Vec3 to) {
    IrValue size = vec_length(ir, y_axis);
    Vec3 exact = vec_scale(ir, size, vec_unit(ir, to, (Vec3){0}));
    double error = ir_magnitude(ir, vec_length(ir, vec_sub(ir, exact, y_axis)));
    return error < AXIS_NOISE / 2 * ir_magnitude(ir, size) ? exact : y_axis;
}

// In Blender a path's shortfall shears a follower by up to 1e-4. Where ours stays rigid, so must its rest
// frame.
static Transform without_path_shear(Ir *ir, Transform rest) {
    Vec3 sizes = transform_sizes(ir, rest);
    Transform square = transform_scaled(ir, transform_orientation(ir, rest), sizes);
    for (int i = 0; i < 3; i++) {
        IrValue gap = vec_length(ir, vec_sub(ir, square.basis.axis[i], rest.basis.axis[i]));
        if (ir_magnitude(ir, gap) > 2e-4 * ir_magnitude(ir, sizes.e[i])) return rest;
    }
    return square;
}

static Transform snapped_rest(Lowering *lowering, const Bone *bone) {
    Ir *ir = lowering->ir;
    Transform rest = transform_const(ir, &bone->rest);
    rest.origin = snap_point(&lowering->snapper, rest.origin);
    for (size_t i = 0; i < bone->constraint_count; i++) {
        const Path *path = bone->constraints[i].path;
        if (bone->is_object && path && !path_shears(lowering->rig, (int)(bone - lowering->rig->bones), path))
            rest = without_path_shear(ir, rest);
        Vec3 point;
        if (bone->constraints[i].target && target_at_rest(lowering, bone->constraints[i].target, &point))
            rest.basis.axis[1] = y_axis_toward(ir, rest.basis.axis[1], vec_sub(ir, point, rest.origin));
    }
    return snap_transform(&lowering->snapper, rest);
}

void snap_rests(Lowering *lowering) {
    const Rig *rig = lowering->rig;
    lowering->snapper = (Snapper){.ir = lowering->ir, .arena = lowering->arena, .extent = rig_extent(rig)};
    lowering->world = snap_transform(&lowering->snapper, transform_const(lowering->ir, &rig->world));
    lowering->rests = ARENA_NEW(lowering->arena, Transform, rig->bone_count);
    for (size_t bone = 0; bone < rig->bone_count; bone++)
        lowering->rests[bone] = snapped_rest(lowering, &rig->bones[bone]);
}

void record_socket_rests(Lowering *lowering) {
    const Rig *rig = lowering->rig;
    Frame *rests = lowering->program->socket_rests = ARENA_NEW(lowering->arena, Frame, rig->socket_count);
    for (size_t i = 0; i < rig->socket_count; i++) {
        Transform rest = transform_const(lowering->ir, &rig->sockets[i].rest);
        rests[i] = transform_numbers(lowering->ir, snap_transform(&lowering->snapper, rest));
    }
}
