#include "baseline.h"

#include <string.h>

#include "baseline_driver.h"

// A channel that can differ from 0, as a slide along or a turn about an axis in rig space at rest.
typedef struct {
    Point axis;
    Driver driver;
} Motion;

// Seats a bone's head on a point, or aims its axis at it.
typedef struct {
    int carrier;
    Point point, axis; // both as they stand at rest
    bool aims;
} Pin;

typedef struct {
    int bone, parent;
    Point head;
    Motion *slides, *turns; // the turns in the order that they apply
    Pin *pins;
    size_t slide_count, turn_count, pin_count;
} Joint;

struct Baseline {
    Joint *joints; // each after all that it reads
    size_t joint_count;
};

static Rotation turn_of(const Motion *turn, const double *controls) {
    double half = driver_run(&turn->driver, controls) / 2;
    return (Rotation){point_scale(sin(half), turn->axis), cos(half)};
}

// The shortest turn from a unit vector to a direction.
static Rotation swing(Point from, Point to) {
    Rotation turn = {point_cross(from, to), point_length(to) + point_dot(from, to)};
    return turn.w > 0 ? rotation_unit(turn) : (Rotation){.w = 1};
}

// The bone's rotation and its head are kept apart until the end, so that each step changes just one of them.
static Rigid pose_joint(const Joint *joint, const Rigid *deform, const double *controls) {
    Rigid parent = joint->parent == NO_INDEX ? (Rigid){.q.w = 1} : deform[joint->parent];
    if (!joint->slide_count && !joint->turn_count && !joint->pin_count) return parent;

    Rotation q = parent.q;
    for (size_t i = joint->turn_count; i-- > 0;)
        q = rotation_mul(q, turn_of(&joint->turns[i], controls));
    Point head = joint->head;
    for (const Motion *slide = joint->slides; slide < joint->slides + joint->slide_count; slide++)
        head = point_add(head, point_scale(driver_run(&slide->driver, controls), slide->axis));
    if (!joint->pin_count || joint->pins[0].aims) head = rigid_apply(parent, head);

    for (const Pin *pin = joint->pins; pin < joint->pins + joint->pin_count; pin++) {
        Point target = rigid_apply(deform[pin->carrier], pin->point);
        if (pin->aims)
            q = rotation_mul(swing(rotation_apply(q, pin->axis), point_sub(target, head)), q);
        else
            head = target;
    }
    return (Rigid){q, point_sub(head, rotation_apply(q, joint->head))};
}

void baseline_evaluate(const Baseline *baseline, const double *controls, Rigid *deform) {
    for (const Joint *joint = baseline->joints; joint < baseline->joints + baseline->joint_count; joint++)
        deform[joint->bone] = pose_joint(joint, deform, controls);
}

static bool is_number(const Value *value, double number) {
    return value->kind == VALUE_NUMBER && value->number == number;
}

static bool add_motion(Motion **motions, size_t *count, const Bone *bone, Channel channel, int axis,
                       Arena *arena) {
    const Value *value = bone->channels[channel][axis];
    if (is_number(value, 0)) return true;
    Motion motion = {.axis = point_of(bone->rest.axis[axis])};
    motion.axis = point_scale(1 / point_length(motion.axis), motion.axis);
    if (!driver_compile(&motion.driver, value, arena)) return false;
    ARENA_PUSH(arena, *motions, *count, motion);
    return true;
}

static bool read_channels(Joint *joint, const Bone *bone, Arena *arena) {
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "XYZ"};
    if (bone->is_object || bone->rotation_mode > ROTATION_QUATERNION) return false;
    for (int i = 0; i < 3; i++)
        if (!is_number(bone->channels[CHANNEL_SCALE][i], 1) ||
            !is_number(bone->channels[CHANNEL_ROTATION_QUATERNION][i + 1], 0))
            return false;

    for (int i = 0; i < 3; i++) {
        int axis = orders[bone->rotation_mode][i] - 'X';
        if (!add_motion(&joint->turns, &joint->turn_count, bone, CHANNEL_ROTATION_EULER, axis, arena))
            return false;
        if (!bone->connected &&
            !add_motion(&joint->slides, &joint->slide_count, bone, CHANNEL_LOCATION, i, arena))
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
    Joint joint = {.bone = index, .parent = bone->parent, .head = point_of(bone->rest.origin)};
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
