"""Compiled C at the edges: huge spins, degenerate aims, absurd controls and split functions.

Expected values come from exact fractions and plane geometry. Every run is under UBSan, and also compares both
batch layouts with the single pose.
"""

import itertools
import math
import random
import struct
from fractions import Fraction
from pathlib import Path

import harness
import maps
import pytest

RUNTIME = harness.ROOT / "runtime"
SANITIZERS = "shift,signed-integer-overflow,integer-divide-by-zero,bounds,float-cast-overflow"
FLAGS = ["-Og", "-ffp-contract=off", f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all"]
PRECISIONS = {"double": [], "float": ["-DRIG_FLOAT"]}
SOLVERS = ("math", "batch", "def", "text", "affine", "euler", "polar")


@pytest.fixture(scope="module", params=PRECISIONS)
def precision(request):
    return request.param


@pytest.fixture(scope="module")
def compile_rig(precision, tmp_path_factory):
    """compile_rig(controls, bones) gives a function from rows of controls to rows of (q, t) by bone."""
    flags = [*FLAGS, *PRECISIONS[precision], f"-I{RUNTIME}"]
    objects = tmp_path_factory.mktemp("runtime")
    harness.run_cc(*flags, "-c", *(RUNTIME / f"rigc_{name}.c" for name in SOLVERS), cwd=objects)

    def build(controls, bones):
        folder = tmp_path_factory.mktemp("rig")
        # These rigs are tried far outside any range. With none, gen has no reason to refuse them in float.
        rig = {
            "format_version": 1,
            "controls": [{"name": name, "max": 0} for name in controls],
            "bones": bones,
        }
        harness.run_rigc("gen", maps.write(folder / "edge.json", rig), "-o", folder)
        sources = [Path(__file__).with_name("pose_driver.c"), folder / "edge.c", folder / "edge.batch.c"]
        header = ["-DASSET=edge", "-include", folder / "edge.batch.h"]
        harness.run_cc(*flags, *header, *sources, *objects.glob("*.o"), "-o", folder / "pose")

        def pose(rows):
            lines = harness.run(folder / "pose", input=" ".join(repr(x) for row in rows for x in row)).stdout
            numbers = [[float(word) for word in line.split()] for line in lines.splitlines()]
            assert len(numbers) == len(rows)
            return [[(row[i : i + 4], row[i + 4 : i + 7]) for i in range(0, len(row), 7)] for row in numbers]

        pose.source = (folder / "edge.c").read_text()
        return pose

    return build


def as_float(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def driver(expression, *controls):
    return {"expression": expression, "variables": {name: name for name in controls}}


def rotate(q, p):
    def cross(a, b):
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    across = [2 * x for x in cross(q[:3], p)]
    return [p[i] + q[3] * across[i] + cross(q[:3], across)[i] for i in range(3)]


def degrees_off(q, exact_degrees):
    turned = Fraction(math.degrees(2 * math.atan2(q[2], q[3])))
    return abs(float((turned - exact_degrees + 180) % 360 - 180))


def test_spins_stay_exact_through_any_gear_ratio(compile_rig, precision):
    ratios = ["1", "0.048", "14", "-3.7", "0.3333", "41", "0.00123"]
    spins = {f"v*{ratio}*pi/180": lambda v, w, r=ratio: v * Fraction(r) for ratio in ratios} | {
        "radians(v*2.5 - w*0.7 + 1000)": lambda v, w: v * Fraction("2.5") - w * Fraction("0.7") + 1000,
        "radians((v*14) % 360)": lambda v, w: v * 14,
        "radians(v)/7 % (2*pi)": lambda v, w: v / 7,
        "radians(v*3) if v > 0 else radians(w*7)": lambda v, w: v * 3 if v > 0 else w * 7,
        "radians(v*250)": lambda v, w: v * 250,
    }
    bones = [{"name": text, "rotation_euler": [0, 0, driver(text, "v", "w")]} for text in spins]
    limit, dice = {"double": 1e12, "float": 1e6}[precision], random.Random(1)
    rows = [
        [as_float(dice.uniform(-limit, limit)) + (limit > 1e6) * dice.random() for _ in "vw"]
        for _ in range(300)
    ]
    for row, deform in zip(rows, compile_rig("vw", bones)(rows), strict=True):
        for (text, exact), (q, _) in zip(spins.items(), deform, strict=True):
            assert degrees_off(q, exact(*map(Fraction, row))) < 0.01, (text, row)


def test_whole_numbers_fall_on_pythons_side_of_every_step(compile_rig, precision):
    texts = [f"(v*{gain} + 2) % {period}" for gain in (1, 5, -7, 100) for period in (2, 24, -360)]
    texts += ["fmod(v*5, 2)", "floor((v*10) % 24)", "v*3 % (w + 5)", "floor(log10(fabs(v) + 1))"]
    texts += ["v // 0.1"] if precision == "double" else []  # it hangs on the last bit of a double
    bones = [{"name": text, "location": [driver(text, "v", "w"), 0, 0]} for text in texts]
    rows = [[v, 1] for v in range(-400, 1100)]
    for (v, w), deform in zip(rows, compile_rig("vw", bones)(rows), strict=True):
        for text, (_, t) in zip(texts, deform, strict=True):
            assert t[0] == pytest.approx(eval(text, vars(math) | {"v": v, "w": w}), abs=1e-4), (text, v)


def test_aims_are_true_in_every_direction(compile_rig):
    axes = [f"TRACK_{sign}{axis}" for sign in ("", "NEGATIVE_") for axis in "XYZ"]
    bones = [{"name": "target", "location": list("xyz")}] + [
        {
            "name": axis,
            "constraints": [{"type": "DAMPED_TRACK", "track_axis": axis, "target": {"bone": "target"}}],
        }
        for axis in axes
    ]
    sizes = (-1, -1e-3, -1e-6, 0, 1e-6, 1e-3, 1)
    rows = [
        [as_float(x * scale) for x in p]
        for p in itertools.product(sizes, repeat=3)
        for scale in (1e-4, 1, 1e5)
    ]
    for row, deform in zip(rows, compile_rig("xyz", bones)(rows), strict=True):
        for index, (q, _) in enumerate(deform[1:]):
            axis = [(1 if index < 3 else -1) * (i == index % 3) for i in range(3)]
            length = math.hypot(*row)
            aim = [x / length for x in row] if length else axis
            assert math.dist(rotate(q, axis), aim) < 1e-5, (axes[index], row)
            assert abs(q[index % 3]) < 1e-6, "a swing has no twist"
            if aim == [-x for x in axis]:
                assert abs(q[(index + 2) % 3]) == 1, "it flips about Z for X, X for Y and Y for Z"


def hazardous_bones():
    expressions = [
        "a*b",
        "a/b",
        "a**b",
        "exp(a)",
        "log(a, b)",
        "tan(a)",
        "a % b",
        "sqrt(a)",
        "a*1e30",
        "acos(a)",
        "floor(a)*b",
        "atan2(a, b)",
        "a+b",
        "sinh(a)",
        "fmod(a, 0.3)",
        "round(a, int(b))",
    ]
    aims = ["DAMPED_TRACK", "STRETCH_TO", "TRACK_TO", "LOCKED_TRACK", "COPY_ROTATION", "LIMIT_DISTANCE"]
    bones = [{"name": "b0", "length": 0}]
    for i, text in enumerate(expressions, 1):
        channel = ("location", "rotation_euler", "location", "scale")[i % 4]
        bone = {"name": f"b{i}", "parent": f"b{i // 2}", channel: [driver(text, "a", "b"), "b", 1]}
        if i <= len(aims):
            settings = {"STRETCH_TO": {"rest_length": 1}, "LIMIT_DISTANCE": {"distance": 1}}.get(
                aims[i - 1], {}
            )
            bone["constraints"] = [
                {"type": aims[i - 1], "target": {"bone": f"b{i - 1}"}, "influence": "a" if i == 5 else 1}
                | settings
            ]
        bones.append(bone)
    return bones


def test_finite_controls_give_finite_output_and_others_no_trap(compile_rig, precision):
    largest = {"double": 1.79e308, "float": 3.4e38}[precision]
    finite = [
        sign * x for x in (0.0, 1e-45, 1e-20, 0.5, 1.0, math.pi / 2, 1e9, 1e19, largest) for sign in (1, -1)
    ]
    rows = list(itertools.product([*finite, math.inf, -math.inf, math.nan], repeat=2))
    for row, deform in zip(rows, compile_rig("ab", hazardous_bones())(rows), strict=True):
        if all(map(math.isfinite, row)):
            assert all(math.isfinite(x) for q, t in deform for x in q + t), row


def test_a_rig_split_into_chunks_carries_values_and_conditions(compile_rig):
    count = 110
    bend = "v * {} if v > 0 else sqrt(-v) * {}"
    bones = [
        {
            "name": f"b{i}",
            "rest": {"origin": [0, i / 100, 0]},
            "rotation_euler": [0, 0, driver(bend.format(i / 1e4, (count - i) / 1e4), "v")],
        }
        | ({"parent": f"b{i - 1}"} if i else {})
        for i in range(count)
    ]
    pose = compile_rig("v", bones)
    assert "chunk3_of_edge_evaluate" in pose.source
    for v, deform in zip((0.75, -2.25), pose([[0.75], [-2.25]]), strict=True):
        heading, head = 0.0, [0.0, 0.0, 0.0]
        for i, (q, t) in enumerate(deform):
            posed = [a + b for a, b in zip(rotate(q, [0, i / 100, 0]), t, strict=True)]
            assert math.dist(posed, head) < 1e-4
            heading += v * i / 1e4 if v > 0 else math.sqrt(-v) * (count - i) / 1e4
            assert degrees_off(q, Fraction(math.degrees(heading))) < 0.01
            head = [head[0] - math.sin(heading) / 100, head[1] + math.cos(heading) / 100, 0]
