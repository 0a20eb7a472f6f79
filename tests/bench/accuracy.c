#include "accuracy.h"

typedef struct {
    double metres, degrees;
} Tolerance;

static Tolerance tolerance_of(BoneFacts facts) {
    return facts.ik_reach > 0 ? (Tolerance){0.002 * facts.ik_reach, 0.2} : (Tolerance){1e-4, 0.01};
}

// `w` is 1 for a point and 0 for a direction.
static Point matrix_apply(const double *rows, Point p, double w) {
    return (Point){point_dot(point_of(rows), p) + w * rows[3], point_dot(point_of(rows + 4), p) + w * rows[7],
                   point_dot(point_of(rows + 8), p) + w * rows[11]};
}

static double degrees_between(Point a, Point b) {
    return atan2(point_length(point_cross(a, b)), point_dot(a, b)) * 180 / M_PI;
}

// Compares the head and the directions of the axes, which a stretched bone's rigid output keeps too.
static bool bone_agrees(const Bone *bone, Tolerance tolerance, const double *expected, Rigid deform) {
    Point head = point_of(bone->rest.origin);
    bool agrees = point_length(point_sub(rigid_apply(deform, head), matrix_apply(expected, head, 1))) <
                  tolerance.metres;
    for (int i = 0; i < 3; i++) {
        Point axis = point_of(bone->rest.axis[i]);
        agrees &= degrees_between(rotation_apply(deform.q, axis), matrix_apply(expected, axis, 0)) <
                  tolerance.degrees;
    }
    return agrees;
}

const Bone *find_wrong_bone(const Program *program, const TestPose *expected, const Rigid *deform) {
    const Bone *bones = program->rig->bones;
    for (size_t i = 0; i < program->rig->bone_count; i++)
        if (!bone_agrees(&bones[i], tolerance_of(program->bones[i]), expected->deforms + i * MATRIX_SIZE,
                         deform[i]))
            return &bones[i];
    return NULL;
}
