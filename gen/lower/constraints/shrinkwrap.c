// Shrinkwrap's Project mode. The mesh is the program's own, so controls say where the ray meets it.
#include "lower/constraints/aiming.h"
#include "lower/constraints/constraint.h"

enum {
    HEIGHT,
    HEIGHT_AXIS,
    NORMAL_X,
    PROJECT_AXIS = NORMAL_X + 3,
    PROJECT_AXIS_SPACE,
    REACH,
    USE_PROJECT_OPPOSITE,
    WRAP_MODE,
    DISTANCE,
    USE_TRACK_NORMAL,
    TRACK_AXIS
};
enum { IN_WORLD, IN_CUSTOM, IN_POSE, IN_LOCAL_WITH_PARENT, IN_LOCAL };
enum { ON_SURFACE, INSIDE, OUTSIDE, OUTSIDE_SURFACE, ABOVE_SURFACE };

static const char *const axes[] = {"X", "Y", "Z", NULL};
static const char *const directions[] = {"POS_X", "POS_Y", "POS_Z", "NEG_X", "NEG_Y", "NEG_Z", NULL};
static const char *const spaces[] = {"WORLD", "CUSTOM", "POSE", "LOCAL_WITH_PARENT", "LOCAL", NULL};
static const char *const modes[] = {"ON_SURFACE",      "INSIDE",        "OUTSIDE",
                                    "OUTSIDE_SURFACE", "ABOVE_SURFACE", NULL};
static const SettingSpec settings[] = {
    {"height", SETTING_VALUE, 0, NULL},
    {"height_axis", SETTING_CHOICE, 2, axes},
    PER_AXIS("normal_", "", SETTING_VALUE, 0),
    {"project_axis", SETTING_CHOICE, 2, directions},
    {"project_axis_space", SETTING_CHOICE, IN_LOCAL, spaces},
    {"reach", SETTING_VALUE, 0, NULL},
    {"use_project_opposite", SETTING_FLAG, 0, NULL},
    {"wrap_mode", SETTING_CHOICE, ON_SURFACE, modes},
    {"distance", SETTING_VALUE, 0, NULL},
    {"use_track_normal", SETTING_FLAG, 0, NULL},
    {"track_axis", SETTING_CHOICE, 0, TRACK_AXES},
};

static const double ENDLESS =
    1e8;                          // metres: the reach of a ray without a limit, which RIG_NO_GROUND is beyond
static const double SLACK = 1e-5; // metres: a hit at either end of the ray counts, however it is rounded

// The owner's local space, as the projection's space sees it.
static Transform local_space_in(const Solve *solve, int space) {
    Lowering *lowering = solve->lowering;
    Ir *ir = solve->ir;
    Pose seen_from = world_frame(lowering);
    if ((space == IN_POSE || space == IN_LOCAL_WITH_PARENT) && !lowering->rig->bones[solve->bone].is_object) {
        seen_from = armature_frame(lowering, solve->bone);
        if (space == IN_LOCAL_WITH_PARENT)
            seen_from = pose_mul(ir, seen_from, rest_in_armature(lowering, solve->bone));
    }
    SpaceFrame frame = plain_space(seen_from);
    return space_enter(ir, &frame, local_space(lowering, solve->bone).frame);
}

// One of the owner's own units along the ray, in the world. Blender takes the axis into the owner's local
// space but then reads it in the owner's frame, so the ray turns as the owner does on its parent.
static Vec3 ray_step(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Vec3 axis = MAT3_IDENTITY.axis[set[PROJECT_AXIS].choice % 3];
    if (set[PROJECT_AXIS].choice >= 3) axis = vec_neg(ir, axis);
    if (set[PROJECT_AXIS_SPACE].choice != IN_LOCAL) {
        Transform back = transform_inverse(ir, local_space_in(solve, set[PROJECT_AXIS_SPACE].choice));
        axis = vec_unit(ir, transform_vector(ir, back, axis), axis);
    }
    return transform_vector(ir, owner, axis);
}

static bool reads_normal(const Setting *set) {
    return set[USE_TRACK_NORMAL].flag || set[WRAP_MODE].choice == ABOVE_SURFACE;
}

static int control_of(const Solve *solve, int setting) {
    const Value *value = solve->constraint->settings[setting].value;
    if (value->kind == VALUE_CONTROL) return value->index;
    refuse(solve->lowering, solve->constraint->place, "its \"%s\" must be the name of a control",
           settings[setting].name);
    return NO_INDEX;
}

