"""The examples that run on the host do what they say."""

import math
import re

import pytest
from harness import ROOT, run


@pytest.fixture(scope="module")
def output():
    return run("make", "examples", cwd=ROOT).stdout


def test_the_minimal_example_lifts_the_hitch(output):
    lower_link_m = 0.95
    assert f"The hitch rose {lower_link_m * math.sin(math.radians(20)):.3f} m" in output


def test_the_game_turns_about_with_the_sprayer_lifted_and_folded(output):
    rows = [[float(n) for n in line.split()] for line in re.findall(r"^ +\d[-\d. ]+$", output, re.MULTILINE)]
    _, heading, _, _, y_cm, z_cm, boom, weights, linkage = zip(*rows, strict=True)
    assert (heading[0], heading[-1]) == (0, 180)
    assert y_cm[-1] < -500, "a turn to the left goes toward Unreal's -Y"
    assert z_cm[0] == z_cm[-1] < max(z_cm) - 40
    assert (boom[0], boom[-1]) == (0, 90)
    assert (weights[0], linkage[0], weights[-1], linkage[-1]) == (1, 0, 0, 1)
    assert float(re.search(r"worst pin error: (\S+) cm", output)[1]) < 0.01


def test_the_cxx_example_picks_a_finish(output):
    assert 'the material "Paint — forest green"' in output
