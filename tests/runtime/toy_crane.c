#include "toy_crane.h"

#include <string.h>

#include "rigc_curve.h"

_Thread_local int toy_evaluations;

static void pose_matrices(const rig_real *controls, double stretch, rig_real *matrices) {
    double c = cos(controls[LIFT] * M_PI / 180), s = sin(controls[LIFT] * M_PI / 180);
    double base[] = {1, 0, 0, controls[TRAVEL], 0, 1, 0, 0, 0, 0, 1, 0};
    for (int bone = 0; bone < TOY_BONES; bone++) {
        double out = bone >= RAM ? controls[REACH] * stretch : 0;
        double arm[] = {c * stretch,    0, -s, controls[TRAVEL] + s + c * out, 0, 1, 0, 0, s * stretch, 0, c,
                        1 - c + s * out};
        for (int i = 0; i < RIG_MATRIX_SIZE; i++)
            *matrices++ = (rig_real)(bone == BASE ? base[i] : arm[i]);
    }
}

static const rig_bone bones[] = {
    {"base", -1, true, {{0, 0, 0, 1}, {0, 0, 0}}, 1, 0, NULL, false, true},
    {"arm.L", BASE, false, {{0, 0, -HALF_ROOT_2, HALF_ROOT_2}, {0, 0, 1}}, 2, 0, NULL, false, true},
    {"Ram tip", ARM, true, {{0, 0, -HALF_ROOT_2, HALF_ROOT_2}, {2, 0, 1}}, 1, 0, NULL, false, true},
    {"hook", RAM, false, {{1, 0, 0, 0}, {3, 0, 1}}, RIG_R(0.5), 0, NULL, false, true},
};

static void pose_rigids(const rig_real *controls, double stretch, rig_rigid *deform) {
    rig_real matrices[TOY_BONES][RIG_MATRIX_SIZE];
    pose_matrices(controls, stretch, &matrices[0][0]);
    for (int bone = 0; bone < TOY_BONES; bone++) {
        const rig_real *m = matrices[bone];
        double half = bone == BASE ? 0 : controls[LIFT] * M_PI / 360;
        rig_quat q = {0, (rig_real)-sin(half), 0, (rig_real)cos(half)};
        rig_vec3 rest = bones[bone].rest.t;
        rig_vec3 head = {m[0] * rest.x + m[2] * rest.z + m[3], 0, m[8] * rest.x + m[10] * rest.z + m[11]};
        deform[bone] = rig_rigid_make(q, rig_vec3_sub(head, rig_quat_rotate(q, rest)));
    }
    toy_evaluations++;
}

static void evaluate(const rig_real *controls, rig_rigid *deform) {
    pose_rigids(controls, 1, deform);
}

static void evaluate_stretched(const rig_real *controls, rig_rigid *deform) {
    pose_rigids(controls, controls[STRETCH], deform);
}

static void evaluate_stretched_matrices(const rig_real *controls, rig_real *matrices) {
    pose_matrices(controls, controls[STRETCH], matrices);
}

static const rig_control controls[] = {
    {"travel_m", "m", 0, 9, 0}, {"lift_deg", "deg", 0, 90, 0}, {"reach_m", "m", 0, 1, 0},
    {"stretch", "1", 0, 2, 1},  {"gear", "1", 0, 4, 0},        {"bucket", "1", 0, 1, 0},
    {"forks", "1", 0, 1, 0},    {"grab", "1", 0, 1, 0},        {"tracks", "1", 0, 1, 0},
    {"wheels", "1", 0, 1, 0},
};

static const rig_socket sockets[] = {{"tip", HOOK, {{0, 0, 0, 1}, {4, 0, 1}}, false, NULL}};

static const rig_pin pins[] = {{HOOK, RAM, {3, 0, 1}, {0, 0, 0}}, {ARM, HOOK, {4, 0, 1}, {1, 0, 0}}};

