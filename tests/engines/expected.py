"""What Blender shows, for the suites of the engines to compare with."""

import json
from dataclasses import dataclass
from pathlib import Path

import harness
import numpy as np

HERE = Path(__file__).parent
MACHINES = sorted(path.stem for path in (harness.ROOT / "rigs/blender").glob("*.py"))
SCENES = ["names", "centimetres", "objects_alone", "stretched", "bendy", "instanced", "outfitted"]
TOLERANCE = 1e-4  # metres
_FARTHEST = 1e-3  # a point with no other this near counts as infinitely far


@dataclass(frozen=True)
class Expected:
    blend: Path
    map: Path
    mesh: Path  # from `rigc export --mesh`
    plain_mesh: Path  # for a scene: from Blender's glTF exporter with its own defaults, in the last pose
    poses: list  # each has "controls", "hidden", and "meshes": points in metres with Y up, by object


def prepare(name, folder):
    """Of one of the MACHINES or the SCENES."""
    blend, rig_map, mesh, plain, poses = (
        folder / f"{name}.{suffix}" for suffix in ("blend", "json", "glb", "plain.glb", "poses.json")
    )
    if name in MACHINES:
        harness.run_blender(harness.ROOT / f"rigs/blender/{name}.py", blend)
    elif not blend.exists():
        harness.run_blender(HERE / "scenes.py", folder, *SCENES)
    harness.run_rigc("export", blend, "-o", rig_map, "--mesh", mesh, "--poses", 24)
    harness.run_blender(HERE / "record.py", rig_map, poses, *([plain] if name in SCENES else []), blend=blend)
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
