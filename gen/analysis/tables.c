#include "analysis/tables.h"

#include <float.h>
#include <math.h>

#include "rigc_affine.h"

// How far a deformation may be from a rotation and still be stored as one: a few roundings of float.
static const double RIGID_SLACK = 2e-6;

static rig_vec3 vector(const double v[3]) {
    return rig_vec3_make(v[0], v[1], v[2]);
}

static rig_rigid rigid_of(const Frame *frame) {
    rig_affine affine = {vector(frame->axis[0]), vector(frame->axis[1]), vector(frame->axis[2]),
                         vector(frame->origin)};
    return rig_rigid_make(rig_affine_orientation(&affine), affine.origin);
}

static const rig_control *build_controls(const Rig *rig, Arena *arena) {
    rig_control *controls = ARENA_NEW(arena, rig_control, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        const Control *control = &rig->controls[i];
        controls[i] =
            (rig_control){control->name, control->unit, control->min, control->max, control->default_value};
    }
    return controls;
}

static const rig_bone *build_bones(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_bone *bones = ARENA_NEW(arena, rig_bone, rig->bone_count);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        bones[i] = (rig_bone){
            .name = bone->name,
            .parent = bone->parent,
            .slides = program->bones[i].slides,
            .rest = rigid_of(&bone->rest),
            .length = bone->length * rig_vec3_length(vector(bone->rest.axis[1])),
            .ik_reach = program->bones[i].ik_reach,
        };
    }
    return bones;
}

static const rig_socket *build_sockets(const Rig *rig, Arena *arena) {
    rig_socket *sockets = ARENA_NEW(arena, rig_socket, rig->socket_count);
    for (size_t i = 0; i < rig->socket_count; i++) {
        const Socket *socket = &rig->sockets[i];
        sockets[i] = (rig_socket){socket->name, socket->bone, rigid_of(&socket->rest)};
    }
    return sockets;
}

static const rig_pin *build_pins(const Program *program, Arena *arena) {
    rig_pin *pins = ARENA_NEW(arena, rig_pin, program->pin_count);
    for (size_t i = 0; i < program->pin_count; i++) {
        const Pin *pin = &program->pins[i];
        pins[i] = (rig_pin){.bone = pin->bone,
                            .carrier = pin->carrier,
                            .point = vector(pin->point),
                            .axis = vector(pin->axis)};
    }
    return pins;
}

const rig_def *build_def(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_def *def = ARENA_NEW(arena, rig_def, 1);
    *def = (rig_def){
        .name = rig->asset,
        .controls = build_controls(rig, arena),
        .bones = build_bones(program, arena),
        .sockets = build_sockets(rig, arena),
        .control_count = (int)rig->control_count,
        .bone_count = (int)rig->bone_count,
        .socket_count = (int)rig->socket_count,
        .pins = build_pins(program, arena),
        .pin_count = (int)program->pin_count,
    };
    return def;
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

static bool all_rigid(const Rig *rig) {
    for (size_t pose = 0; pose < rig->pose_count; pose++)
        for (size_t bone = 0; bone < rig->bone_count; bone++)
            if (!is_rigid(rig->poses[pose].deforms + bone * MATRIX_SIZE)) return false;
    return true;
}

// Noise that is far below the tolerances becomes 0, which is short to write.
static float *store(float *to, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        *to++ = fabs(numbers[i]) < 1e-12 ? 0 : (float)fmax(fmin(numbers[i], FLT_MAX), -FLT_MAX);
    return to;
}

static float *store_expected(float *to, const double *matrix, const rig_bone *bone, bool rigid) {
    rig_affine deformation;
    rig_affine_load(&deformation, matrix);
    if (rigid) {
        rig_quat q = rig_affine_orientation(&deformation);
        to = store(to, (double[]){q.x, q.y, q.z, q.w}, 4);
    } else {
        for (size_t row = 0; row < 3; row++)
            to = store(to, matrix + 4 * row, 3);
    }
    rig_vec3 head = rig_affine_apply(&deformation, bone->rest.t);
    return store(to, (double[]){head.x, head.y, head.z}, 3);
}

const rig_poses *build_poses(const Rig *rig, const rig_def *def, Arena *arena) {
    bool rigid = all_rigid(rig);
    size_t size = rigid ? RIGID_SIZE : MATRIX_SIZE;
    double *controls = ARENA_NEW(arena, double, rig->pose_count * rig->control_count);
    float *expected = ARENA_NEW(arena, float, rig->pose_count * rig->bone_count * size);
    rig_poses *poses = ARENA_NEW(arena, rig_poses, 1);
    *poses = (rig_poses){def, (int)rig->pose_count, controls, expected, (int)size};

    for (size_t pose = 0; pose < rig->pose_count; pose++) {
        const TestPose *source = &rig->poses[pose];
        for (size_t i = 0; i < rig->control_count; i++)
            *controls++ = source->controls[i];
        for (size_t i = 0; i < rig->bone_count; i++)
            expected = store_expected(expected, source->deforms + i * MATRIX_SIZE, &def->bones[i], rigid);
    }
    return poses;
}
