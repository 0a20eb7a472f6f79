"""Writes the maps in tests/lower/ik again, which hold Blender's IK poses for the tests that run without it.

PYTHONPATH=tests python3 tests/blender/save_ik_maps.py
"""

import shutil
import tempfile
from pathlib import Path

import harness
from random_rigs import features, trial

POSES = 5
MAPS = {
    "joints": ("IK:one_lock_each,limits", "IK:ball_limits", "IK:one_limit", "IK:stiffness", "IK:offsets"),
    "influence": ("IK:influence", "IK:driven_influence", "IK:pole,driven_influence", "ik_switch"),
    "shared": ("ik_fork", "ik_through_a_tip", "ik_locked_base", "IK:use_tail=False"),
    "scaled": ("IK:non_uniform_scale", "driven_armature", "stretched_armature"),
}


def main():
    recipes = [features.Recipe(name, names, name, stacked=True) for name, names in MAPS.items()]
    with tempfile.TemporaryDirectory() as folder:
        for outcome in trial.export(recipes, Path(folder), POSES):
            assert not outcome.refusal, outcome
            shutil.copyfile(outcome.path, harness.ROOT / f"tests/lower/ik/{outcome.name}.json")


if __name__ == "__main__":
    main()
