// Every bone's velocities against central differences of its pose, on all saved rigs or on the maps given.
#include <glob.h>
#include <math.h>

#include "analysis/derivatives.h"
#include "pipeline.h"
#include "rigc_geometry.h"
#include "support/dice.h"
#include "support/messages.h"

enum { POSES = 3 };
static const double STEP = 1e-6, TOLERANCE = 1e-6;

static glob_t found;
static char **paths;
static size_t path_count;

typedef struct {
    const Program *program;
    Derivatives twists;
    double *inputs, *values; // the controls, and then their rates
} Subject;

static rig_rigid rigid_of(const Subject *subject, size_t bone) {
    double v[RIGID_SIZE];
    for (size_t i = 0; i < RIGID_SIZE; i++)
        v[i] = subject->values[subject->program->rigids[bone * RIGID_SIZE + i]];
    return (rig_rigid){{v[0], v[1], v[2], v[3]}, {v[4], v[5], v[6]}};
}

static rig_rigid *posed_at(const Subject *subject, const double *controls, double time, Arena *arena) {
    const Rig *rig = subject->program->rig;
    for (size_t i = 0; i < rig->control_count; i++)
        subject->inputs[i] = controls[i] + time * subject->inputs[rig->control_count + i];
    ir_evaluate(subject->program->ir, subject->inputs, subject->values);
    rig_rigid *pose = ARENA_NEW(arena, rig_rigid, rig->bone_count);
    for (size_t bone = 0; bone < rig->bone_count; bone++)
        pose[bone] = rigid_of(subject, bone);
    return pose;
}

static void difference(rig_rigid from, rig_rigid to, const double *head, double *twist) {
    rig_vec3 point = rig_vec3_make(head[0], head[1], head[2]);
    rig_vec3 way = rig_vec3_sub(rig_rigid_apply(to, point), rig_rigid_apply(from, point));
    rig_quat turn = rig_quat_mul(to.q, rig_quat_inverse(from.q));
    double twice = copysign(2, turn.w);
    const double whole[TWIST_SIZE] = {way.x, way.y, way.z, twice * turn.x, twice * turn.y, twice * turn.z};
    for (int i = 0; i < TWIST_SIZE; i++)
        twist[i] = whole[i] / STEP;
}

static bool iterates(const Program *program) {
    for (size_t i = 0; i < program->chain_count; i++)
        if (program->chains[i].choice.method <= IK_GUARDED) return true;
    return false;
}

static bool has_derivative(const Subject *subject) {
    Faults faults = subject->twists.faults;
    for (size_t i = 0; i < faults.count; i++)
        if (faults.at[i].bit == RIG_NO_DERIVATIVE && subject->values[faults.at[i].condition] != 0)
            return false;
    return true;
}

// Returns how many numbers it compared. A kink shows as a gap between the differences on the two sides.
static size_t compare_at(const char *path, const Subject *subject, const double *controls, Arena *arena) {
    const Program *program = subject->program;
    rig_rigid *before = posed_at(subject, controls, -STEP, arena),
              *after = posed_at(subject, controls, STEP, arena);
    rig_rigid *now = posed_at(subject, controls, 0, arena);
    size_t compared = 0;
    if (!has_derivative(subject)) return 0;
    for (size_t bone = 0; bone < program->rig->bone_count; bone++) {
        if (program->bones[bone].ik_reach > 0 && iterates(program))
            continue; // it stops short by far more than STEP
        double left[TWIST_SIZE], right[TWIST_SIZE];
        difference(before[bone], now[bone], program->bones[bone].rest.origin, left);
        difference(now[bone], after[bone], program->bones[bone].rest.origin, right);
        for (size_t i = 0; i < TWIST_SIZE; i++) {
            double central = (left[i] + right[i]) / 2, size = fmax(fabs(central), 1);
            double exact = subject->values[subject->twists.values[bone * TWIST_SIZE + i]];
            if (fabs(left[i] - right[i]) > 1e-4 * size) continue;
            if (!(fabs(exact - central) <= TOLERANCE * size))
                fail_msg("%s, %s, component %zu: %.9g, not %.9g", path, program->rig->bones[bone].name, i,
                         exact, central);
            compared++;
        }
    }
    return compared;
}

static void velocities_match_central_differences(void **state) {
    (void)state;
    Dice dice = {1};
    size_t compared = 0, all = 0;
    for (char **path = paths; path < paths + path_count; path++) {
        Compilation map = {.path = *path, .diag = {.file = *path, .stream = stderr}};
        assert_true(compile_through(&map, STAGE_POLISH));
        const Rig *rig = map.rig;
        Subject subject = {map.program, derive_twists(map.program, &map.arena), NULL, NULL};
        subject.inputs = ARENA_NEW(&map.arena, double, 2 * rig->control_count);
        subject.values = ARENA_NEW(&map.arena, double, ir_size(map.ir));
        double *controls = ARENA_NEW(&map.arena, double, rig->control_count);
        for (int pose = 0; pose < POSES; pose++) {
            for (size_t i = 0; i < rig->control_count; i++) {
                const Control *control = &rig->controls[i];
                bool is_real = control->type == CONTROL_FLOAT;
                controls[i] =
                    is_real ? dice_between(&dice, control->min, control->max) : control->default_value;
                subject.inputs[rig->control_count + i] = is_real ? dice_between(&dice, -1, 1) : 0;
            }
            compared += compare_at(*path, &subject, controls, &map.arena);
            all += iterates(map.program) || !has_derivative(&subject) ? 0 : rig->bone_count * TWIST_SIZE;
        }
        compilation_free(&map);
    }
    print_message("compared %zu numbers\n", compared);
    assert_true(compared > 0 && compared >= all * 98 / 100);
}

int main(int argc, char **argv) {
    static const char *const patterns[] = {"tests/lower/*/*.json", "tests/compat/format1/*.json",
                                           "rigs/*.json"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &found) != 0) return 1;
    paths = argc > 1 ? argv + 1 : found.gl_pathv;
    path_count = argc > 1 ? (size_t)argc - 1 : found.gl_pathc;
    const struct CMUnitTest tests[] = {cmocka_unit_test(velocities_match_central_differences)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&found);
    return failures;
}
