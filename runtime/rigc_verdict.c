/* Measures a pose against Blender's. */
#include "rigc_verdict.h"

#include "rigc_affine.h"
#include "rigc_math.h"

#define POSITION_TOLERANCE RIG_R(1e-4)
#define ANGLE_TOLERANCE (RIG_R(0.01) * RIG_PI / 180)
#define IK_POSITION_TOLERANCE_PER_METRE RIG_R(0.002)
#define IK_ANGLE_TOLERANCE (RIG_R(0.2) * RIG_PI / 180)

/* A bone's rest orientation, with its head as the origin, after a deformation. */
static void pose_frame(rig_affine *frame, const rig_affine *deformation, const rig_bone *bone) {
    rig_affine_set(frame, bone->rest.q, bone->rest.t);
    rig_affine_mul(frame, deformation, frame);
}

static rig_vec3 read_vector(const float *numbers, size_t stride) {
    return rig_vec3_make((rig_real)numbers[0], (rig_real)numbers[stride], (rig_real)numbers[2 * stride]);
}

static void expected_frame(rig_affine *frame, const float *numbers, int count, const rig_bone *bone) {
    const rig_vec3 head = read_vector(numbers + count - 3, 1);
    rig_affine deformation;
    if (count == RIG_MATRIX_SIZE) {
        deformation.x = read_vector(numbers, 3);
        deformation.y = read_vector(numbers + 1, 3);
        deformation.z = read_vector(numbers + 2, 3);
        deformation.origin = head;
    } else {
        const rig_vec3 axis = read_vector(numbers, 1);
        rig_affine_set(&deformation, rig_quat_make(axis.x, axis.y, axis.z, (rig_real)numbers[3]), head);
    }
    pose_frame(frame, &deformation, bone);
    frame->origin = head;
}

/* Tests the bits, since -ffast-math lets a NaN slip through comparisons. */
static void keep_worse(rig_real *worst, rig_real error) {
    *worst = rig_is_finite(error) ? rig_max(*worst, error) : RIG_REAL_MAX;
}

static rig_real distance(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_length(rig_vec3_sub(a, b));
}

/* From the sine as well as the cosine, which alone would lose a small angle in float. */
static rig_real angle_between(rig_quat a, rig_quat b) {
    const rig_quat turn = rig_quat_mul(rig_quat_inverse(a), b);
    return 2 * rig_atan2(rig_vec3_length(rig_vec3_make(turn.x, turn.y, turn.z)), rig_abs(turn.w));
}

/* 1, falling to 0 as a frame is squashed so flat that Blender's floats no longer give its orientation. */
static rig_real orientation_weight(const rig_affine *frame) {
    const rig_real x = rig_vec3_length(frame->x), y = rig_vec3_length(frame->y);
    const rig_real size = rig_max(rig_max(x, y), rig_max(rig_vec3_length(frame->z), RIG_R(1e-3)));
    const rig_real width = y > 0 ? rig_vec3_length(rig_vec3_cross(frame->x, frame->y)) / y : 0;
    return rig_min(100 * rig_min(width, y) / size, 1);
}

static void compare_placement(rig_deviation *error, const rig_affine *frame, const rig_affine *expected) {
    const rig_real angle = angle_between(rig_affine_orientation(frame), rig_affine_orientation(expected));
    keep_worse(&error->position, distance(frame->origin, expected->origin));
    keep_worse(&error->angle, angle * orientation_weight(expected));
}

static rig_real axis_error(rig_vec3 axis, rig_vec3 expected) {
    return distance(axis, expected) / rig_max(rig_vec3_length(expected), 1);
}

/* An axis that is off by a fraction of its length, through scale or shear, counts as that many radians. */
static void compare_shape(rig_deviation *error, const rig_affine *frame, const rig_affine *expected,
                          rig_real length) {
    const rig_vec3 tail = rig_vec3_make(0, length, 0);
    keep_worse(&error->position, distance(rig_affine_apply(frame, tail), rig_affine_apply(expected, tail)));
    keep_worse(&error->angle, axis_error(frame->x, expected->x));
    keep_worse(&error->angle, axis_error(frame->y, expected->y));
    keep_worse(&error->angle, axis_error(frame->z, expected->z));
}

static rig_deviation compare_bone(const rig_bone *bone, const rig_affine *expected, const rig_rigid *rigid,
                                  const rig_real *matrix) {
    rig_deviation error;
    rig_affine deformation, frame;
    error.position = error.angle = 0;

    const rig_quat q = rigid->q;
    keep_worse(&error.angle, rig_abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) / 2);
    rig_affine_set(&deformation, q, rigid->t);
    pose_frame(&frame, &deformation, bone);
    compare_placement(&error, &frame, expected);
    if (matrix) {
        rig_affine_load(&deformation, matrix);
        pose_frame(&frame, &deformation, bone);
        compare_placement(&error, &frame, expected);
    }
    compare_shape(&error, &frame, expected, bone->length);
    return error;
}

static rig_real excess_of(rig_deviation error, const rig_bone *bone) {
    const rig_real huge = RIG_R(1e20); /* keeps the quotients finite */
    const rig_real position = rig_max(POSITION_TOLERANCE, bone->ik_reach * IK_POSITION_TOLERANCE_PER_METRE);
    const rig_real angle = bone->ik_reach > 0 ? IK_ANGLE_TOLERANCE : ANGLE_TOLERANCE;
    return rig_max(rig_min(error.position, huge) / position, rig_min(error.angle, huge) / angle);
}

void rig_verdict_start(rig_verdict *verdict) {
    verdict->strict.position = verdict->strict.angle = verdict->ik.position = verdict->ik.angle = 0;
    verdict->excess = 0;
    verdict->worst_bone = verdict->worst_pose = -1;
}

void rig_verdict_add(rig_verdict *verdict, const rig_poses *poses, int pose, const rig_rigid *deform,
                     const rig_real *matrices) {
    const size_t count = (size_t)poses->rig->bone_count, stride = (size_t)poses->floats_per_bone;
    for (size_t i = 0; i < count; i++) {
        const rig_bone *bone = &poses->rig->bones[i];
        rig_affine expected;
        expected_frame(&expected, poses->expected + ((size_t)pose * count + i) * stride,
                       poses->floats_per_bone, bone);
        const rig_deviation error =
            compare_bone(bone, &expected, &deform[i], matrices ? matrices + i * RIG_MATRIX_SIZE : NULL);

        rig_deviation *worst = bone->ik_reach > 0 ? &verdict->ik : &verdict->strict;
        keep_worse(&worst->position, error.position);
        keep_worse(&worst->angle, error.angle);
        const rig_real excess = excess_of(error, bone);
        if (excess > verdict->excess) {
            verdict->excess = excess;
            verdict->worst_bone = (int)i;
            verdict->worst_pose = pose;
        }
    }
}
