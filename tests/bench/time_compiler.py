"""Times rigc gen, and the C compiler on its output, as rigs grow.

usage: time_compiler.py RIGC MAP CC...

A wide rig is many copies of the map, each with controls of its own, and the map's test poses. A deep rig is
one chain of hinges, with no test poses.
"""

import json
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"


def renamed(item, names, suffix):
    """A copy of some JSON in which every string among `names`, as a key or a value, has the suffix."""
    if isinstance(item, dict):
        return {renamed(key, names, suffix): renamed(value, names, suffix) for key, value in item.items()}
    if isinstance(item, list):
        return [renamed(value, names, suffix) for value in item]
    return item + suffix if isinstance(item, str) and item in names else item


def wide_rig(rig, bone_count):
    lists = ("controls", "bones", "sockets")
    names = {item["name"] for key in lists for item in rig[key]}
    copies = [renamed(rig, names, f"_{i}") for i in range(bone_count // len(rig["bones"]))]
    poses = [
        {key: {k: v for pose in same for k, v in pose.get(key, {}).items()} for key in ("controls", "bones")}
        for same in zip(*(copy["test_poses"] for copy in copies), strict=True)
    ]
    return (
        rig | {key: [item for copy in copies for item in copy[key]] for key in lists} | {"test_poses": poses}
    )


def deep_rig(_, bone_count):
    bones = [
        {"name": f"link_{i}", "rest": {"origin": [0, 0.01 * i, 0]}, "rotation_euler": [0, 0, 0]}
        | ({"parent": f"link_{i - 1}"} if i else {})
        for i in range(bone_count)
    ]
    for i, bone in enumerate(bones):
        bone["rotation_euler"][i % 3] = {"expression": "radians(v)", "variables": {"v": f"bend_{i}"}}
    return {
        "format_version": 1,
        "controls": [{"name": f"bend_{i}"} for i in range(bone_count)],
        "bones": bones,
    }


def write_map(build, rig, bone_count, path):
    grown = build(rig, bone_count) | {"asset": "grown"}
    Path(path).write_text(json.dumps(grown), encoding="utf-8")
    return len(grown.get("test_poses", []))


def measure(command, runs):
    """The least wall-clock seconds of several runs, and the peak megabytes."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=quiet), 0)
        seconds.append(time.perf_counter() - start)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
    return min(seconds), usage.ru_maxrss / 1024


def main():
    rigc, map_path, *cc = sys.argv[1:]
    rig = json.loads(Path(map_path).read_text(encoding="utf-8"))
    print("rig    bones  poses   gen ms  gen MB  cc -O2 s   cc MB  cc against 400 bones")
    for shape, build in (("wide", wide_rig), ("deep", deep_rig)):
        cc_seconds = {}
        for bones in (40, 400, 4000):
            with tempfile.TemporaryDirectory() as folder:
                # A child's peak memory starts from its parent's, so this process must stay small.
                with ProcessPoolExecutor(1) as writer:
                    poses = writer.submit(write_map, build, rig, bones, f"{folder}/grown.json").result()
                gen = measure([rigc, "gen", f"{folder}/grown.json", "-o", folder], runs=3)
                source = [f"-I{RUNTIME}", "-c", f"{folder}/grown.c", "-o", f"{folder}/grown.o"]
                cc_seconds[bones], cc_memory = measure([*cc, "-O2", *source], runs=1)
            growth = f"{cc_seconds[bones] / cc_seconds[400]:.1f}" if bones > 400 else ""
            print(
                f"{shape:5} {bones:6} {poses:6} {gen[0] * 1000:8.1f} {gen[1]:7.0f}"
                f" {cc_seconds[bones]:9.2f} {cc_memory:7.0f}  {growth}",
                flush=True,
            )


if __name__ == "__main__":
    main()
