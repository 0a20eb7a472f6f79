/* Measures the pins on what an engine is given, so that it also finds a fault in a link or in a blend. */
#include "rigc_joint.h"
#include "rigc_link.h"
#include "rigc_math.h"

static int joint_of(const rig_link *link, int bone) {
    for (size_t i = 0; i < link->skeleton.joint_count; i++)
        if (link->entries[i].track == bone && link->entries[i].rider < 0) return (int)i;
    return -1;
}

/* The joint's posed head, with the axes that take a direction from the reference pose to this one. */
static void movement_of(const rig_link *link, const rig_transform *locals, int joint, rig_affine *movement) {
    rig_affine unbind;
    rig_affine_load(&unbind, link->entries[joint].unbind);
    unbind.origin = rig_vec3_make(0, 0, 0);
    rig_joint_frame(&link->skeleton, locals, joint, movement);
    rig_affine_mul(movement, movement, &unbind);
}

static rig_real pin_error(const rig_link *link, const rig_transform *locals, const rig_pin *pin) {
    const rig_engine engine = link->skeleton.engine;
    const int joint = joint_of(link, pin->bone);
    if (joint < 0) return 0;

    rig_affine movement;
    rig_vec3 point = rig_point_to_engine(engine, pin->point);
    if (pin->carrier >= 0) {
        const int carrier = joint_of(link, pin->carrier);
        if (carrier < 0) return 0;
        movement_of(link, locals, carrier, &movement);
        point = rig_affine_apply(&movement, rig_vec3_sub(point, link->entries[carrier].head));
    }

    movement_of(link, locals, joint, &movement);
    const rig_vec3 axis = rig_affine_turn(&movement, rig_point_to_engine(engine, pin->axis));
    const rig_real axis_squared = rig_vec3_dot(axis, axis);
    rig_vec3 gap = rig_vec3_sub(point, movement.origin);
    if (axis_squared > 0)
        gap = rig_vec3_sub(gap, rig_vec3_scale(axis, rig_vec3_dot(gap, axis) / axis_squared));
    return rig_vec3_length(rig_point_from_engine(engine, gap));
}

rig_real rig_pin_error(const rig_link *link, const rig_transform *locals, size_t local_count) {
    if (!link->rig || !locals || local_count < link->skeleton.joint_count) return -1;
    rig_real worst = 0;
    for (int i = 0; i < link->rig->pin_count; i++) {
        const rig_real error = pin_error(link, locals, &link->rig->pins[i]);
        if (!rig_is_finite(error)) return -1;
        worst = rig_max(worst, error);
    }
    return worst;
}
