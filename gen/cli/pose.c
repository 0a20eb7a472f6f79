#include "cli/pose.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#include "cli/compilation.h"
#include "support/rigid.h"
#include "support/utf8.h"

// In rig space. `rigid` and `matrix` are the deformation, as the generated C gives it.
typedef struct {
    double rigid[RIGID_SIZE], matrix[MATRIX_SIZE];
    double head[3], tail[3];
} BonePose;

PoseNumbers pose_new(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    PoseNumbers pose = {.program = program,
                        .rows = ARENA_NEW(arena, PoseRow, rig->bone_count + rig->socket_count),
                        .controls = default_controls(rig, arena),
                        .values = ARENA_NEW(arena, double, ir_size(program->ir))};
    for (size_t i = 0; i < rig->bone_count; i++)
        pose.rows[pose.row_count++] =
            (PoseRow){rig->bones[i].name, i, &rig->bones[i].rest, rig->bones[i].length};
    for (size_t i = 0; i < rig->socket_count; i++) {
        const Socket *socket = &rig->sockets[i];
        if (socket->is_rider)
            pose.rows[pose.row_count++] = (PoseRow){socket->name, (size_t)socket->bone, &socket->rest, 0};
    }
    return pose;
}

void pose_evaluate(PoseNumbers *pose) {
    ir_evaluate(pose->program->ir, pose->controls, pose->values);
}

static void move_point(const double *matrix, const double *point, double *moved) {
    for (size_t i = 0; i < 3; i++, matrix += 4)
        moved[i] = matrix[0] * point[0] + matrix[1] * point[1] + matrix[2] * point[2] + matrix[3] + 0.0;
}

static BonePose bone_pose(const PoseNumbers *pose, size_t index) {
    const Program *program = pose->program;
    const PoseRow *row = &pose->rows[index];
    BonePose posed = {0};
    for (size_t i = 0; i < RIGID_SIZE; i++)
        posed.rigid[i] = pose->values[program->rigids[row->bone * RIGID_SIZE + i]] + 0.0;
    rigid_to_matrix(posed.rigid, posed.matrix);
    for (size_t i = 0; i < MATRIX_SIZE && program->matrices; i++)
        posed.matrix[i] = pose->values[program->matrices[row->bone * MATRIX_SIZE + i]];

    double tail[3];
    for (size_t i = 0; i < 3; i++)
        tail[i] = row->rest->origin[i] + row->length * row->rest->axis[1][i];
    move_point(posed.matrix, row->rest->origin, posed.head);
    move_point(posed.matrix, tail, posed.tail);
    return posed;
}

static void print_fixed(const double *numbers, size_t count) {
    putchar(' ');
    for (size_t i = 0; i < count; i++)
        printf(" %9.6f", fabs(numbers[i]) < 5e-7 ? 0 : numbers[i]);
}

static double output_value(const PoseNumbers *pose, size_t output) {
    return pose->values[pose->program->outputs[output]] + 0.0;
}

static void print_outputs(const PoseNumbers *pose, Arena *arena) {
    const Rig *rig = pose->program->rig;
    for (size_t i = 0; i < rig->output_count; i++) {
        const Output *output = &rig->outputs[i];
        bool has_unit = strcmp(output->unit, "1") != 0;
        printf("%s%s = %.9g%s%s\n", i ? "" : "\n", utf8_printable(arena, output->name), output_value(pose, i),
               has_unit ? " " : "", has_unit ? output->unit : "");
    }
}

void pose_print_table(const PoseNumbers *pose, Arena *arena) {
    const char **names = ARENA_NEW(arena, const char *, pose->row_count);
    size_t width = strlen("bone");
    for (size_t i = 0; i < pose->row_count; i++) {
        names[i] = utf8_printable(arena, pose->rows[i].name);
        size_t length = utf8_count(names[i], strlen(names[i]));
        if (length > width) width = length;
    }
    printf("%-*s   %-30s %-30s %s\n", (int)width, "bone", "head x y z (m)", "tail x y z (m)",
           "turn from rest (quaternion x y z w)");
    for (size_t i = 0; i < pose->row_count; i++) {
        BonePose posed = bone_pose(pose, i);
        printf("%s%*s", names[i], (int)(width - utf8_count(names[i], strlen(names[i]))), "");
        print_fixed(posed.head, 3);
        print_fixed(posed.tail, 3);
        print_fixed(posed.rigid, 4);
        putchar('\n');
    }
    print_outputs(pose, arena);
}

