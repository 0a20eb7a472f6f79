// A chain is solved a freedom at a time. If all but the first cannot take the tip off some plane or sphere,
// the first must bring that surface to the goal; if all but the last cannot, the last must bring the tip to
// it. That is one equation, and leaves a shorter chain. The one freedom that is left at the end aims.
#include "lower/ik/exact.h"

#include "lower/ik/shape.h"
#include "support/text.h"

// No goal fixes more than a position and a rotation do. A ball in a plane counts for one, and idle hinges for
// none.
enum { MOST_FREEDOMS = 12 };

// `start` is where the tip was in the starting pose, which decides the branch.
typedef struct {
    Vec3 tip, goal, start;
} Wish;

static bool any_is_limited(Freedoms freedoms) {
    for (size_t i = 0; i < freedoms.count; i++)
        if (freedom_is_limited(freedoms.at[i])) return true;
    return false;
}

static size_t degrees_of(Freedoms freedoms, size_t of_a_ball) {
    size_t degrees = 0;
    for (size_t i = 0; i < freedoms.count; i++)
        degrees += freedoms.at[i]->kind == FREEDOM_BALL ? of_a_ball : 1;
    return degrees;
}

// Two hinges in a plane can be solved in either order. A limit is cheaper on the one that comes first, and so
// is a triangle with two fixed sides.
static bool is_cheaper_from_the_root(const Ir *ir, Freedoms pair, Wish wish) {
    if (freedom_is_limited(pair.at[1])) return false;
    return freedom_is_limited(pair.at[0]) ||
           (vec_is_const(ir, wish.goal, NULL) && !vec_is_const(ir, wish.tip, NULL));
}

static bool reach(Steps *steps, Freedoms freedoms, Wish wish) {
    Ir *ir = steps->ir;
    size_t count = freedoms.count;
    if (count == 1) step_aim(steps, freedoms.at[0], wish.tip, wish.goal);
    if (count <= 1) return true;

    Freedoms first = freedoms_between(freedoms, 0, 1), later = freedoms_between(freedoms, 1, count);
    Freedoms last = freedoms_between(freedoms, count - 1, count);
    Freedoms earlier = freedoms_between(freedoms, 0, count - 1);
    Surface around_tip = {.through = wish.tip}, around_goal = {.through = wish.goal};
    bool from_root = shape_find_surface(steps, later, first.at[0], &around_tip);
    bool from_tip = shape_find_surface(steps, earlier, last.at[0], &around_goal);
    if (from_root && from_tip && around_tip.kind == SURFACE_CYLINDER)
        from_root = is_cheaper_from_the_root(ir, freedoms, wish);

    // where a limit stops the others short, the freedom that went first then makes up for what it can
    Wish rest = wish;
    if (from_root) {
        rest.goal = step_meet(steps, first.at[0], around_tip, wish.goal, wish.start, true);
        if (!reach(steps, later, rest)) return false;
        if (around_tip.kind != SURFACE_PLANE && any_is_limited(later))
            step_aim(steps, first.at[0], freedoms_move(ir, later, wish.tip), wish.goal);
    } else if (from_tip) {
        rest.tip = step_meet(steps, last.at[0], around_goal, wish.tip, wish.start, false);
        if (!reach(steps, earlier, rest)) return false;
        if (around_goal.kind != SURFACE_PLANE && any_is_limited(earlier))
            step_aim(steps, last.at[0], wish.tip, freedoms_move_back(ir, earlier, wish.goal));
    }
    return from_root || from_tip;
}

static void describe(Text *form, Freedoms freedoms) {
    for (size_t i = 0; i < freedoms.count; i++) {
        const Freedom *freedom = freedoms.at[i];
        const char *ball = freedom->twists ? "ball" : "swing";
        const char *kind = freedom->kind == FREEDOM_HINGE ? "hinge" : "slide";
        text_format(form, "%s%s", form->length ? ", " : "", freedom->kind == FREEDOM_BALL ? ball : kind);
    }
}

static bool reach_position(Steps *steps, Freedoms freedoms, Vec3 tip, Vec3 goal, Text *form) {
    freedoms = shape_flattened(steps, freedoms, tip, goal);
    describe(form, freedoms);
    return degrees_of(freedoms, 2) <= 3 && reach(steps, freedoms, (Wish){tip, goal, tip});
}

