#include "rigc_joint.h"

/* A mirror shows as a negative scale along Z. */
static rig_vec3 scale_of(const rig_affine *frame) {
    const rig_real z = rig_vec3_length(frame->z);
    return rig_vec3_make(rig_vec3_length(frame->x), rig_vec3_length(frame->y),
                         rig_affine_volume(frame) < 0 ? -z : z);
}

static void stretch(rig_affine *frame, rig_vec3 scale) {
    frame->x = rig_vec3_scale(frame->x, scale.x);
    frame->y = rig_vec3_scale(frame->y, scale.y);
    frame->z = rig_vec3_scale(frame->z, scale.z);
}

static void remove_shear(rig_affine *frame) {
    const rig_vec3 scale = scale_of(frame);
    rig_affine_set(frame, rig_affine_orientation(frame), frame->origin);
    stretch(frame, scale);
}

/* Unreal multiplies rotations and scales apart, so it never shears. With a mirror it uses matrices, as the
 * other engines always do. */
static bool keeps_scale_apart(rig_engine engine, const rig_affine *parent, const rig_affine *child) {
    return engine == RIG_ENGINE_UNREAL && rig_affine_volume(parent) > 0 && rig_affine_volume(child) >= 0;
}

void rig_joint_compose(rig_engine engine, rig_affine *frame, const rig_transform *local) {
    rig_affine step;
    rig_affine_set(&step, local->q, local->t);
    stretch(&step, local->scale);
    if (keeps_scale_apart(engine, frame, &step)) {
        const rig_vec3 inherited = scale_of(frame);
        rig_affine_set(frame, rig_quat_mul(rig_affine_orientation(frame), local->q),
                       rig_affine_apply(frame, local->t));
        stretch(frame, inherited);
        stretch(frame, local->scale);
    } else {
        rig_affine_mul(frame, frame, &step);
        if (engine == RIG_ENGINE_UNREAL) remove_shear(frame);
    }
}

void rig_joint_frame(const rig_skeleton *skeleton, const rig_transform *locals, int joint,
                     rig_affine *frame) {
    rig_affine_set(frame, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    for (int done = -1; done != joint;) {
        int next = joint;
        while (skeleton->joints[next].parent != done)
            next = skeleton->joints[next].parent;
        rig_joint_compose(skeleton->engine, frame, &locals[next]);
        done = next;
    }
}

bool rig_joint_relate(rig_engine engine, rig_transform *local, const rig_affine *parent,
                      const rig_affine *child) {
    rig_affine step;
    if (!rig_affine_invert(&step, parent)) return false;
    if (keeps_scale_apart(engine, parent, child)) {
        const rig_quat back = rig_quat_inverse(rig_affine_orientation(parent));
        const rig_vec3 inherited = scale_of(parent), scale = scale_of(child);
        const rig_vec3 reach = rig_quat_rotate(back, rig_vec3_sub(child->origin, parent->origin));
        local->q = rig_quat_mul(back, rig_affine_orientation(child));
        local->t = rig_vec3_make(reach.x / inherited.x, reach.y / inherited.y, reach.z / inherited.z);
        local->scale = rig_vec3_make(scale.x / inherited.x, scale.y / inherited.y, scale.z / inherited.z);
    } else {
        rig_affine_mul(&step, &step, child);
        local->q = rig_affine_orientation(&step);
        local->t = step.origin;
        local->scale = scale_of(&step);
    }
    return true;
}
