"""Looks for a silent mismatch: a random rig that gen accepts, whose C fails on poses that gen never saw."""

import argparse
import sys
from pathlib import Path

from random_rigs import features, trial

OWN_POSES = 32  # half of an export's, which makes a silent mismatch easier to find
FRESH_POSES = 24


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the maps and the C")
    parser.add_argument("--rigs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1000, help="of the first rig")
    options = parser.parse_args()

    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    recipes = [features.stacked(options.seed + index) for index in range(options.rigs)]
    outcomes = trial.run_trial(recipes, folder, OWN_POSES + FRESH_POSES, OWN_POSES)

    refused = [each for each in outcomes if each.refusal]
    mismatched = [each for each in outcomes if not each.refusal and not each.is_sound]
    for label, group in (("REFUSED", refused), ("SILENT MISMATCH", mismatched)):
        for outcome in group:
            print(label, outcome)
    print(trial.summary(outcomes))
    print(f"{len(refused)} refused, {len(mismatched)} silent mismatches")
    return 1 if mismatched or len(refused) > len(outcomes) / 20 else 0


if __name__ == "__main__":
    sys.exit(main())