// Gives a ball, or up to three hinges about one centre, this turn in chain space. The last hinge cannot move
// its own axis, so the others point that, and it makes up the rest.
static bool turn_wrist(Steps *steps, Freedoms wrist, Vec3 centre, Quat turn) {
    Ir *ir = steps->ir;
    Freedom *last = wrist.at[wrist.count - 1];
    if (last->kind == FREEDOM_BALL) {
        step_turn_ball(steps, last, (Quat){freedom_local_direction(ir, last, turn.v), turn.w});
        return last->twists;
    }
    Vec3 marks[2], goals[2];
    for (int i = 0; i < 2; i++) {
        Vec3 spoke = vec_scale(ir, ir_const(ir, steps->size), last->axes.axis[i]);
        marks[i] = vec_add(ir, centre, spoke);
        goals[i] = vec_add(ir, centre, quat_rotate(ir, turn, spoke));
    }
    Freedoms others = freedoms_between(wrist, 0, wrist.count - 1);
    if (!reach(steps, others, (Wish){marks[0], goals[0], marks[0]})) return false;
    step_aim(steps, last, marks[1], freedoms_move_back(ir, others, goals[1]));
    return true;
}

// The most freedoms at the chain's end that can be a wrist. None, if the last one slides.
static Freedoms find_wrist(const Steps *steps, Freedoms freedoms, Vec3 *centre) {
    for (size_t first = 0; first < freedoms.count; first++) {
        Freedoms wrist = freedoms_between(freedoms, first, freedoms.count);
        if (degrees_of(wrist, 3) <= 3 && shape_find_centre(steps, wrist, centre)) return wrist;
    }
    return (Freedoms){0};
}

// The goal's rotation tells where the wrist must be. The arm takes it there, and the wrist turns.
static bool reach_pose(Steps *steps, Freedoms freedoms, Vec3 tip, const Vec3 *goal, Quat turn, Text *form) {
    Ir *ir = steps->ir;
    Vec3 centre;
    Freedoms wrist = find_wrist(steps, freedoms, &centre);
    if (!wrist.count) return false;
    Freedoms arm = freedoms_between(freedoms, 0, freedoms.count - wrist.count);
    if (arm.count) {
        if (!goal) return false;
        Vec3 wanted = vec_sub(ir, *goal, quat_rotate(ir, turn, vec_sub(ir, tip, centre)));
        if (!reach_position(steps, arm, centre, wanted, form)) return false;
    }
    describe(form, wrist);
    return turn_wrist(steps, wrist, centre, quat_mul(ir, quat_inverse(ir, freedoms_turn(ir, arm)), turn));
}

// Turns the whole chain to point at its goal, with the root's chosen side toward the pole. The demand is then
// as the turned chain sees it. Returns the turn in the root's axes.
static Quat face_pole(Steps *steps, Transform root, Vec3 tip, IkDemand *demand) {
    Ir *ir = steps->ir;
    Vec3 line = vec_unit(ir, tip, MAT3_IDENTITY.axis[1]),
         side = transform_vector(ir, root, demand->pole_side);
    Freedom roll = {.bone_axes = MAT3_IDENTITY}, *only = &roll;
    freedom_set_hinge(ir, &roll, line, side);

    Quat swing = quat_swing(ir, line, demand->position, roll.axes.axis[1]);
    Vec3 pole = ik_within_sight(ir, demand->pole, steps->size);
    pole = quat_rotate(ir, quat_inverse(ir, swing), pole);
    step_aim(steps, &roll, roll.axes.axis[1], pole);
    Quat whole = quat_mul(ir, swing, freedoms_turn(ir, (Freedoms){&only, 1}));

    demand->position = vec_scale(ir, vec_length(ir, demand->position), line);
    if (demand->rotation_weight != IR_ZERO)
        demand->rotation = quat_mul(ir, quat_inverse(ir, whole), demand->rotation);
    return (Quat){transform_vector(ir, transform_inverse(ir, root), whole.v), whole.w};
}

static void add_risk(Ir *ir, IkExact *exact, IkRisk risk, IrValue amount) {
    exact->risks[risk] = ir_add(ir, exact->risks[risk], amount);
}

static void add_travel(const Steps *steps, Freedoms freedoms, IkExact *exact) {
    Ir *ir = steps->ir;
    for (size_t i = 0; i < freedoms.count; i++) {
        const Freedom *freedom = freedoms.at[i];
        Vec3 travel = freedom->turn.v;
        if (freedom->kind == FREEDOM_SLIDE) travel.e[0] = ir_scale(ir, 0.5 / steps->size, freedom->shift);
        add_risk(ir, exact, IK_RISK_TRAVEL, vec_dot(ir, travel, travel));
    }
}

