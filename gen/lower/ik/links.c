#include "lower/ik/links.h"

#include "geometry/decompose.h"
#include "lower/ik/probe.h"

// The cosine between two axes up to which they count as square; Blender's rest frames are off by 1e-4.
static const double SKEW = 5e-4;

// Splits a basis into axes of unit length and their scales.
static Mat3 unit_axes(Ir *ir, Mat3 basis, Vec3 *scale) {
    Mat3 shape;
    if (mat_factor(ir, basis, &shape, scale)) {
        Transform unit = transform_of_mat(basis);
        for (int i = 0; i < 3; i++)
            if (ir_is_const(ir, scale->e[i], NULL)) scale->e[i] = transform_sizes(ir, unit).e[i];
        return shape;
    }
    *scale = transform_sizes(ir, transform_of_mat(basis));
    for (int i = 0; i < 3; i++)
        shape.axis[i] = vec_unit(ir, basis.axis[i], (Vec3){0});
    return shape;
}

static IrValue is_sheared(Ir *ir, Mat3 unit) {
    IrValue worst = IR_ZERO;
    for (int i = 0; i < 3; i++)
        worst = ir_max(ir, worst, ir_abs(ir, vec_dot(ir, unit.axis[i], unit.axis[(i + 1) % 3])));
    return ir_less(ir, ir_const(ir, SKEW), worst);
}

bool ik_split_scale(const Lowering *lowering, Transform t, Transform *rotation, Vec3 *scale) {
    Ir *ir = lowering->ir;
    Mat3 unit = unit_axes(ir, t.basis, scale);
    *rotation = transform_orientation(ir, (Transform){.turn = t.turn, .basis = unit});
    IrValue mirrored = ir_less(ir, mat_determinant(ir, unit), IR_ZERO);
    return !ik_can_hold(lowering, ir_or(ir, is_sheared(ir, unit), mirrored));
}

static Pose without_scale(Ir *ir, Pose pose, Vec3 scale) {
    return pose_mul(ir, pose, transform_of_mat(mat_inverse(ir, mat_diagonal(scale))));
}

static Pose pose_or_rig_space(Lowering *lowering, int bone) {
    return bone == NO_INDEX ? (Pose){.local = TRANSFORM_IDENTITY} : read_pose(lowering, bone);
}

static void refuse_distortion(Lowering *lowering, const IkGroup *group, int bone) {
    refuse(
        lowering, group->trees[0].goals[0].constraint->place,
        "bone \"%s\" is sheared or mirrored, which Blender's IK solver turns into more shear; scale it and "
        "its parents evenly and by positive amounts, or set Inherit Scale to None below the scaled one",
        lowering->rig->bones[bone].name);
}

// The solver works in the armature's space, where the scale of the armature's object does not show.
static bool find_base(Lowering *lowering, IkLinks *links) {
    Ir *ir = lowering->ir;
    int root = links->group->bones.at[0];
    const Bone *source = &lowering->rig->bones[root];
    Pose parent = pose_or_rig_space(lowering, source->parent);
    links->base = parent;
    links->base_scale = vec_all(IR_ONE);
    if (ik_parent_of(lowering->rig, root) == NO_INDEX) return true;

    Transform in_armature = parent.local;
    if (source->armature != NO_INDEX)
        in_armature = pose_relative(ir, read_pose(lowering, source->armature), parent);
    Mat3 unit = unit_axes(ir, in_armature.basis, &links->base_scale);
    links->base = without_scale(ir, parent, links->base_scale);
    return !ik_can_hold(lowering, is_sheared(ir, unit));
}

IkLink *ik_link(const IkLinks *links, int bone) {
    int place = ik_place_of(links->group->bones, bone);
    return place == NO_INDEX ? NULL : &links->at[place];
}

Vec3 ik_parent_scale(const Lowering *lowering, const IkLinks *links, int bone) {
    const IkLink *parent = ik_link(links, lowering->rig->bones[bone].parent);
    return parent ? parent->scale : links->base_scale;
}

IkLinks *ik_links_before(Lowering *lowering, const IkGroup *group) {
    Ir *ir = lowering->ir;
    IkLinks *links = ARENA_NEW(lowering->arena, IkLinks, 1);
    links->group = group;
    links->at = ARENA_NEW(lowering->arena, IkLink, group->bones.count);
    bool is_sound = find_base(lowering, links);
    if (!is_sound) refuse_distortion(lowering, group, lowering->rig->bones[group->bones.at[0]].parent);

    for (size_t i = 0; i < group->bones.count; i++) {
        int bone = group->bones.at[i], parent = lowering->rig->bones[bone].parent;
        Vec3 parent_scale = ik_parent_scale(lowering, links, bone);
        Pose space = i ? without_scale(ir, read_pose_before_ik(lowering, parent), parent_scale) : links->base;
        Transform frame = pose_relative(ir, space, read_pose_before_ik(lowering, bone));
        IkLink *link = &links->at[i];
        link->head = vec_ratio(ir, frame.origin, parent_scale);
        if (!ik_split_scale(lowering, frame, &link->rotation, &link->scale) && is_sound) {
            refuse_distortion(lowering, group, bone);
            is_sound = false;
        }
    }
    return links;
}

Transform ik_rigid_link(const Lowering *lowering, const IkLinks *links, int bone) {
    const IkLink *link = ik_link(links, bone);
    Transform t = link->rotation;
    t.origin = vec_product(lowering->ir, ik_parent_scale(lowering, links, bone), link->head);
    return t;
}

Transform ik_rigid_frame(const Lowering *lowering, const IkLinks *links, int bone) {
    Transform frame = TRANSFORM_IDENTITY;
    for (; ik_link(links, bone); bone = lowering->rig->bones[bone].parent)
        frame = transform_mul(lowering->ir, ik_rigid_link(lowering, links, bone), frame);
    return frame;
}

Pose ik_linked_pose(Lowering *lowering, const IkLinks *links, int bone) {
    Ir *ir = lowering->ir;
    Pose parent = pose_or_rig_space(lowering, lowering->rig->bones[bone].parent);
    Transform frame = transform_scaled(ir, ik_rigid_link(lowering, links, bone), ik_link(links, bone)->scale);
    return pose_mul(ir, without_scale(ir, parent, ik_parent_scale(lowering, links, bone)), frame);
}

Transform ik_rest_rotation(const Lowering *lowering, int bone) {
    Ir *ir = lowering->ir;
    int parent = lowering->rig->bones[bone].parent;
    Mat3 rest = lowering->rests[bone].basis;
    if (parent != NO_INDEX) rest = mat_mul(ir, mat_inverse(ir, lowering->rests[parent].basis), rest);
    return transform_orientation(ir, transform_of_mat(rest));
}

Quat ik_turn_from_rest(const Lowering *lowering, const IkLinks *links, int bone) {
    Ir *ir = lowering->ir;
    Transform from_rest = transform_inverse(ir, ik_rest_rotation(lowering, bone));
    return transform_quat(ir, transform_mul(ir, from_rest, ik_link(links, bone)->rotation));
}

IrValue ik_length(const Lowering *lowering, const IkLinks *links, int bone) {
    return ir_scale(lowering->ir, lowering->rig->bones[bone].length, ik_link(links, bone)->scale.e[1]);
}
