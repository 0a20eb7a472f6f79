#include "rigc_instance.h"

#include "rigc_affine.h"
#include "rigc_math.h"

static void set_rigid(rig_rigid *out, rig_quat q, rig_vec3 t) {
    out->q = rig_quat_make(q.x, q.y, q.z, q.w);
    out->t = rig_vec3_make(t.x, t.y, t.z);
}

/* frame = by * frame */
static void carry(rig_rigid *frame, const rig_rigid *by) {
    set_rigid(frame, rig_quat_mul(by->q, frame->q), rig_vec3_add(rig_quat_rotate(by->q, frame->t), by->t));
}

static void evaluate(rig_instance *instance) {
    const rig_def *rig = instance->rig;
    rig->evaluate(instance->controls, instance->deform);
    if (instance->matrices) rig->evaluate_scaled(instance->controls, instance->matrices);
    if (rig->evaluate_outputs) rig->evaluate_outputs(instance->controls, instance->outputs);
    for (int i = 0; i < rig->control_count; i++)
        instance->evaluated[i] = rig_opaque(instance->controls[i]); /* a plain copy would become memmove */
}

/* False if it is unknown or lacks a material. The default of a rig without variants is -1. */
static bool choose_variant(const rig_def *rig, const char *name, int *variant) {
    const bool is_default = !name || !*name;
    *variant = is_default ? rig->default_variant : rig_find_variant(rig, name);
    if (*variant < 0) return is_default;
    for (int slot = 0; slot < rig->slot_count; slot++)
        if (!rig->variants[*variant].materials[slot]) return false;
    return true;
}

size_t rig_instance_size(const rig_def *rig) {
    if (!rig) return 0;
    return RIG_INSTANCE_REALS((size_t)rig->control_count, (size_t)rig->output_count, (size_t)rig->probe_count,
                              (size_t)rig->bone_count, rig->evaluate_scaled);
}