static bool solve_goal(Steps *steps, const IkTree *tree, const IkGoal *goal, const IkStart *starts,
                       IkDemand demand, const IrValue *fit, IkExact *exact, Text *form) {
    Ir *ir = steps->ir;
    Freedoms freedoms = ik_freedoms_of(steps->lowering, tree, starts, goal->tip);
    if (freedoms.count > MOST_FREEDOMS) return false;
    const IkStart *end = &starts[ik_place_of(tree->bones, goal->tip)];
    Vec3 tip = transform_point(ir, end->frame, (Vec3){.e[1] = end->length});
    demand.position = ik_within_sight(ir, demand.position, steps->size);
    for (int i = 0; i < 3; i++)
        ir_name(ir, demand.position.e[i], (const char *[]){"goal_x", "goal_y", "goal_z"}[i]);
    IrValue clearance = IR_ZERO;
    if (tree->goal_count == 1) {
        Vec3 way = vec_sub(ir, demand.position, tip);
        exact->errand = vec_scale(ir, ir_const(ir, 1 / steps->size), way);
        Vec3 normal = {{fit[IK_JUMP_NORMAL], fit[IK_JUMP_NORMAL + 1], fit[IK_JUMP_NORMAL + 2]}};
        IrValue height = vec_dot(ir, normal, exact->errand);
        steps->jumps = ir_less(ir, fit[IK_JUMP_LEVEL], height);
        clearance = ir_abs(ir, ir_sub(ir, height, fit[IK_JUMP_LEVEL]));
    }
    exact->risks[IK_RISK_JUMP] = ir_div(ir, IR_ONE, ir_max(ir, clearance, ir_const(ir, 1e-6)));
    if (ik_goal_with_pole(tree)) {
        Quat facing = face_pole(steps, starts[0].frame, tip, &demand);
        exact->motions[0].change = quat_mul(ir, exact->motions[0].change, facing);
        text_add(form, "pole");
    }

    const Setting *settings = goal->constraint->settings;
    const Vec3 *position = settings[IK_USE_LOCATION].flag ? &demand.position : NULL;
    if (settings[IK_USE_ROTATION].flag) {
        Quat turn = quat_mul(ir, demand.rotation, quat_inverse(ir, transform_quat(ir, end->frame)));
        if (!reach_pose(steps, freedoms, tip, position, turn, form)) return false;
    } else if (position) {
        if (!reach_position(steps, shape_without_idle(steps, freedoms, tip), tip, *position, form))
            return false;
    }
    freedoms_apply(ir, freedoms, exact->motions);

    add_travel(steps, freedoms, exact);
    if (!position) return true;
    Vec3 miss = vec_sub(ir, freedoms_move(ir, freedoms, tip), *position);
    add_risk(ir, exact, IK_RISK_MISS, ir_scale(ir, 1 / (steps->size * steps->size), vec_dot(ir, miss, miss)));
    return true;
}

// Whether the chains of a fork have only locked bones in common, so that each can be solved alone.
static bool prongs_are_apart(const Lowering *lowering, const IkTree *tree, const IkStart *starts) {
    const IkGoal **movers = ARENA_NEW(lowering->arena, const IkGoal *, tree->bones.count);
    FOR_EACH (const IkGoal, goal, tree->goals, tree->goal_count) {
        Freedoms freedoms = ik_freedoms_of(lowering, tree, starts, goal->tip);
        for (size_t i = 0; i < freedoms.count; i++) {
            const IkGoal **mover = &movers[freedoms.at[i]->place];
            if (*mover && *mover != goal) return false;
            *mover = goal;
        }
    }
    return true;
}

bool ik_solve_exactly(const Lowering *lowering, const IkLinks *links, const IkTree *tree,
                      const IkDemand *demands, const IrValue *fit, IkExact *exact) {
    Ir *ir = lowering->ir;
    const IkStart *starts = ik_starting_pose(lowering, links, tree);
    if (tree->goal_count > 1 && !prongs_are_apart(lowering, tree, starts)) return false;
    *exact = (IkExact){.motions = ARENA_NEW(lowering->arena, IkMotion, tree->bones.count)};
    for (size_t i = 0; i < tree->bones.count; i++)
        exact->motions[i] = (IkMotion){starts[i].unlocking, IR_ONE};

    Steps steps = {lowering, ir,    ik_tree_size(lowering->rig, tree), fit[IK_LEAST_BEND], IR_FALSE,
                   IR_FALSE, IR_ONE};
    Text form = {0};
    bool is_solved = true;
    for (size_t i = 0; i < tree->goal_count && is_solved; i++)
        is_solved = solve_goal(&steps, tree, &tree->goals[i], starts, demands[i], fit, exact, &form);
    if (!form.length) text_add(&form, "nothing free");
    exact->form = text_finish(&form, lowering->arena);
    exact->cannot_close = steps.is_stopped;
    exact->slack = steps.slack;

    // each risk has a floor, below which rounding would decide
    exact->risks[IK_RISK_SINGULAR] = ir_div(ir, IR_ONE, ir_max(ir, steps.slack, ir_const(ir, 1e-4)));
    add_risk(ir, exact, IK_RISK_TRAVEL, ir_const(ir, 1e-8));
    add_risk(ir, exact, IK_RISK_MISS, ir_const(ir, 1e-8));
    return is_solved;
}