static const char *const slots[] = {"Steel grey — worn", "Paint"};
static const char *const red[] = {"Steel", "Red"}, *const blue[] = {"Rust", "Blue"},
                         *const bare[] = {"Steel", NULL};
static const rig_variant variants[] = {{"red", red}, {"blue", blue}, {"bare", bare}};

#define RAMP(x0, y0, x1, y1)                                                                                 \
    { 2, 0, 0, 0, 0, 0, 0, 0, x0, y0, RIG_SHAPE_LINEAR, 0, 0, 0, 0, x1, y1, 0, 0, 0, 0, 0 }
static const rig_real lifting[] = RAMP(1, 0, 21, 80), shifting[] = RAMP(1, 0, 21, 4);
static const rig_real lowering[] = RAMP(0, 40, 10, 20), stretching[] = RAMP(0, 2, 10, 3);
static const rig_track raise_tracks[] = {{.control = LIFT, .curve = lifting},
                                         {.control = GEAR, .curve = shifting, .rounding = RIG_ROUND_NEAREST}};
static const rig_track lower_tracks[] = {{.control = LIFT, .curve = lowering},
                                         {.control = STRETCH, .curve = stretching}};
static const rig_sequence sequences[] = {{"raise", 2, 10, 1, raise_tracks, 2},
                                         {"lower", 1, 10, 0, lower_tracks, 2},
                                         {"still", 0, 10, 5, lower_tracks, 2}};

static const rig_part parts[] = {
    {"bucket", 0, -1, BUCKET, 0}, {"forks", 0, -1, FORKS, 1},   {"pallet", 0, 1, -1, 2},
    {"grab", 0, -1, GRAB, 3},     {"tracks", 1, -1, TRACKS, 4}, {"wheels", 1, -1, WHEELS, 5},
};

const rig_def toy_crane = {
    .name = "toy crane",
    .evaluate = evaluate,
    .controls = controls,
    .control_count = TOY_CONTROLS,
    .bones = bones,
    .bone_count = TOY_BONES,
    .sockets = sockets,
    .socket_count = 1,
    .pins = pins,
    .pin_count = 2,
    .slots = slots,
    .slot_count = 2,
    .variants = variants,
    .variant_count = 3,
    .default_variant = 1,
    .sequences = sequences,
    .sequence_count = 3,
    .parts = parts,
    .part_count = TOY_PARTS,
    .fade_time = RIG_R(0.5),
};

rig_def stretching_crane(void) {
    rig_def rig = toy_crane;
    rig.evaluate = evaluate_stretched;
    rig.evaluate_scaled = evaluate_stretched_matrices;
    return rig;
}

rig_instance *toy_posed(Toy *toy, const rig_def *rig, rig_real travel, rig_real lift_deg, rig_real reach) {
    assert_true(rig_instance_init(&toy->instance, rig, NULL, toy->storage, TOY_STORAGE));
    memcpy(toy->instance.controls, (rig_real[]){travel, lift_deg, reach}, 3 * sizeof(rig_real));
    rig_instance_update(&toy->instance);
    return &toy->instance;
}

bool is_near(double actual, double expected) {
    if (fabs(actual - expected) <= 1e-5 * fmax(fabs(expected), 1)) return true;
    print_error("%.9g is not %.9g\n", actual, expected);
    return false;
}

bool is_point(rig_vec3 point, double x, double y, double z) {
    double size = fmax(sqrt(x * x + y * y + z * z), 1);
    return is_near(point.x / size, x / size) && is_near(point.y / size, y / size) &&
           is_near(point.z / size, z / size);
}

bool is_turn(rig_quat q, double x, double y, double z, double w) {
    double sign = q.x * x + q.y * y + q.z * z + q.w * w < 0 ? -1 : 1;
    return is_near(sign * q.x, x) && is_near(sign * q.y, y) && is_near(sign * q.z, z) &&
           is_near(sign * q.w, w);
}
