"""What Blender shows, for the suites of the engines to compare with."""

import json
from dataclasses import dataclass
from pathlib import Path

import harness
import numpy as np

HERE = Path(__file__).parent
MACHINES = sorted(path.stem for path in (harness.ROOT / "rigs/blender").glob("*.py"))
SCENES = ["names", "centimetres", "objects_alone", "stretched", "bendy", "instanced", "outfitted"]
PLAIN_SCENES = [name for name in SCENES if name != "bendy"]  # which Blender's own exporter can write
PROBING = "cart"  # a scene whose poses depend on its ground
TOLERANCE = 1e-4  # metres
_FARTHEST = 1e-3  # a point with no other this near counts as infinitely far


@dataclass(frozen=True)
class Expected:
    blend: Path
    map: Path
    mesh: Path  # from `rigc export --mesh`
    plain_mesh: Path  # for a scene: from Blender's glTF exporter with its own defaults, in the last pose
    poses: list  # each has "controls", "hidden", and "meshes": points in metres with Y up, by object


def prepare_all(names, folder):
    """Of MACHINES and SCENES, by name. Blender is slow to start, so one run records them all."""
    blends = {name: folder / f"{name}.blend" for name in names}
    for name, blend in blends.items():
        if name in MACHINES:
            harness.run_blender(harness.ROOT / f"rigs/blender/{name}.py", blend)
        elif not blend.exists():
            harness.run_blender(HERE / "scenes.py", folder, *SCENES, PROBING)
        outputs = ["-o", blend.with_suffix(".json"), "--mesh", blend.with_suffix(".glb")]
        harness.run_rigc("export", blend, *outputs, "--poses", 24)
    harness.run_blender(HERE / "record.py", *blends.values(), "--plain", *(set(names) & set(SCENES)))
    return {name: _recorded(blend) for name, blend in blends.items()}


def prepare(name, folder):
    return prepare_all([name], folder)[name]


def _recorded(blend):
    rig_map, mesh, plain, poses = map(blend.with_suffix, (".json", ".glb", ".plain.glb", ".poses.json"))
    return Expected(blend, rig_map, mesh, plain, json.loads(poses.read_text()))


def _farthest_from(points, others):
    """Looks only among the others that are near along one slanted axis."""
    axis = np.array([0.48, 0.6, 0.64])
    others = np.unique(others, axis=0)
    others = others[np.argsort(others @ axis)]
    first, end = (np.searchsorted(others @ axis, points @ axis + side * _FARTHEST) for side in (-1, 1))
    nearest = np.full(len(points), np.inf)
    for step in range((end - first).max()):
        near = others[np.minimum(first + step, len(others) - 1)]
        nearest = np.minimum(nearest, np.linalg.norm(points - near, axis=1))
    return nearest.max()


def worst_gap(pose, drawn):
    """How far a vertex on either side is from the nearest of its object on the other, and that object's name.

    `drawn` has the points of every piece by name, hidden or not.
    """
    assert drawn.keys() == pose["meshes"].keys()
    pairs = {
        name: (np.array(drawn[name], float), np.array(points)) for name, points in pose["meshes"].items()
    }
    assert all(np.isfinite(own).all() for own, _ in pairs.values())
    return max((max(_farthest_from(a, b), _farthest_from(b, a)), name) for name, (a, b) in pairs.items())
