#include "analysis/tables.h"

#include <string.h>

#include "analysis/joints.h"
#include "analysis/readings.h"
#include "analysis/sequences.h"
#include "rigc_geometry.h"

static rig_vec3 vector(const double *v) {
    return rig_vec3_make((rig_real)v[0], (rig_real)v[1], (rig_real)v[2]);
}

static rig_rigid rigid_of(const Frame *frame) {
    double rigid[RIGID_SIZE];
    frame_as_rigid(frame, rigid);
    const rig_vec3 axis = vector(rigid);
    return rig_rigid_make(rig_quat_make(axis.x, axis.y, axis.z, (rig_real)rigid[3]), vector(rigid + 4));
}

static const rig_control *build_controls(const Rig *rig, Arena *arena) {
    rig_control *controls = ARENA_NEW(arena, rig_control, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        const Control *control = &rig->controls[i];
        controls[i] = (rig_control){control->name, control->unit, (rig_real)control->min,
                                    (rig_real)control->max, (rig_real)control->default_value};
    }
    return controls;
}

static const rig_output *build_outputs(const Rig *rig, Arena *arena) {
    rig_output *outputs = ARENA_NEW(arena, rig_output, rig->output_count);
    for (size_t i = 0; i < rig->output_count; i++) {
        const Output *output = &rig->outputs[i];
        outputs[i] =
            (rig_output){output->name, output->unit, (rig_drives)output->kind, output->owner, output->item};
    }
    return outputs;
}

static const char *unless_same(const char *blender_name, const char *name) {
    return strcmp(blender_name, name) == 0 ? NULL : blender_name;
}

static const rig_bone *build_bones(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_bone *bones = ARENA_NEW(arena, rig_bone, rig->bone_count);
    const bool *needs_joint = find_needed_joints(program, arena);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        bones[i] = (rig_bone){
            .name = bone->name,
            .parent = bone->parent,
            .slides = program->bones[i].slides,
            .rest = rigid_of(&program->bones[i].rest),
            .length = (rig_real)rest_length(program, i),
            .ik_reach = (rig_real)program->bones[i].ik_reach,
            .blender_name = unless_same(bone->blender_name, bone->name),
            .is_object = bone->is_object,
            .needs_joint = needs_joint[i],
        };
    }
    return bones;
}

static const rig_socket *build_sockets(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_socket *sockets = ARENA_NEW(arena, rig_socket, rig->socket_count);
    for (size_t i = 0; i < rig->socket_count; i++) {
        const Socket *socket = &rig->sockets[i];
        sockets[i] = (rig_socket){socket->name, socket->bone, rigid_of(&program->socket_rests[i]),
                                  socket->is_rider, unless_same(socket->blender_name, socket->name)};
    }
    return sockets;
}

static const rig_pin *build_pins(const Program *program, Arena *arena) {
    rig_pin *pins = ARENA_NEW(arena, rig_pin, program->pin_count);
    for (size_t i = 0; i < program->pin_count; i++) {
        const Pin *pin = &program->pins[i];
        pins[i] = (rig_pin){pin->bone, pin->carrier, vector(pin->point), vector(pin->axis)};
    }
    return pins;
}

const rig_def *build_def(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_def *def = ARENA_NEW(arena, rig_def, 1);
    *def = (rig_def){
        .name = rig->asset,
        .controls = build_controls(rig, arena),
        .outputs = build_outputs(rig, arena),
        .output_count = (int)rig->output_count,
        .bones = build_bones(program, arena),
        .sockets = build_sockets(program, arena),
        .control_count = (int)rig->control_count,
        .bone_count = (int)rig->bone_count,
        .socket_count = (int)rig->socket_count,
        .pins = build_pins(program, arena),
        .pin_count = (int)program->pin_count,
        .sequences = build_sequences(rig, arena),
        .sequence_count = (int)rig->sequence_count,
    };
    return def;
}

static rig_real *copy_controls(rig_real *to, const Rig *rig, const double *controls) {
    for (size_t i = 0; i < rig->control_count; i++)
        to[i] = (rig_real)controls[i];
    return to;
}

static const rig_check *build_checks(const Rig *rig, Arena *arena) {
    rig_check *checks = ARENA_NEW(arena, rig_check, rig->check_count);
    for (size_t i = 0; i < rig->check_count; i++) {
        const OwnCheck *check = &rig->checks[i];
        checks[i] = (rig_check){
            .name = check->name,
            .controls = copy_controls(ARENA_NEW(arena, rig_real, rig->control_count), rig, check->controls),
            .bone = check->bone,
            .rest = vector(check->rest),
            .place = vector(check->place),
            .is_measured = {check->is_measured[0], check->is_measured[1], check->is_measured[2]},
            .tolerance = (rig_real)check->tolerance,
        };
    }
    return checks;
}

const rig_poses *build_poses(const Program *program, PoseList list, Arena *arena) {
    const Rig *rig = program->rig;
    rig_real *controls = ARENA_NEW(arena, rig_real, list.count * rig->control_count);
    for (size_t pose = 0; pose < list.count; pose++)
        copy_controls(controls + pose * rig->control_count, rig, list.at[pose].controls);
    rig_poses *poses = ARENA_NEW(arena, rig_poses, 1);
    *poses = (rig_poses){
        .rig = build_def(program, arena),
        .count = (int)list.count,
        .controls = controls,
        .checks = build_checks(rig, arena),
        .check_count = (int)rig->check_count,
        .rounding = (rig_real)rig->blender_rounding,
    };
    poses->expected = expected_numbers(program, list, &poses->floats_per_bone, arena);
    add_readings(poses, program, list, arena);
    add_samples(poses, rig, list.count < rig->pose_count, arena);
    return poses;
}
