#include <math.h>
#include <stdint.h>
#include <string.h>

#include "map/reader.h"
#include "support/rigid.h"

enum { RIGID_NUMBERS = 7, MATRIX_NUMBERS = 12 };
enum { NUMBERS_AN_OUTPUT = 6 }; // with its row in the self-test's table

// A renamed bone or control spoils every pose in the same way, so each name is reported once.
typedef struct {
    Reader *reader;
    NameTable unknown_names;
    bool *reported_missing; // for each bone
} PoseReader;

static int find_once(PoseReader *poses, Node node, const char *noun, const char *name,
                     const NameTable *known) {
    int number = names_find(known, name);
    if (number >= 0 || node.diag->error_count > DIAG_MAX_SHOWN) return number;
    if (names_find(&poses->unknown_names, name) < 0) {
        node_unknown(node, noun, name, known);
        names_add(&poses->unknown_names, node.arena, arena_copy(node.arena, name, strlen(name)));
    }
    return number;
}

static void read_named_numbers(PoseReader *poses, Node node, const char *noun, const NameTable *known,
                               double *values) {
    if (!node_is_object(node)) return;
    for (void *entry = json_object_iter(node.json); entry; entry = json_object_iter_next(node.json, entry)) {
        const char *name = json_object_iter_key(entry);
        int index = find_once(poses, node, noun, name, known);
        if (index >= 0) values[index] = node_number(node_member(&node, name), 0);
    }
}

static const double *read_pose_controls(PoseReader *poses, Node node) {
    const Rig *rig = poses->reader->rig;
    double *values = ARENA_NEW(node.arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        values[i] = rig->controls[i].default_value;
    read_named_numbers(poses, node, "control", &poses->reader->controls, values);
    return values;
}

static const double *read_pose_outputs(PoseReader *poses, Node node) {
    const Rig *rig = poses->reader->rig;
    double *values = ARENA_NEW(node.arena, double, rig->output_count);
    for (size_t i = 0; i < rig->output_count; i++)
        values[i] = NAN;
    read_named_numbers(poses, node, "output", &poses->reader->outputs, values);
    return values;
}

static void read_deformation(Node node, double *matrix) {
    size_t size = json_array_size(node.json);
    if (size == MATRIX_NUMBERS) {
        node_numbers(node, matrix, MATRIX_NUMBERS);
    } else if (size == RIGID_NUMBERS) {
        double rigid[RIGID_NUMBERS] = {0, 0, 0, 1};
        node_numbers(node, rigid, RIGID_NUMBERS);
        if (!rigid_to_matrix(rigid, matrix)) node_error(node, "the quaternion is zero");
    } else if (json_is_array(node.json)) {
        node_error(node, "expected a list of 7 or 12 numbers, found %zu", size);
    } else {
        node_wrong_type(node, "a list of 7 or 12 numbers");
    }
}

static const double *read_pose_bones(PoseReader *poses, Node node) {
    const Rig *rig = poses->reader->rig;
    if (!node_is_object(node) || !rig->bone_count) return NULL;
    double *deforms = ARENA_NEW(node.arena, double, rig->bone_count *MATRIX_NUMBERS);
    size_t found = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        Node deformation = node_member(&node, rig->bones[i].name);
        if (deformation.json) {
            read_deformation(deformation, deforms + i * MATRIX_NUMBERS);
            found++;
        } else if (!poses->reported_missing[i] && *rig->bones[i].name) {
            node_error(node, "the pose lacks bone \"%s\"; %s", rig->bones[i].name,
                       rig->is_exported ? "export the map again" : "a test pose gives every bone");
            poses->reported_missing[i] = true;
        }
    }
    if (found == json_object_size(node.json)) return deforms;
    for (void *entry = json_object_iter(node.json); entry; entry = json_object_iter_next(node.json, entry))
        find_once(poses, node, "bone", json_object_iter_key(entry), &poses->reader->bones);
    return deforms;
}

static TestPose read_pose(PoseReader *poses, Node node) {
    TestPose pose = {0};
    Object object;
    if (!object_open(&object, node)) return pose;
    pose.controls = read_pose_controls(poses, object_optional(&object, "controls"));
    pose.deforms = read_pose_bones(poses, object_required(&object, "bones"));
    pose.outputs = read_pose_outputs(poses, object_optional(&object, "outputs"));
    object_close(&object);
    return pose;
}

TestPose *read_poses(Reader *reader, Node list, size_t *read_count) {
    const Rig *rig = reader->rig;
    PoseReader poses = {.reader = reader,
                        .reported_missing = ARENA_NEW(reader->arena, bool, rig->bone_count)};
    size_t numbers_in_pose = (rig->bone_count ? rig->bone_count : 1) * MATRIX_NUMBERS + rig->control_count +
                             NUMBERS_AN_OUTPUT * rig->output_count;
    size_t most = MAP_MAX_POSE_NUMBERS / numbers_in_pose, count = node_list_size(list, SIZE_MAX);
    if (count > most) {
        node_error(list, "too many poses; the limit for a rig of this size is %zu", most);
        return NULL;
    }
    TestPose *all = ARENA_NEW(reader->arena, TestPose, count);
    for (*read_count = 0; *read_count < count && list.diag->error_count <= DIAG_MAX_SHOWN; ++*read_count)
        all[*read_count] = read_pose(&poses, node_item(&list, *read_count));
    return all;
}