static json_t *json_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, isfinite(numbers[i]) ? json_real(numbers[i] + 0.0) : json_null());
    return list;
}

static json_t *bone_json(const PoseNumbers *pose, size_t index) {
    BonePose posed = bone_pose(pose, index);
    return json_pack("{sososososo}", "head", json_numbers(posed.head, 3), "tail", json_numbers(posed.tail, 3),
                     "q", json_numbers(posed.rigid, 4), "t", json_numbers(posed.rigid + 4, 3), "matrix",
                     json_numbers(posed.matrix, MATRIX_SIZE));
}

static json_t *socket_json(const PoseNumbers *pose, const Socket *socket) {
    double origin[3];
    BonePose carrier = bone_pose(pose, (size_t)socket->bone);
    move_point(carrier.matrix, socket->rest.origin, origin);
    return json_pack("{ssso}", "bone", pose->program->rig->bones[socket->bone].name, "origin",
                     json_numbers(origin, 3));
}

void pose_print_json(const PoseNumbers *pose, Arena *arena) {
    const Rig *rig = pose->program->rig;
    json_t *controls = json_object();
    for (size_t i = 0; i < rig->control_count; i++)
        json_object_set_new(controls, rig->controls[i].name, json_real(pose->controls[i]));
    json_t *bones = json_object();
    for (size_t i = 0; i < pose->row_count; i++)
        json_object_set_new(bones, pose->rows[i].name, bone_json(pose, i));
    json_t *sockets = json_object();
    for (size_t i = 0; i < rig->socket_count; i++)
        json_object_set_new(sockets, rig->sockets[i].name, socket_json(pose, &rig->sockets[i]));
    json_t *outputs = json_object();
    for (size_t i = 0; i < rig->output_count; i++)
        json_object_set_new(outputs, rig->outputs[i].name, json_real(output_value(pose, i)));

    // an asset named after its file may not be UTF-8
    json_t *asset = json_string(rig->asset);
    json_t *all =
        json_pack("{sososososo}", "asset", asset ? asset : json_string(utf8_printable(arena, rig->asset)),
                  "controls", controls, "bones", bones, "sockets", sockets, "outputs", outputs);
    json_dumpf(all, stdout, JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(all);
}

// A spreadsheet takes a cell that starts with one of = + - @ for a formula, unless an apostrophe comes first.
// Some split at semicolons too, so those get the same care.
static void print_csv_name(const char *name, const char *suffix, Arena *arena) {
    name = utf8_printable(arena, name);
    bool quoted = strpbrk(name, "\",; ") != NULL;
    if (quoted) putchar('"');
    for (const char *at = name; *at; at++) {
        bool starts_cell = at == name || at[-1] == ';';
        char first = at[strspn(at, " \"")];
        if (starts_cell && first && strchr("=+-@", first)) putchar('\'');
        if (*at == '"') putchar('"');
        putchar(*at);
    }
    printf("%s%s", suffix, quoted ? "\"" : "");
}

void pose_print_csv_header(const PoseNumbers *pose, size_t control, Arena *arena) {
    static const char *const columns[] = {".head_x", ".head_y", ".head_z", ".tail_x", ".tail_y",
                                          ".tail_z", ".q_x",    ".q_y",    ".q_z",    ".q_w"};
    const Rig *rig = pose->program->rig;
    print_csv_name(rig->controls[control].name, "", arena);
    for (size_t i = 0; i < pose->row_count * COUNT_OF(columns); i++) {
        putchar(',');
        print_csv_name(pose->rows[i / COUNT_OF(columns)].name, columns[i % COUNT_OF(columns)], arena);
    }
    for (size_t i = 0; i < rig->output_count; i++) {
        putchar(',');
        print_csv_name(rig->outputs[i].name, "", arena);
    }
    putchar('\n');
}

static void print_csv_numbers(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        printf(",%.12g", numbers[i]);
}

void pose_print_csv_row(const PoseNumbers *pose, size_t control) {
    printf("%.15g", pose->controls[control]);
    for (size_t i = 0; i < pose->row_count; i++) {
        BonePose posed = bone_pose(pose, i);
        print_csv_numbers(posed.head, 3);
        print_csv_numbers(posed.tail, 3);
        print_csv_numbers(posed.rigid, 4);
    }
    for (size_t i = 0; i < pose->program->rig->output_count; i++)
        print_csv_numbers(&(double){output_value(pose, i)}, 1);
    putchar('\n');
}
