// Every constraint, variable and form of IK against poses saved from Blender. The bounds are near what the
// compiler achieves, and well inside the self-test's. tests/blender/save_maps.py writes those of tests/lower.
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "lower/lower.h"
#include "pipeline.h"
#include "support/messages.h"

typedef struct {
    double millimetres, degrees;
} Bound;

static const Bound WITHOUT_IK = {0.02, 0.002}, WITH_IK = {0.1, 0.005};

// In the first Blender's iteration ends on another step than ours. In the second it stops short of loops that
// we close, and test_exact_ik.c holds those to geometry.
static Bound bound_with_ik(const char *path) {
    if (strcmp(path, "tests/compat/format1/ik_solved.json") == 0) return (Bound){1, 0.03};
    return strcmp(path, "tests/lower/ik/two_bones.json") == 0 ? (Bound){1.3, 0.08} : WITH_IK;
}

static glob_t maps; // those on the command line, or else all

static double number_after(const char *lines, const char *label) {
    assert_contains(lines, label);
    return strtod(strstr(lines, label) + strlen(label), NULL);
}

static void assert_within(const char *path, const char *lines, const char *position, const char *angle,
                          Bound bound) {
    if (!(number_after(lines, position) <= bound.millimetres && number_after(lines, angle) <= bound.degrees))
        fail_msg("%s is beyond %g mm or %g deg:\n%s", path, bound.millimetres, bound.degrees, lines);
}

static void saved_rigs_match_blender(void **state) {
    Messages *messages = *state;
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        const char *path = maps.gl_pathv[i];
        Compilation map = {.path = path, .diag = messages->diag};
        bool compiles = compile_through(&map, STAGE_CHECK);
        assert_string_equal(messages_take(messages), "");
        assert_true(compiles);

        const char *lines = map.check.lines;
        assert_within(path, lines, "max_position_error_mm=", "max_angle_error_deg=", WITHOUT_IK);
        if (strstr(path, "/ik") || strstr(lines, "IK: "))
            assert_within(path, lines, "off by at most ", " mm and ", bound_with_ik(path));
        assert_true(map.check.passes);
        assert_true(check_program_f32(map.program, map.plan.poses, &map.arena).passes);
        compilation_free(&map);
    }
}

static bool uses(const Rig *rig, const ConstraintSpec *spec) {
    for (const Bone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++)
        for (size_t i = 0; i < bone->constraint_count; i++)
            if (bone->constraints[i].spec == spec) return true;
    return false;
}

static void every_constraint_has_saved_poses(void **state) {
    Messages *messages = *state;
    size_t count = 0;
    while (lower_constraint_catalog(count))
        count++;
    bool *is_saved = ARENA_NEW(&messages->arena, bool, count);
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        Compilation map = {.path = maps.gl_pathv[i], .diag = messages->diag};
        assert_true(compile_through(&map, STAGE_READ));
        for (size_t type = 0; type < count; type++)
            is_saved[type] |= uses(map.rig, lower_constraint_catalog(type));
        compilation_free(&map);
    }
    for (size_t type = 0; type < count; type++)
        if (!is_saved[type])
            fail_msg("add %s to tests/blender/save_maps.py", lower_constraint_catalog(type)->type);
}

static int find_maps(void **state) {
    (void)state;
    return glob("tests/compat/format*/*.json", 0, NULL, &maps) ||
           glob("tests/lower/*/*.json", GLOB_APPEND, NULL, &maps);
}

static int forget_maps(void **state) {
    (void)state;
    globfree(&maps);
    return 0;
}

int main(int count, char **words) {
    if (count > 1) {
        maps = (glob_t){.gl_pathc = (size_t)count - 1, .gl_pathv = words + 1};
        const struct CMUnitTest chosen[] = {MESSAGES_TEST(saved_rigs_match_blender)};
        return cmocka_run_group_tests(chosen, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(saved_rigs_match_blender),
        MESSAGES_TEST(every_constraint_has_saved_poses),
    };
    return cmocka_run_group_tests(tests, find_maps, forget_maps);
}
