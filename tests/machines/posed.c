#include "posed.h"

static int known(int index, const char *name) {
    if (index < 0) fail_msg("the rig has no \"%s\"", name);
    return index;
}

Posed at_rest(const rig_def *rig) {
    Posed posed = {.rig = rig};
    assert_true(rig->control_count <= MOST_CONTROLS && rig->bone_count <= MOST_BONES);
    rig_default_controls(rig, posed.controls);
    rig->evaluate(posed.controls, posed.deform);
    return posed;
}

Posed scattered(const rig_def *rig, unsigned seed) {
    Posed posed = at_rest(rig);
    uint64_t state = seed * UINT64_C(0x9E3779B97F4A7C15);
    for (int i = 0; i < rig->control_count; i++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        double share = 1.5 * ldexp((double)(state >> 11), -53) - 0.25;
        const rig_control *control = &rig->controls[i];
        posed.controls[i] = control->min + (rig_real)share * (control->max - control->min);
    }
    rig->evaluate(posed.controls, posed.deform);
    return posed;
}

void set_control(Posed *posed, const char *name, double value) {
    posed->controls[known(rig_find_control(posed->rig, name), name)] = (rig_real)value;
    posed->rig->evaluate(posed->controls, posed->deform);
}

double control_value(const Posed *posed, const char *name) {
    return posed->controls[known(rig_find_control(posed->rig, name), name)];
}

static Point rotate(rig_quat q, Point p) {
    double x = q.x, y = q.y, z = q.z, w = q.w;
    return (Point){
        (1 - 2 * (y * y + z * z)) * p.x + 2 * (x * y - w * z) * p.y + 2 * (x * z + w * y) * p.z,
        2 * (x * y + w * z) * p.x + (1 - 2 * (x * x + z * z)) * p.y + 2 * (y * z - w * x) * p.z,
        2 * (x * z - w * y) * p.x + 2 * (y * z + w * x) * p.y + (1 - 2 * (x * x + y * y)) * p.z,
    };
}

static Point transform(rig_rigid by, Point p) {
    Point turned = rotate(by.q, p);
    return (Point){turned.x + by.t.x, turned.y + by.t.y, turned.z + by.t.z};
}

static Point along_bone(const Posed *posed, const char *name, double share) {
    int index = known(rig_find_bone(posed->rig, name), name);
    const rig_bone *bone = &posed->rig->bones[index];
    return transform(posed->deform[index], transform(bone->rest, (Point){0, share * bone->length, 0}));
}

Point head_of(const Posed *posed, const char *bone) {
    return along_bone(posed, bone, 0);
}

Point tail_of(const Posed *posed, const char *bone) {
    return along_bone(posed, bone, 1);
}

Point socket_of(const Posed *posed, const char *socket) {
    const rig_socket *found = &posed->rig->sockets[known(rig_find_socket(posed->rig, socket), socket)];
    return transform(posed->deform[found->bone], transform(found->rest, (Point){0, 0, 0}));
}

Point turned_by(const Posed *posed, const char *bone, Point rest_direction) {
    return rotate(posed->deform[known(rig_find_bone(posed->rig, bone), bone)].q, rest_direction);
}

double pitch_deg(const Posed *posed, const char *bone) {
    Point up = turned_by(posed, bone, (Point){0, 0, 1});
    return atan2(up.x, up.z) * 180 / M_PI;
}

double yaw_deg(const Posed *posed, const char *bone) {
    Point left = turned_by(posed, bone, (Point){0, 1, 0});
    return atan2(-left.x, left.y) * 180 / M_PI;
}

double distance(Point a, Point b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

void check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                int line) {
    if (fabs(actual - expected) <= tolerance) return;
    fail_msg("%s:%d: %s is %.9g, not within %g of %.9g", file, line, text, actual, tolerance, expected);
}

double turn_centre_y(const Posed *vehicle, const char *wheel) {
    Point hub = head_of(vehicle, wheel), axle = turned_by(vehicle, wheel, (Point){0, 1, 0});
    return hub.y + axle.y * (head_of(vehicle, "wheel_RL").x - hub.x) / axle.x;
}
