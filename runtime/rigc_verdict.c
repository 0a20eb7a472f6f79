/* Measures poses, outputs and sequences against Blender's, and runs the map's own checks. */
#include "rigc_verdict.h"

#include "rigc_affine.h"
#include "rigc_math.h"

/* A bone's rest orientation, with its head as the origin, after a deformation. */
static void deformed_frame(rig_affine *frame, const rig_affine *deformation, const rig_bone *bone) {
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
    deformed_frame(frame, &deformation, bone);
    frame->origin = head;
}

/* Tests the bits, since -ffast-math lets a NaN slip through comparisons. */
static void keep_worse(rig_real *worst, rig_real error) {
    *worst = rig_is_finite(error) ? rig_max(*worst, error) : RIG_REAL_MAX;
}

static rig_real gap_between(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_length(rig_vec3_sub(a, b));
}

/* From the sine as well as the cosine, which alone would lose a small angle in float. */
static rig_real turn_between(const rig_quat *a, const rig_quat *b) {
    const rig_quat turn = rig_quat_mul(rig_quat_inverse(*a), *b);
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
    const rig_quat posed = rig_affine_orientation(frame), wanted = rig_affine_orientation(expected);
    const rig_real angle = turn_between(&posed, &wanted);
    keep_worse(&error->position, gap_between(frame->origin, expected->origin));
    keep_worse(&error->angle, angle * orientation_weight(expected));
}

static rig_real axis_error(const rig_vec3 *axis, const rig_vec3 *expected) {
    return gap_between(*axis, *expected) / rig_max(rig_vec3_length(*expected), 1);
}

/* An axis that is off by a fraction of its length, through scale or shear, counts as that many radians. */
static void compare_shape(rig_deviation *error, const rig_affine *frame, const rig_affine *expected,
                          rig_real length) {
    const rig_vec3 tail = rig_vec3_make(0, length, 0);
    keep_worse(&error->position,
               gap_between(rig_affine_apply(frame, tail), rig_affine_apply(expected, tail)));
    keep_worse(&error->angle, axis_error(&frame->x, &expected->x));
    keep_worse(&error->angle, axis_error(&frame->y, &expected->y));
    keep_worse(&error->angle, axis_error(&frame->z, &expected->z));
}

static rig_deviation compare_bone(const rig_bone *bone, const rig_affine *expected, const rig_rigid *rigid,
                                  const rig_real *matrix) {
    rig_deviation error;
    rig_affine deformation, frame;
    error.position = error.angle = 0;

    const rig_quat q = rigid->q;
    keep_worse(&error.angle, rig_abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) / 2);
    rig_affine_set(&deformation, q, rigid->t);
    deformed_frame(&frame, &deformation, bone);
    compare_placement(&error, &frame, expected);
    if (matrix) {
        rig_affine_load(&deformation, matrix);
        deformed_frame(&frame, &deformation, bone);
        compare_placement(&error, &frame, expected);
    }
    compare_shape(&error, &frame, expected, bone->length);
    return error;
}

/* An error over its tolerance. The limit keeps the quotient finite. */
static rig_real excess_over(rig_real error, rig_real tolerance) {
    return rig_min(error, RIG_R(1e20)) / tolerance;
}

rig_real rig_verdict_excess(rig_deviation error, rig_real ik_reach, rig_real rounding) {
    const rig_real position = rig_max(RIG_POSITION_TOLERANCE, ik_reach * RIG_IK_POSITION_TOLERANCE_PER_METRE);
    const rig_real angle = ik_reach > 0 ? RIG_IK_ANGLE_TOLERANCE : RIG_ANGLE_TOLERANCE;
    return rig_max(excess_over(error.position, position + rounding), excess_over(error.angle, angle));
}

static const rig_real *posed_matrix(const rig_poser *poser, size_t bone) {
    return poser->matrices ? poser->matrices + bone * RIG_MATRIX_SIZE : NULL;
}

static void judge_pose(rig_verdict *verdict, const rig_poses *poses, int pose, const rig_poser *poser) {
    const size_t count = (size_t)poses->rig->bone_count, stride = (size_t)poses->floats_per_bone;
    const size_t first_control = (size_t)pose * (size_t)poses->rig->control_count;
    poser->pose(poser, poses->controls ? poses->controls + first_control : NULL);
    for (size_t i = 0; i < count; i++) {
        const rig_bone *bone = &poses->rig->bones[i];
        rig_affine expected;
        expected_frame(&expected, poses->expected + ((size_t)pose * count + i) * stride,
                       poses->floats_per_bone, bone);
        const rig_deviation error = compare_bone(bone, &expected, &poser->deform[i], posed_matrix(poser, i));

        rig_deviation *worst = bone->ik_reach > 0 ? &verdict->ik_error : &verdict->error;
        keep_worse(&worst->position, error.position);
        keep_worse(&worst->angle, error.angle);
        const rig_real excess = rig_verdict_excess(error, bone->ik_reach, poses->rounding);
        if (excess > verdict->excess) {
            verdict->excess = excess;
            verdict->worst_bone = (int)i;
            verdict->worst_pose = pose;
        }
    }
}

