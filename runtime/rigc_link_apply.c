/* A joint's frame is its bone's deformation times its reference frame, whatever its local axes are. A joint
 * without a track moves with its anchor. */
#include "rigc_joint.h"
#include "rigc_link.h"

/* How far the rig has the anchor from where the skeleton has it. */
static rig_vec3 proportion_shift(const rig_link *link, const rig_link_entry *entry) {
    if (entry->anchor < 0) return rig_vec3_make(0, 0, 0);
    const rig_link_entry *anchor = &link->entries[entry->anchor];
    return rig_vec3_sub(anchor->head, rig_vec3_make(anchor->bind[3], anchor->bind[7], anchor->bind[11]));
}

static void apply_rigid(const rig_link *link, const rig_rigid *deform, size_t index, rig_transform *local) {
    const rig_engine engine = link->skeleton.engine;
    const rig_link_entry *entry = &link->entries[index];
    const int parent = link->skeleton.joints[index].parent;

    /* the bone's movement as its anchor sees it */
    const rig_rigid *own = &deform[entry->track];
    rig_quat turn = own->q;
    rig_vec3 move = own->t;
    if (entry->anchor >= 0) {
        const rig_rigid *above = &deform[link->entries[entry->anchor].track];
        const rig_quat back = rig_quat_inverse(above->q);
        turn = rig_quat_mul(back, turn);
        move = rig_quat_rotate(back, rig_vec3_sub(move, above->t));
    }
    turn = rig_quat_to_engine(engine, turn);

    local->q = rig_quat_mul(turn, entry->turn);
    if (parent >= 0) local->q = rig_quat_mul(rig_quat_inverse(link->entries[parent].turn), local->q);
    if (!entry->translates) return;

    const rig_vec3 head = rig_vec3_add(rig_quat_rotate(turn, entry->head), rig_point_to_engine(engine, move));
    local->t = rig_vec3_sub(head, proportion_shift(link, entry));
    if (parent >= 0) {
        rig_affine unbind;
        rig_affine_load(&unbind, link->entries[parent].unbind);
        local->t = rig_affine_apply(&unbind, local->t);
    }
}

static rig_vec3 engine_axis(rig_engine engine, const rig_affine *deformation, rig_vec3 axis) {
    return rig_point_to_engine(engine, rig_affine_turn(deformation, rig_point_from_engine(engine, axis)));
}

/* Takes a frame in the engine's coordinates through a bone's deformation. */
static void deform_frame(rig_engine engine, const rig_instance *instance, int bone, rig_affine *frame) {
    rig_affine deformation;
    if (instance->matrices)
        rig_affine_load(&deformation, instance->matrices + (size_t)bone * RIG_MATRIX_SIZE);
    else
        rig_affine_set(&deformation, instance->deform[bone].q, instance->deform[bone].t);
    frame->x = engine_axis(engine, &deformation, frame->x);
    frame->y = engine_axis(engine, &deformation, frame->y);
    frame->z = engine_axis(engine, &deformation, frame->z);
    const rig_vec3 moved = rig_affine_apply(&deformation, rig_point_from_engine(engine, frame->origin));
    const rig_vec3 origin = rig_point_to_engine(engine, moved);
    frame->origin = rig_vec3_make(origin.x, origin.y, origin.z);
}

/* The frame that the joint should have, with its origin measured from its parent's. */
static void wanted_frame(const rig_link *link, const rig_instance *instance, size_t index, rig_affine *own) {
    const rig_engine engine = link->skeleton.engine;
    const rig_link_entry *entry = &link->entries[index];
    const rig_joint *joint = &link->skeleton.joints[index];
    rig_affine parent;

    rig_affine_load(own, entry->bind);
    own->origin = entry->head;
    deform_frame(engine, instance, entry->track, own);

    rig_affine_set(&parent, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    if (joint->parent >= 0) rig_affine_load(&parent, link->entries[joint->parent].bind);
    parent.origin = rig_vec3_add(parent.origin, proportion_shift(link, entry));
    if (entry->anchor >= 0) deform_frame(engine, instance, link->entries[entry->anchor].track, &parent);

    own->origin = entry->translates ? rig_vec3_sub(own->origin, parent.origin)
                                    : rig_affine_turn(&parent, joint->reference.t);
}

/* A joint cannot shear, so the engine's frame for a parent may differ from the rig's. Each joint is related
 * to the engine's, which keeps that loss from moving or turning the joints below. */
static void apply_scaled(const rig_link *link, const rig_instance *instance, rig_transform *locals) {
    const rig_skeleton *skeleton = &link->skeleton;
    rig_affine frame, wanted;
    for (size_t step = 0; step < skeleton->joint_count; step++) {
        const size_t index = (size_t)link->entries[step].in_order;
        const int parent = skeleton->joints[index].parent;
        if (step == 0 || parent != link->entries[step - 1].in_order)
            rig_joint_frame(skeleton, locals, parent, &frame);

        if (link->entries[index].track >= 0) {
            wanted_frame(link, instance, index, &wanted);
            wanted.origin = rig_vec3_add(wanted.origin, frame.origin);
            if (!rig_joint_relate(skeleton->engine, &locals[index], &frame, &wanted))
                apply_rigid(link, instance->deform, index, &locals[index]);
        }
        rig_joint_compose(skeleton->engine, &frame, &locals[index]);
    }
}

bool rig_link_apply(const rig_link *link, const rig_instance *instance, rig_transform *locals,
                    size_t local_count) {
    if (!link->rig || link->rig != instance->rig || !locals || local_count < link->skeleton.joint_count)
        return false;
    for (size_t i = 0; i < link->skeleton.joint_count; i++) {
        const rig_transform *reference = &link->skeleton.joints[i].reference;
        locals[i].q = reference->q;
        locals[i].t = reference->t;
        locals[i].scale = reference->scale;
        if (link->is_rigid && link->entries[i].track >= 0) apply_rigid(link, instance->deform, i, &locals[i]);
    }
    if (!link->is_rigid) apply_scaled(link, instance, locals);
    return true;
}
