"""Times `rigc export` beside a Blender that only opens the same file and evaluates the same poses."""

import argparse
import json
import time
from pathlib import Path

import harness

HERE = Path(__file__).parent


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def time_both(blend):
    rig_map, poses = blend.with_suffix(".json"), blend.with_suffix(".poses")
    rig_map.unlink(missing_ok=True)
    export = seconds(harness.run_rigc, "export", blend, "-o", rig_map)
    poses.write_text(json.dumps([pose["controls"] for pose in json.loads(rig_map.read_text())["test_poses"]]))
    return export, seconds(harness.run_blender, HERE / "replay_poses.py", poses, blend=blend, threads=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the scenes")
    parser.add_argument("--rounds", type=int, default=1, help="the least time of each is taken")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    harness.run_blender(HERE / "build_scenes.py", folder)
    print(f"{'A rig of 20 bones':34} {'export':>8} {'Blender':>8} {'ratio':>6}")
    for blend in sorted(folder.glob("*.blend")):
        export, bare = map(min, zip(*(time_both(blend) for _ in range(options.rounds)), strict=True))
        print(
            f"{blend.stem.replace('_', ' '):34} {export:6.1f} s {bare:6.1f} s {export / bare:6.1f}",
            flush=True,
        )
        blend.unlink()


if __name__ == "__main__":
    main()
