#include "rigc_ground.h"

#include "rigc_geometry.h"
#include "rigc_math.h"

bool rig_instance_probe(rig_instance *instance, int probe, rig_ray *ray) {
    if (probe < 0 || probe >= instance->rig->probe_count) return false;
    instance->rig->evaluate_rays(instance->controls, instance->rays);
    const rig_rigid *placement = &instance->placement;
    const rig_ray *own = &instance->rays[probe];
    ray->origin = rig_vec3_add(rig_quat_rotate(placement->q, own->origin), placement->t);
    ray->direction = rig_quat_rotate(placement->q, own->direction);
    return true;
}

static rig_real coordinate(rig_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

bool rig_instance_set_ground(rig_instance *instance, int probe, const rig_vec3 *point,
                             const rig_vec3 *normal) {
    if (probe < 0 || probe >= instance->rig->probe_count) return false;
    const rig_probe *own = &instance->rig->probes[probe];
    if (!point) return rig_instance_set(instance, own->height, RIG_NO_GROUND);

    const rig_quat back = rig_quat_inverse(instance->placement.q);
    const rig_vec3 place = rig_quat_rotate(back, rig_vec3_sub(*point, instance->placement.t));
    const rig_vec3 facing = rig_quat_rotate(back, normal ? *normal : rig_vec3_make(0, 0, 1));
    if (!rig_is_finite(rig_vec3_dot(place, facing))) return false;
    instance->controls[own->height] = coordinate(place, own->axis);
    for (int axis = 0; axis < 3; axis++)
        rig_instance_set(instance, own->normal[axis], coordinate(facing, axis));
    return true;
}
