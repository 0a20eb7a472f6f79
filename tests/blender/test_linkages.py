"""Random linkages get their exact solutions alone, and those match Blender. test_random_rigs has others."""

import differences
import harness
import pytest
from random_rigs import features, linkages, trial

POSES = 40


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    recipes = [features.alone(name, seed=1) for name in linkages.EXACT_FEATURES]
    without_c = request.config.getoption("without_c")
    results = trial.run_trial(recipes, tmp_path_factory.mktemp("linkages"), POSES, without_c=without_c)
    return {outcome.name: outcome for outcome in results}


@pytest.mark.parametrize("name", linkages.EXACT_FEATURES)
def test_exact_solution_matches_blender(outcomes, name, tmp_path):
    outcome = outcomes[name]
    assert outcome.is_sound, str(outcome)
    harness.run_rigc("gen", "--ik", "exact", outcome.path, "-o", tmp_path)


@pytest.mark.of_the_c
def test_derivatives_match_differences(outcomes):
    for found in trial.measure_derivatives(list(outcomes.values())):
        differences.assert_agrees(found)
        assert found["by_ik"]["compared"] > 0
