#include "analysis/expected.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "rigc_affine.h"

// How far a deformation may be from a rotation and still be stored as one: a few roundings of float.
static const double RIGID_SLACK = 2e-6;

// Far below the tolerances, and above the roundings of double.
static const double NEGLIGIBLE = 1e-12;

static double without_noise(double number) {
    return fabs(number) < NEGLIGIBLE ? 0 : number;
}

static rig_vec3 vector(const double v[3]) {
    return rig_vec3_make(v[0], v[1], v[2]);
}

void frame_as_rigid(const Frame *frame, double rigid[RIGID_SIZE]) {
    rig_affine affine = {vector(frame->axis[0]), vector(frame->axis[1]), vector(frame->axis[2]),
                         vector(frame->origin)};
    rig_quat q = rig_affine_orientation(&affine);
    const double turn[] = {q.x, q.y, q.z, q.w};
    for (size_t i = 0; i < COUNT_OF(turn); i++)
        rigid[i] = without_noise(turn[i]);
    memcpy(rigid + 4, frame->origin, sizeof frame->origin);
}

double rest_length(const Program *program, size_t bone) {
    double scale = rig_vec3_length(vector(program->bones[bone].rest.axis[1]));
    return program->rig->bones[bone].length * (fabs(scale - 1) < NEGLIGIBLE ? 1 : scale);
}

static bool is_rigid(const double *matrix) {
    rig_affine a;
    rig_affine_load(&a, matrix);
    double faults[] = {rig_vec3_dot(a.x, a.x) - 1, rig_vec3_dot(a.y, a.y) - 1, rig_vec3_dot(a.z, a.z) - 1,
                       rig_vec3_dot(a.x, a.y),     rig_vec3_dot(a.y, a.z),     rig_vec3_dot(a.z, a.x)};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (!(fabs(faults[i]) < RIGID_SLACK)) return false;
    return rig_affine_volume(&a) > 0;
}

static bool all_rigid(const Rig *rig, PoseList poses) {
    for (size_t pose = 0; pose < poses.count; pose++)
        for (size_t bone = 0; bone < rig->bone_count; bone++)
            if (!is_rigid(poses.at[pose].deforms + bone * MATRIX_SIZE)) return false;
    return true;
}

static float *store(float *to, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        *to++ = (float)fmax(fmin(without_noise(numbers[i]), FLT_MAX), -FLT_MAX);
    return to;
}

static float *store_expected(float *to, const double *matrix, const Frame *rest, bool rigid) {
    rig_affine deformation;
    rig_affine_load(&deformation, matrix);
    if (rigid) {
        rig_quat q = rig_affine_orientation(&deformation);
        to = store(to, (double[]){q.x, q.y, q.z, q.w}, 4);
    } else {
        for (size_t row = 0; row < 3; row++)
            to = store(to, matrix + 4 * row, 3);
    }
    rig_vec3 head = rig_affine_apply(&deformation, vector(rest->origin));
    return store(to, (double[]){head.x, head.y, head.z}, 3);
}

const float *expected_numbers(const Program *program, PoseList poses, int *floats_per_bone, Arena *arena) {
    const Rig *rig = program->rig;
    bool rigid = all_rigid(rig, poses);
    *floats_per_bone = rigid ? RIGID_SIZE : MATRIX_SIZE;
    float *numbers = ARENA_NEW(arena, float, poses.count * rig->bone_count * (size_t)*floats_per_bone);
    float *next = numbers;
    for (size_t pose = 0; pose < poses.count; pose++)
        for (size_t i = 0; i < rig->bone_count; i++)
            next = store_expected(next, poses.at[pose].deforms + i * MATRIX_SIZE, &program->bones[i].rest,
                                  rigid);
    return numbers;
}