bool rig_instance_init(rig_instance *instance, const rig_def *rig, const char *variant, rig_real *storage,
                       size_t storage_count) {
    int chosen;
    if (!rig || !storage || storage_count < rig_instance_size(rig)) return false;
    if (!choose_variant(rig, variant, &chosen)) return false;

    instance->rig = rig;
    instance->variant = chosen;
    instance->controls = storage;
    instance->evaluated = instance->controls + rig->control_count;
    instance->outputs = instance->evaluated + rig->control_count;
    instance->rays = (rig_ray *)(instance->outputs + rig->output_count);
    instance->deform = (rig_rigid *)(instance->rays + rig->probe_count);
    instance->matrices = rig->evaluate_scaled ? (rig_real *)(instance->deform + rig->bone_count) : NULL;
    set_rigid(&instance->placement, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    rig_default_controls(rig, instance->controls);
    evaluate(instance);
    return true;
}

bool rig_instance_set(rig_instance *instance, int control, rig_real value) {
    if (control < 0 || control >= instance->rig->control_count || !rig_is_finite(value)) return false;
    instance->controls[control] = value;
    return true;
}

bool rig_instance_set_named(rig_instance *instance, const char *control, rig_real value) {
    return rig_instance_set(instance, rig_find_control(instance->rig, control), value);
}

bool rig_instance_update(rig_instance *instance) {
    for (int i = 0; i < instance->rig->control_count; i++) {
        if (instance->controls[i] == instance->evaluated[i]) continue;
        evaluate(instance);
        return true;
    }
    return false;
}

bool rig_instance_set_variant(rig_instance *instance, const char *variant) {
    int chosen;
    if (!choose_variant(instance->rig, variant, &chosen)) return false;
    instance->variant = chosen;
    return true;
}

/* False if it is zero or not finite. */
static bool make_unit_turn(rig_quat *q) {
    const rig_real norm = rig_sqrt(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w);
    if (!rig_is_finite(norm) || norm <= 0) return false;
    *q = rig_quat_make(q->x / norm, q->y / norm, q->z / norm, q->w / norm);
    return true;
}

bool rig_instance_place(rig_instance *instance, rig_rigid placement) {
    const rig_vec3 t = placement.t;
    if (!make_unit_turn(&placement.q)) return false;
    if (!rig_is_finite(t.x) || !rig_is_finite(t.y) || !rig_is_finite(t.z)) return false;
    set_rigid(&instance->placement, placement.q, t);
    return true;
}

/* Takes a rest frame that rides on `bone` into `space`. */
static void pose_frame(const rig_instance *instance, int bone, rig_space space, rig_rigid *frame) {
    if (space == RIG_SPACE_REST) return;
    if (bone >= 0 && instance->matrices) {
        rig_affine deformation, posed;
        rig_affine_load(&deformation, instance->matrices + (size_t)bone * RIG_MATRIX_SIZE);
        rig_affine_set(&posed, frame->q, frame->t);
        rig_affine_mul(&posed, &deformation, &posed);
        const rig_quat q = rig_affine_orientation(&posed);
        frame->q = rig_quat_make(q.x, q.y, q.z, q.w);
        frame->t = rig_vec3_make(posed.origin.x, posed.origin.y, posed.origin.z);
    } else if (bone >= 0) {
        carry(frame, &instance->deform[bone]);
    }
    if (space == RIG_SPACE_WORLD) carry(frame, &instance->placement);
}

bool rig_instance_bone(const rig_instance *instance, int bone, rig_space space, rig_rigid *frame) {
    if (bone < 0 || bone >= instance->rig->bone_count) return false;
    const rig_rigid *rest = &instance->rig->bones[bone].rest;
    set_rigid(frame, rest->q, rest->t);
    pose_frame(instance, bone, space, frame);
    return true;
}

bool rig_instance_socket(const rig_instance *instance, int socket, rig_space space, rig_rigid *frame) {
    if (socket < 0 || socket >= instance->rig->socket_count) return false;
    const rig_socket *found = &instance->rig->sockets[socket];
    set_rigid(frame, found->rest.q, found->rest.t);
    pose_frame(instance, found->bone, space, frame);
    return true;
}

rig_mount rig_find_mount(const rig_def *rig, const char *name) {
    const int socket = rig_find_socket(rig, name);
    rig_mount mount;
    mount.kind = !name ? RIG_AT_ORIGIN : socket >= 0 ? RIG_AT_SOCKET : RIG_AT_BONE;
    mount.index = !name ? 0 : socket >= 0 ? socket : rig_find_bone(rig, name);
    return mount;
}

static bool mount_frame(const rig_instance *instance, rig_mount mount, rig_space space, rig_rigid *frame) {
    if (mount.kind == RIG_AT_SOCKET) return rig_instance_socket(instance, mount.index, space, frame);
    if (mount.kind == RIG_AT_BONE) return rig_instance_bone(instance, mount.index, space, frame);
    set_rigid(frame, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    pose_frame(instance, -1, space, frame);
    return mount.kind == RIG_AT_ORIGIN;
}

bool rig_instance_tow(rig_instance *implement, rig_mount coupling, const rig_instance *carrier,
                      rig_mount mount, rig_quat swing) {
    rig_rigid own, rest, target;
    if (!make_unit_turn(&swing) || !mount_frame(implement, coupling, RIG_SPACE_POSED, &own)) return false;
    if (!mount_frame(carrier, mount, RIG_SPACE_REST, &rest) ||
        !mount_frame(carrier, mount, RIG_SPACE_WORLD, &target))
        return false;

    /* first as it would stand on the carrier at rest, then swung, and then carried along by the mount */
    rig_quat turn = swing;
    if (coupling.kind != RIG_AT_ORIGIN)
        turn = rig_quat_mul(swing, rig_quat_mul(rest.q, rig_quat_inverse(own.q)));
    turn = rig_quat_mul(rig_quat_mul(target.q, rig_quat_inverse(rest.q)), turn);
    set_rigid(&implement->placement, turn, rig_vec3_sub(target.t, rig_quat_rotate(turn, own.t)));
    return true;
}

bool rig_instance_hitch(rig_instance *implement, const char *coupling, const rig_instance *carrier,
                        const char *mount) {
    return mount && rig_instance_tow(implement, rig_find_mount(implement->rig, coupling), carrier,
                                     rig_find_mount(carrier->rig, mount), rig_quat_make(0, 0, 0, 1));
}