static void record_probe(const Solve *solve, Vec3 origin, Vec3 direction, double reach) {
    const Setting *set = solve->constraint->settings;
    Probe probe = {.bone = solve->bone,
                   .height = control_of(solve, HEIGHT),
                   .axis = set[HEIGHT_AXIS].choice,
                   .reach = reach,
                   .looks_behind = set[USE_PROJECT_OPPOSITE].flag};
    Program *program = solve->lowering->program;
    for (int i = 0; i < 3; i++)
        probe.normal[i] = reads_normal(set) ? control_of(solve, NORMAL_X + i) : NO_INDEX;
    size_t count = program->probe_count * RAY_SIZE;
    for (int i = 0; i < RAY_SIZE; i++)
        ARENA_PUSH(solve->lowering->arena, program->rays, count, (i < 3 ? origin : direction).e[i % 3]);
    ARENA_PUSH(solve->lowering->arena, program->probes, program->probe_count, probe);
}

// How far along the ray the owner goes, where the ground is `ahead` and it keeps `gap` from it.
static IrValue travel(Ir *ir, int mode, IrValue ahead, IrValue gap) {
    if (mode == ABOVE_SURFACE) return ahead;
    IrValue before = ir_sub(ir, ahead, gap), beyond = ir_add(ir, ahead, gap);
    if (mode == INSIDE) return ir_max(ir, beyond, IR_ZERO);
    if (mode == OUTSIDE) return ir_min(ir, before, IR_ZERO);
    return mode == OUTSIDE_SURFACE ? before : ir_select(ir, ir_less(ir, ahead, IR_ZERO), beyond, before);
}

static Transform aligned(const Solve *solve, Transform owner, IrValue is_hit, Vec3 normal) {
    Ir *ir = solve->ir;
    int choice = solve->constraint->settings[TRACK_AXIS].choice, axis = choice % 3;
    Vec3 from = transform_unit_axis(ir, owner, axis);
    if (choice >= 3) from = vec_neg(ir, from);
    return transform_swung(ir, owner, axis, from, vec_select(ir, is_hit, normal, from));
}

// Works in rig space, which the controls are in.
static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Transform to_world = solve->lowering->world, to_rig = transform_inverse(ir, to_world);
    Vec3 origin = transform_point(ir, to_rig, owner.origin);
    Vec3 step = transform_vector(ir, to_rig, ray_step(solve, owner));
    Vec3 direction = vec_unit(ir, step, step);
    double reach = 0;
    if (!ir_is_const(ir, solve_value(solve, REACH), &reach))
        refuse(solve->lowering, solve->constraint->place, "its \"reach\" must be a number");
    if (reach <= 0 || reach > ENDLESS) reach = ENDLESS;
    record_probe(solve, origin, direction, reach);

    int up = set[HEIGHT_AXIS].choice;
    IrValue ahead = ir_div(ir, ir_sub(ir, solve_value(solve, HEIGHT), origin.e[up]), direction.e[up]);
    ir_name(ir, ahead, "ground_ahead");
    IrValue is_near = ir_less_equal(ir, ahead, ir_const(ir, reach + SLACK));
    IrValue least = ir_const(ir, (set[USE_PROJECT_OPPOSITE].flag ? -reach : 0) - SLACK);
    IrValue is_hit = ir_and(ir, is_near, ir_less_equal(ir, least, ahead));
    IrValue distance = solve_value(solve, DISTANCE), gap = ir_mul(ir, distance, vec_length(ir, step));
    int mode = set[WRAP_MODE].choice;
    if (mode == ON_SURFACE && !set[USE_PROJECT_OPPOSITE].flag) mode = OUTSIDE_SURFACE;
    Vec3 shift = vec_scale(ir, ir_select(ir, is_hit, travel(ir, mode, ahead, gap), IR_ZERO), direction);

    if (reads_normal(set)) {
        Vec3 normal;
        for (int i = 0; i < 3; i++)
            normal.e[i] = solve_value(solve, NORMAL_X + i);
        normal = vec_unit(ir, normal, vec_neg(ir, direction));
        if (mode == ABOVE_SURFACE)
            shift = vec_add(ir, shift, vec_scale(ir, ir_select(ir, is_hit, gap, IR_ZERO), normal));
        if (set[USE_TRACK_NORMAL].flag)
            owner = aligned(solve, owner, is_hit, transform_vector(ir, to_world, normal));
    }
    owner.origin = vec_add(ir, owner.origin, transform_vector(ir, to_world, shift));
    return owner;
}

const ConstraintType constraint_shrinkwrap = {
    .spec = {.type = "SHRINKWRAP", SETTINGS(settings)},
    .apply = apply,
};
