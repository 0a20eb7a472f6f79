"""Faults to plant, one at a time. Each names the part of `make test` that has to notice it."""

import re
from dataclasses import dataclass

from harness import ROOT

SAVED_POSES = "build/tests/lower/test_saved_poses.run"
EXACT_IK = "build/tests/lower/test_exact_ik.run"
DERIVATIVES = "build/tests/analysis/test_derivatives.run"
RANDOM_GRAPHS = "build/tests/ir/test_random_graphs.run"
STAGES = "build/tests/pipeline/test_stages.run"
FUNCTIONS = "build/tests/emit/test_functions.run"
BATCHES = "build/tests/machines/test_batches-float.run"

WITHOUT_IK = "tests/compat/format1/[!i]*.json tests/lower/saved/*.json"


@dataclass(frozen=True)
class Mutant:
    name: str
    path: str
    right: str  # its first occurrence is replaced
    wrong: str
    target: str = SAVED_POSES
    maps: str = WITHOUT_IK  # of the saved poses; the others would only take time


def maps_with(constraint):
    paths = sorted(ROOT.glob("tests/lower/saved/*.json")) + sorted(ROOT.glob("tests/compat/*/*.json"))
    return " ".join(str(path.relative_to(ROOT)) for path in paths if constraint in path.read_text("utf-8"))


def idle_constraints():
    """Each constraint that acts in the stack, new ones too, is made to do nothing."""
    for path in sorted(ROOT.glob("gen/lower/constraints/*.c")):
        if action := re.search(r"const ConstraintType [^;]*?(\.(apply|carry) = \w+)", path.read_text()):
            maps = maps_with(re.search(r'type = ("\w+")', action.string[action.start() :])[1])
            yield Mutant(path.stem, str(path.relative_to(ROOT)), action[1], f".{action[2]} = NULL", maps=maps)


DEFORMING = [
    Mutant("armature_shares", "gen/lower/constraints/armature.c", "weight, total)", "weight, IR_ONE)"),
    Mutant("armature_screw", "gen/geometry/skinning.c", "if (!centre) return", "if (ir) return"),
    Mutant("bbone_cuts", "runtime/rigc_bezier.c", "chord + along)", "chord + along / 2)"),
    Mutant("bbone_roll", "gen/lower/pose/bbone.c", "roll = ir_scale(ir, 2,", "roll = ir_scale(ir, 2.01,"),
    Mutant(
        "vertex_triangle", "gen/lower/pose/vertices.c", "corners[1], corners[0])", "corners[1], corners[2])"
    ),
    Mutant("vertex_group", "gen/lower/pose/vertices.c", "planes.axis[1])", "planes.axis[2])"),
]


def wrong_variable(kind, function):
    call = f"{function}(lowering, value)"
    return Mutant(kind, "gen/lower/drivers/value.c", call, f"ir_scale(lowering->ir, 1.001, {call})")


VARIABLES = [
    wrong_variable("transform_variable", "lower_transform_variable"),
    wrong_variable("distance_variable", "lower_distance_variable"),
    wrong_variable("rotation_difference", "lower_rotation_difference"),
]


def wrong_step(name, right, wrong, file="steps.c"):
    return Mutant(f"ik_{name}", f"gen/lower/ik/{file}", right, wrong, EXACT_IK)


def wrong_iteration(name, right, wrong, file):
    return Mutant(f"ik_{name}", f"gen/lower/ik/{file}", right, wrong, maps="tests/lower/ik/[!c]*.json")


