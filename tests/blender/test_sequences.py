"""Actions and driver curves of every kind, as compiled C, against Blender at the same fractional frames."""

import json
import math
from pathlib import Path

import pytest
from engine import program

FOLDER = Path(__file__).parent / "engine"


@pytest.fixture(scope="module")
def keyed(blender, rigc, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keyed")
    blender(FOLDER / "keyed_scene.py", folder)
    rigc("export", folder / "keyed.blend", "-o", folder / "keyed.json", "--poses", 1)
    return folder


@pytest.mark.parametrize("precision", [[], ["-DRIG_FLOAT"]], ids=["double", "float"])
def test_a_sequence_matches_blender_between_its_keys(keyed, precision, run):
    play = program.build("play", keyed / "keyed.json", *precision)
    samples = json.loads((keyed / "samples.json").read_text())
    lines = run(play, *(sample["seconds"] for sample in samples)).stdout.splitlines()

    bone_count = len(samples[0]["heads"])
    assert len(lines) == bone_count * len(samples)
    misses = {}
    for number, line in enumerate(lines):
        sample = samples[number // bone_count]
        *head, name = line.split(" ", 3)
        if not math.dist(map(float, head), sample["heads"][name]) < 1e-4:
            misses[name] = f"at {sample['seconds']} s: {head}, not {sample['heads'][name]}"
    assert not misses
