"""Small maps for the command-line tests. Their poses come from plane geometry."""

import json
import math


def gate(asset="gate", post="post", leaf="leaf", control="open_deg"):
    """A leaf 2 m long on an upright hinge at x = 0.1."""

    def pose(degrees):
        angle = math.radians(min(max(degrees, 0), 90))
        turn = [0, 0, math.sin(angle / 2), math.cos(angle / 2)]
        shift = [0.1 - 0.1 * math.cos(angle), -0.1 * math.sin(angle), 0]
        return {"controls": {control: degrees}, "bones": {post: [0, 0, 0, 1, 0, 0, 0], leaf: turn + shift}}

    driver = {"expression": "radians(clamp(v, lo, 90))", "variables": {"v": control, "lo": 0}}
    return {
        "format_version": 1,
        "asset": asset,
        "controls": [{"name": control, "unit": "deg", "min": 0, "max": 90}],
        "bones": [
            {"name": post},
            {
                "name": leaf,
                "parent": post,
                "rest": {"origin": [0.1, 0, 0]},
                "length": 2,
                "rotation_euler": [0, 0, driver],
            },
        ],
        "sockets": [{"name": "latch", "bone": leaf, "rest": {"origin": [0.1, 2, 1]}}],
        "test_poses": [pose(degrees) for degrees in (0, 33.25, 120)],
    }


def bent_gate():
    """A gate whose hinge is 1 mm from where its poses have it."""
    rig = gate()
    rig["bones"][1]["rest"]["origin"][0] += 0.001
    return rig


def chord(values, most, expression="acos(1 - v*v/2)"):
    """A leaf that is opened by the length of its chord. For a short one, 1 - v*v/2 loses its digits."""

    def pose(v):
        return {"controls": {"v": v}, "bones": {"leaf": [0, 0, v / 2, math.sqrt(1 - v * v / 4), 0, 0, 0]}}

    return {
        "format_version": 2,
        "asset": "gate",
        "controls": [{"name": "v", "min": 0, "max": most}],
        "bones": [
            {"name": "leaf", "rotation_euler": [0, 0, {"expression": expression, "variables": {"v": "v"}}]}
        ],
        "test_poses": [pose(v) for v in values],
    }


def many_bones(count, deep, poses=1):
    """Hinges in one chain, listed tip first, or all on one root. The poses are at rest."""
    bones = [{"name": "b0"}]
    for i in range(1, count):
        driver = {"expression": f"v * {1 + i % 97}e-6", "variables": {"v": "bend"}}
        bones.append(
            {
                "name": f"b{i}",
                "parent": f"b{i - 1 if deep else 0}",
                "rest": {"origin": [0, i / 1000, 0]},
                "rotation_euler": [driver if axis == i % 3 else 0 for axis in range(3)],
            }
        )
    rest = {"bones": {bone["name"]: [0, 0, 0, 1, 0, 0, 0] for bone in bones}}
    return {
        "format_version": 1,
        "asset": "many",
        "controls": [{"name": "bend"}],
        "bones": bones[::-1],
        "test_poses": [rest] * poses,
    }


def write(path, rig):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rig, indent=1, ensure_ascii=False), encoding="utf-8")
    return path


def contents(folder):
    """Every file in the folder, hidden ones included."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
