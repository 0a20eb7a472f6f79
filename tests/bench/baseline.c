#include "baseline.h"

#include <string.h>

#include "baseline_driver.h"

enum { LOCATION = 0, EULER = 3, CHANNELS = 6 };

typedef struct {
    int channel;
    Driver driver;
} DrivenChannel;

// Seats a bone's head on a point, or aims its axis at it.
typedef struct {
    int carrier;
    Point point, axis; // both as they stand at rest
    bool aims;
} Pin;

typedef struct {
    int bone, parent;
    Rigid rest, rest_inverse;
    double channels[CHANNELS];
    const char *euler_order;
    DrivenChannel *driven;
    Pin *pins;
    size_t driven_count, pin_count;
} Joint;

struct Baseline {
    Joint *joints; // each after all that it reads
    size_t joint_count;
};

static Rotation rotation_of_euler(const double *angles, const char *order) {
    static const Point axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Rotation result = {.w = 1};
    for (int i = 0; i < 3; i++) {
        int axis = order[i] - 'X';
        double half = angles[axis] / 2;
        if (half != 0)
            result = rotation_mul((Rotation){point_scale(sin(half), axes[axis]), cos(half)}, result);
    }
    return result;
}

// The shortest turn from a unit vector to a direction.
static Rotation swing(Point from, Point to) {
    Rotation turn = {point_cross(from, to), point_length(to) + point_dot(from, to)};
    return turn.w > 0 ? rotation_unit(turn) : (Rotation){.w = 1};
}

static Rigid apply_pin(Rigid deform, Point rest_head, const Pin *pin, Point target) {
    Point head = target;
    if (pin->aims) {
        head = rigid_apply(deform, rest_head);
        deform.q =
            rotation_mul(swing(rotation_apply(deform.q, pin->axis), point_sub(target, head)), deform.q);
    }
    deform.t = point_sub(head, rotation_apply(deform.q, rest_head));
    return deform;
}

void baseline_evaluate(const Baseline *baseline, const double *controls, Rigid *deform) {
    for (const Joint *joint = baseline->joints; joint < baseline->joints + baseline->joint_count; joint++) {
        double channels[CHANNELS];
        memcpy(channels, joint->channels, sizeof channels);
        for (size_t i = 0; i < joint->driven_count; i++)
            channels[joint->driven[i].channel] = driver_run(&joint->driven[i].driver, controls);

        // parent * rest * channel * inverse of rest
        Rigid moved = {rotation_of_euler(channels + EULER, joint->euler_order),
                       point_of(channels + LOCATION)};
        Rigid result = rigid_mul(rigid_mul(joint->rest, moved), joint->rest_inverse);
        if (joint->parent != NO_INDEX) result = rigid_mul(deform[joint->parent], result);

        for (const Pin *pin = joint->pins; pin < joint->pins + joint->pin_count; pin++)
            result = apply_pin(result, joint->rest.t, pin, rigid_apply(deform[pin->carrier], pin->point));
        deform[joint->bone] = result;
    }
}

static bool is_number(const Value *value, double number) {
    return value->kind == VALUE_NUMBER && value->number == number;
}

static bool read_channels(Joint *joint, const Bone *bone, Arena *arena) {
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "XYZ"};
    if (bone->is_object || bone->rotation_mode > ROTATION_QUATERNION) return false;
    joint->euler_order = orders[bone->rotation_mode];
    for (int i = 0; i < 3; i++)
        if (!is_number(bone->channels[CHANNEL_SCALE][i], 1) ||
            !is_number(bone->channels[CHANNEL_ROTATION_QUATERNION][i + 1], 0))
            return false;

    for (int i = bone->connected ? EULER : LOCATION; i < CHANNELS; i++) {
        const Value *value = bone->channels[i < EULER ? CHANNEL_LOCATION : CHANNEL_ROTATION_EULER][i % 3];
        DrivenChannel driven = {.channel = i};
        if (value->kind == VALUE_NUMBER)
            joint->channels[i] = value->number;
        else if (driver_compile(&driven.driver, value, arena))
            ARENA_PUSH(arena, joint->driven, joint->driven_count, driven);
        else
            return false;
    }
    return true;
}

// The rest frame's axis that a Damped Track names, as in TRACK_NEGATIVE_Y.
static Point track_axis(const Bone *bone, const Constraint *constraint) {
    const SettingSpec *settings = constraint->spec->settings;
    size_t i = 0;
    while (strcmp(settings[i].name, "track_axis") != 0)
        i++;
    const char *name = settings[i].choices[constraint->settings[i].choice];
    Point axis = point_of(bone->rest.axis[name[strlen(name) - 1] - 'X']);
    return point_scale((strstr(name, "NEGATIVE") ? -1 : 1) / point_length(axis), axis);
}

// Other options are not read: a rig that uses them fails the check against Blender's poses.
static bool read_pin(Pin *pin, const Rig *rig, const Bone *bone, const Constraint *constraint) {
    const Target *target = constraint->target;
    pin->aims = strcmp(constraint->spec->type, "DAMPED_TRACK") == 0;
    if (!pin->aims && strcmp(constraint->spec->type, "COPY_LOCATION") != 0) return false;
    if (target->bone == NO_INDEX || !is_number(constraint->influence, 1)) return false;

    const Bone *carrier = &rig->bones[target->bone];
    double along = target->head_tail ? target->head_tail->number * carrier->length : 0;
    pin->carrier = target->bone;
    pin->point = point_add(point_of(target->rest ? target->rest->origin : carrier->rest.origin),
                           point_scale(along, point_of(carrier->rest.axis[1])));
    if (pin->aims) pin->axis = track_axis(bone, constraint);
    return true;
}

typedef enum { UNSEEN, OPEN, ADDED } Visit;

static bool add_joint(Baseline *baseline, const Rig *rig, int index, Visit *visits, Arena *arena) {
    if (index == NO_INDEX) return true;
    if (visits[index] != UNSEEN) return visits[index] == ADDED;
    visits[index] = OPEN;

    const Bone *bone = &rig->bones[index];
    Joint joint = {.bone = index, .parent = bone->parent, .rest = rigid_of_frame(&bone->rest)};
    joint.rest_inverse = rigid_inverse(joint.rest);
    if (!read_channels(&joint, bone, arena) || !add_joint(baseline, rig, bone->parent, visits, arena))
        return false;
    for (size_t i = 0; i < bone->constraint_count; i++) {
        Pin pin = {0};
        if (!read_pin(&pin, rig, bone, &bone->constraints[i]) ||
            !add_joint(baseline, rig, pin.carrier, visits, arena))
            return false;
        ARENA_PUSH(arena, joint.pins, joint.pin_count, pin);
    }
    ARENA_PUSH(arena, baseline->joints, baseline->joint_count, joint);
    visits[index] = ADDED;
    return true;
}

Baseline *baseline_new(const Rig *rig, Arena *arena) {
    Baseline *baseline = ARENA_NEW(arena, Baseline, 1);
    Visit *visits = ARENA_NEW(arena, Visit, rig->bone_count);
    for (size_t i = 0; i < rig->bone_count; i++)
        if (!add_joint(baseline, rig, (int)i, visits, arena)) return NULL;
    return baseline;
}