static rig_real check_gap(const rig_check *check, const rig_poser *poser) {
    const rig_real *matrix = posed_matrix(poser, (size_t)check->bone);
    rig_affine deformation;
    poser->pose(poser, check->controls);
    if (matrix)
        rig_affine_load(&deformation, matrix);
    else
        rig_affine_set(&deformation, poser->deform[check->bone].q, poser->deform[check->bone].t);
    const rig_vec3 gap = rig_vec3_sub(rig_affine_apply(&deformation, check->rest), check->place);
    const bool *counts = check->is_measured;
    return rig_vec3_length(
        rig_vec3_make(counts[0] ? gap.x : 0, counts[1] ? gap.y : 0, counts[2] ? gap.z : 0));
}

static void judge_check(rig_verdict *verdict, const rig_poses *poses, int index, const rig_poser *poser) {
    rig_real error = 0;
    keep_worse(&error, check_gap(&poses->checks[index], poser));
    keep_worse(&verdict->check_error, error);
    const rig_real excess = excess_over(error, poses->checks[index].tolerance + poses->rounding);
    verdict->failed_checks += excess >= 1;
    if (excess > verdict->check_excess) {
        verdict->check_excess = excess;
        verdict->worst_check = index;
        verdict->worst_check_error = error;
    }
}

/* Blender keeps time in float, so its value may be that of a moment a few roundings away. */
static rig_real sample_gap(const rig_poses *poses, const rig_sample *sample) {
    const rig_sequence *sequence = &poses->rig->sequences[sample->sequence];
    const rig_real slack =
        RIG_R(5e-7) * (rig_abs(sample->seconds) + rig_abs(sequence->first_frame) / sequence->fps);
    rig_real low = RIG_REAL_MAX, high = -RIG_REAL_MAX;
    for (int side = -1; side <= 1; side++) {
        const rig_real value = poses->play(sequence, sample->track, sample->seconds + (rig_real)side * slack);
        low = rig_min(low, value);
        high = rig_max(high, value);
    }
    return rig_max(low - sample->value, sample->value - high);
}

static void judge_samples(rig_verdict *verdict, const rig_poses *poses) {
    rig_real worst = 0;
    for (size_t i = 0; i < poses->sample_count; i++) {
        const rig_sample *sample = &poses->samples[i];
        const rig_real excess = excess_over(sample_gap(poses, sample), sample->tolerance);
        if (excess < 1) continue;
        verdict->failed_samples++;
        if (excess > worst) verdict->worst_sample = sample;
        worst = rig_max(worst, excess);
    }
}

void rig_verdict_reading(rig_verdict *verdict, const rig_reading *reading, rig_real value) {
    rig_real error = 0;
    keep_worse(&error, rig_abs(value - reading->value));
    if (error < reading->tolerance) return;
    const rig_real excess = excess_over(error, reading->tolerance);
    if (verdict->failed_outputs++ > 0 && excess <= verdict->output_excess) return;
    verdict->output_excess = excess;
    verdict->worst_reading = reading;
    verdict->worst_output_value = value;
}

void rig_verdict_outputs(rig_verdict *verdict, const rig_poses *poses, rig_real *outputs) {
    for (size_t i = 0; i < poses->reading_count; i++) {
        const rig_reading *reading = &poses->readings[i];
        if (i == 0 || reading->controls != reading[-1].controls)
            poses->rig->evaluate_outputs(reading->controls, outputs);
        rig_verdict_reading(verdict, reading, outputs[reading->output]);
    }
}

void rig_verdict_start(rig_verdict *verdict, rig_real error) {
    verdict->error.position = verdict->error.angle = error;
    verdict->ik_error.position = verdict->ik_error.angle = error;
    verdict->check_error = verdict->worst_check_error = verdict->excess = verdict->check_excess = error;
    verdict->worst_bone = verdict->worst_pose = verdict->worst_check = -1;
    verdict->failed_checks = 0;
    verdict->failed_samples = verdict->failed_outputs = 0;
    verdict->worst_sample = NULL;
    verdict->worst_reading = NULL;
    verdict->output_excess = verdict->worst_output_value = error;
}

void rig_verdict_reach(rig_verdict *verdict, const rig_poses *poses, const rig_poser *poser) {
    rig_verdict_start(verdict, 0);
    for (int pose = 0; pose < poses->count; pose++)
        judge_pose(verdict, poses, pose, poser);
    for (int check = 0; check < poses->check_count; check++)
        judge_check(verdict, poses, check, poser);
    judge_samples(verdict, poses);
}

bool rig_verdict_passes(const rig_verdict *verdict, const rig_poses *poses) {
    return (poses->count > 0 || poses->check_count > 0 || poses->reading_count > 0) && verdict->excess < 1 &&
           verdict->failed_checks == 0 && verdict->failed_samples == 0 && verdict->failed_outputs == 0;
}
