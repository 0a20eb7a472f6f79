"""Random rigs match Blender as compiled C, in both precisions. A refusal is a failure."""

import differences
import pytest
from random_rigs import features, trial

POSES = 20
STACKED_RIGS = 100
DERIVED_EVERY = 3  # that is over 200 rigs
RECIPES = [*map(features.alone, features.FEATURES), *map(features.stacked, range(STACKED_RIGS))]


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    """Builds all of the selected recipes in one Blender."""
    selected = [item for item in request.session.items if item.originalname == "test_rig_matches_blender"]
    recipes = [item.callspec.params["recipe"] for item in selected] or RECIPES
    without_c = request.config.getoption("without_c")
    results = trial.run_trial(recipes, tmp_path_factory.mktemp("random_rigs"), POSES, without_c=without_c)
    return {outcome.name: outcome for outcome in results}


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_rig_matches_blender(outcomes, recipe):
    outcome = outcomes[recipe.name]
    assert outcome.is_sound, str(outcome)


def test_few_poses_are_left_out(outcomes, capsys):
    results = list(outcomes.values())
    with capsys.disabled():
        print("\n" + trial.summary(results))
    assert trial.total(results, "poses_left_out") <= 0.02 * trial.total(results, "poses")
    assert trial.total(results, "rigs_left_out") <= 0.05 * len(results)


@pytest.mark.of_the_c
def test_derivatives_match_differences(outcomes, capsys):
    results = trial.measure_derivatives(list(outcomes.values())[::DERIVED_EVERY])
    summary = differences.summary(results)
    with capsys.disabled():
        print(f"\nderivatives: {summary}")
    for found in results:
        differences.assert_agrees(found)
    assert summary["share of numbers at kinks"] <= 0.01
    assert summary["their share of poses disowned"] <= 0.02
