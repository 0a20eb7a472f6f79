#include "lower/pose/vertices.h"

#include "geometry/decompose.h"

static Vec3 weighted_mean(Lowering *lowering, const TargetList *point, Pose space, TargetReader *read) {
    Ir *ir = lowering->ir;
    Vec3 sum = {0};
    IrValue total = IR_ZERO;
    FOR_EACH (const WeightedTarget, each, point->at, point->count) {
        IrValue weight = ir_clamp(ir, lowering->lower_value(lowering, each->weight), 0, LARGEST_SCALE);
        Vec3 place = pose_relative(ir, space, read(lowering, each->target)).origin;
        sum = vec_add(ir, sum, vec_scale(ir, weight, place));
        total = ir_add(ir, total, weight);
    }
    return vec_scale(ir, ratio_or_zero(ir, IR_ONE, total), sum);
}

// At the middle, with Z along the normal and X along the first edge, all in the mesh's own space.
static Pose triangle_frame(Lowering *lowering, const Vertices *vertices, TargetReader *read) {
    Ir *ir = lowering->ir;
    Pose mesh = read(lowering, vertices->mesh);
    Vec3 corners[3], sum = {0};
    for (int i = 0; i < 3; i++) {
        corners[i] = weighted_mean(lowering, vertices->points[i], mesh, read);
        sum = vec_add(ir, sum, corners[i]);
    }
    Mat3 edges = {.axis[0] = vec_sub(ir, corners[1], corners[0])};
    edges.axis[1] = vec_sub(ir, corners[2], corners[0]);
    edges.axis[2] = vec_cross(ir, edges.axis[0], edges.axis[1]);
    edges.axis[1] = vec_cross(ir, edges.axis[2], edges.axis[0]);
    Transform frame = transform_orientation(ir, transform_of_mat(edges));
    frame.origin = vec_scale(ir, ir_const(ir, 1.0 / 3), sum);
    return pose_mul(ir, mesh, frame);
}

// The normals of a frame's three planes, which scale otherwise than its axes do.
static Mat3 normals_of(Ir *ir, Pose space, Pose frame) {
    return mat_transpose(mat_inverse(ir, transform_linear(ir, pose_relative(ir, space, frame))));
}

// Z is the normal, and X is square to the mesh's Y, or failing that to its X. It has the world's scale.
static Pose group_frame(Lowering *lowering, const Vertices *vertices, TargetReader *read) {
    Ir *ir = lowering->ir;
    Pose mesh = read(lowering, vertices->mesh), world = {.local = transform_inverse(ir, lowering->world)};
    Mat3 rotation, axes;
    IrValue scale;
    if (mat_is_similarity(ir, world.local.basis, &rotation, &scale)) world.anchor = mesh.anchor;
    Mat3 planes = normals_of(ir, world, mesh);
    Vec3 normal = normals_of(ir, world, read(lowering, vertices->normal)).axis[2];
    axes.axis[2] = vec_unit(ir, normal, MAT3_IDENTITY.axis[2]);
    Vec3 across = vec_cross(ir, axes.axis[2], planes.axis[1]);
    IrValue size = vec_length(ir, across), vanishes = ir_less(ir, size, ir_const(ir, 1e-3));
    axes.axis[0] = vec_select(ir, vanishes, vec_cross(ir, axes.axis[2], planes.axis[0]), across);
    axes.axis[1] = vec_cross(ir, axes.axis[2], axes.axis[0]);
    Transform frame = transform_orientation(ir, transform_of_mat(axes));
    frame.origin = weighted_mean(lowering, vertices->points[0], world, read);
    return pose_mul(ir, world, frame);
}

Pose vertices_point(Lowering *lowering, const Vertices *vertices, TargetReader *read) {
    if (vertices->point_count == 3) return triangle_frame(lowering, vertices, read);
    Pose point = {read(lowering, vertices->points[0]->at[0].target).anchor, TRANSFORM_IDENTITY};
    point.local.origin = weighted_mean(lowering, vertices->points[0], point, read);
    return point;
}

Pose vertices_frame(Lowering *lowering, const Vertices *vertices, TargetReader *read) {
    if (vertices->normal) return group_frame(lowering, vertices, read);
    Pose pose = vertices_point(lowering, vertices, read);
    if (vertices->point_count == 3) return pose;
    Transform place = pose_in(lowering->ir, pose, NULL);
    return (Pose){.local = transform_at(place, transform_inverse(lowering->ir, lowering->world))};
}
