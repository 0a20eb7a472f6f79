"""Looks for a silent mismatch: a random rig that gen accepts, whose C fails on poses that gen never saw."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_rigs import features, trial

OWN_POSES = 32  # half of an export's, which makes a silent mismatch easier to find
FRESH_POSES = 24
RIGS_A_BLENDER = 250


def run_batch(folder, seeds):
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = trial.run_trial(list(map(features.stacked, seeds)), folder, OWN_POSES + FRESH_POSES, OWN_POSES)
    for outcome in outcomes:
        if not outcome.is_sound:
            print("REFUSED" if outcome.refusal else "SILENT MISMATCH", outcome, flush=True)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the maps and the C")
    parser.add_argument("--rigs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1000, help="of the first rig")
    options = parser.parse_args()

    seeds = range(options.seed, options.seed + options.rigs)
    batches = [seeds[at : at + RIGS_A_BLENDER] for at in range(0, len(seeds), RIGS_A_BLENDER)]
    folders = [options.folder.resolve() / str(batch[0]) for batch in batches]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = [each for batch in pool.map(run_batch, folders, batches) for each in batch]

    refused = [each for each in outcomes if each.refusal]
    mismatched = [each for each in outcomes if not each.refusal and not each.is_sound]
    print(trial.summary(outcomes))
    print(f"{len(refused)} refused, {len(mismatched)} silent mismatches")
    return 1 if mismatched or len(refused) > len(outcomes) / 20 else 0


if __name__ == "__main__":
    sys.exit(main())
