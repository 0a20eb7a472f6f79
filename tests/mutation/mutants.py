"""Faults to plant, one at a time. Each names the part of `make test` that has to notice it."""

import re
from dataclasses import dataclass

from harness import ROOT

SAVED_POSES = "build/tests/lower/test_saved_poses.run"
STAGES = "build/tests/pipeline/test_stages.run"
FUNCTIONS = "build/tests/emit/test_functions.run"
BATCHES = "build/tests/machines/test_batches-float.run"


@dataclass(frozen=True)
class Mutant:
    name: str
    path: str
    right: str  # its first occurrence is replaced
    wrong: str
    target: str = SAVED_POSES


def idle_constraints():
    """Each constraint that acts in the stack, new ones too, is made to do nothing."""
    for path in sorted(ROOT.glob("gen/lower/constraints/*.c")):
        if action := re.search(r"const ConstraintType [^;]*?(\.(apply|carry) = \w+)", path.read_text()):
            yield Mutant(path.stem, str(path.relative_to(ROOT)), action[1], f".{action[2]} = NULL")


def wrong_variable(kind, function):
    call = f"{function}(lowering, value)"
    return Mutant(kind, "gen/lower/drivers/value.c", call, f"ir_scale(lowering->ir, 1.001, {call})")


VARIABLES = [
    wrong_variable("transform_variable", "lower_transform_variable"),
    wrong_variable("distance_variable", "lower_distance_variable"),
    wrong_variable("rotation_difference", "lower_rotation_difference"),
]

IK = []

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
    Mutant("schedule_idle", "gen/ir/schedule.c", "step.round + is_late", "step.round", FUNCTIONS),
    Mutant(
        "schedule_wrong", "gen/ir/schedule.c", "keys[i][1] ? -1 : 1", "keys[i][1] ? 1 : -1", STAGES
    ),
    Mutant(
        "emit", "gen/emit/spelling.c", "node->args[1], binding + 1)", "node->args[1], binding)", "selftest"
    ),
]

MUTANTS = [*idle_constraints(), *VARIABLES, *IK, *STAGES_BROKEN]