IK = [
    wrong_step("slide", "goal.e[0], point.e[0])", "point.e[0], goal.e[0])"),
    wrong_step("hinge", "in_plane(point), in_plane(goal)", "in_plane(goal), in_plane(point)"),
    wrong_step("ball", "shortest_arc(ir, point, goal)", "shortest_arc(ir, goal, point)"),
    wrong_step("swing", "ir_add(ir, goal.e[Y], from.e[Y])", "goal.e[Y]"),
    wrong_step(
        "hinge_to_sphere", "ir_scale(ir, 0.5, ir_sub(ir, squares", "ir_scale(ir, 0.501, ir_sub(ir, squares"
    ),
    wrong_step("hinge_to_plane", "{ir_mul(ir, side, terms.y),", "{ir_mul(ir, side, terms.x),"),
    wrong_step("slide_to_sphere", "ir_sub(ir, ahead, vec_dot", "ir_add(ir, ahead, vec_dot"),
    wrong_step("wrist", "quat_inverse(ir, freedoms_turn(ir, arm))", "freedoms_turn(ir, arm)", "exact.c"),
    wrong_step("pole", "roll.axes.axis[1], pole)", "roll.axes.axis[2], pole)", "exact.c"),
    wrong_iteration("stiffness", "1 - joint->stiffness[axis]", "1 - 0.9 * joint->stiffness[axis]", "table.c"),
    wrong_iteration("iterated_limits", "= limit.high;", "= limit.high + 0.002;", "table.c"),
    wrong_iteration(
        "iterated_stretch",
        "? out[RIG_IK_GROWTH] :",
        "? ir_scale(ir, 1.001, out[RIG_IK_GROWTH]) :",
        "iteration.c",
    ),
]


def wrong_path(name, right, wrong, file):
    maps = "tests/lower/saved/[lps]*.json tests/lower/ik/splines.json"
    return Mutant(f"path_{name}", f"gen/lower/paths/{file}", right, wrong, maps=maps)


PATHS = [
    wrong_path("knots", "= pieces / segment->width", "= 0.99 * pieces / segment->width", "table.c"),
    wrong_path("train", "name, &wagon->ahead, 1)", "name, &(double){wagon->ahead + 1e-4}, 1)", "train.c"),
    wrong_path("faces", "* number}", "* number + 1e-4}", "train.c"),
    wrong_path("tilt", "rig_sin(point->tilt / 2)", "rig_sin(-point->tilt / 2)", "table.c"),
    wrong_path("closing_twist", "= RIG_TWIST_CLOSING", "= RIG_TWIST_LEAST", "table.c"),
    wrong_path("hooks", "hook->strength), 0, 1)", "hook->strength), 0, 0.99)", "shape.c"),
    wrong_path("spline_ik", "ir_scale(ir, 0.5, both)", "ir_scale(ir, 0.51, both)", "spline_ik.c"),
]

STAGES_BROKEN = [
    Mutant("read", "gen/map/read_frame.c", 'keys[] = {"x", "y", "z"}', 'keys[] = {"y", "z", "x"}'),
    Mutant("lower", "gen/lower/lower.c", "if (source->connected)", "if (!source->connected)"),
    Mutant("polish_idle", "gen/ir/polish.c", "if (!ir->optimise) return;", "if (ir) return;", STAGES),
    Mutant("polish_wrong", "gen/ir/polish.c", "OP_SUB, b, a, 0", "OP_SUB, a, b, 0"),
    Mutant("plan", "gen/emit/plan.c", "matrices[4 * row]", "matrices[4 * (row / 3 * 3)]"),
    Mutant("plan_packed", "gen/emit/plan.c", "? -source_of[value]", "? source_of[value]", BATCHES),
    Mutant(
        "bundle_idle", "gen/pipeline.c", "== TUNE_SPEED && !function", "== TUNE_SIZE && !function", STAGES
    ),
    Mutant("bundle_wrong", "gen/ir/bundle.c", "i < WIDTH ? OP_SIN : OP_COS", "i < WIDTH ? OP_COS : OP_SIN"),
    Mutant("check", "gen/pipeline.c", "shipped.rigids = c->plan.pose->outputs.values;", "", STAGES),
    Mutant(
        "derive",
        "gen/ir/derivative.c",
        "ir_scale(ir, 0.5, ir_over",
        "ir_scale(ir, 0.501, ir_over",
        DERIVATIVES,
    ),
    Mutant("shorten", "gen/ir/prune.c", "a.high <= b.low ? 0", "a.low <= b.low ? 0", RANDOM_GRAPHS),
    Mutant("schedule_idle", "gen/ir/schedule.c", "step.round + is_late", "step.round", FUNCTIONS),
    Mutant("schedule_wrong", "gen/ir/schedule.c", "keys[i][1] ? -1 : 1", "keys[i][1] ? 1 : -1", STAGES),
    Mutant(
        "emit", "gen/emit/spelling.c", "node->args[1], binding + 1)", "node->args[1], binding)", "selftest"
    ),
]

MUTANTS = [*idle_constraints(), *DEFORMING, *VARIABLES, *IK, *PATHS, *STAGES_BROKEN]
