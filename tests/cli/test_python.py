"""`rigc build --for python`, on an arm of two links whose tip is known from geometry."""

import importlib
import re
import sys

import harness
import numpy as np
import pytest
from maps import write

pytestmark = pytest.mark.posix


def tip(component):
    return {"transform": {"socket": "tip"}, "component": component}


ARM = {
    "format_version": 2,
    "asset": "My Arm",
    "controls": [
        {"name": "shoulder", "min": -1, "max": 1},
        {"name": "elbow é", "min": 0.1, "max": 2, "default": 1},
    ],
    "bones": [
        {"name": "upper", "rotation_euler": [0, 0, "shoulder"]},
        {
            "name": "lower",
            "parent": "upper",
            "rest": {"origin": [0, 1, 0]},
            "rotation_euler": [0, 0, "elbow é"],
        },
    ],
    "sockets": [{"name": "tip", "bone": "lower", "rest": {"origin": [0, 2, 0]}}],
    "outputs": [
        {"name": "x", "value": tip("LOC_X")},
        {"name": "y", "value": tip("LOC_Y")},
        {"name": "root", "value": {"expression": "sqrt(v + 2)", "variables": {"v": "shoulder"}}},
    ],
}
A, B = np.linspace(-0.9, 0.9, 37), np.linspace(0.2, 1.9, 37)  # two blocks of a batch, and part of a third
X, Y = -np.sin(A) - np.sin(A + B), np.cos(A) + np.cos(A + B)


@pytest.fixture(scope="module")
def folder(rigc, tmp_path_factory):
    folder = tmp_path_factory.mktemp("my arm")
    rigc(
        "build",
        write(folder / "arm.json", ARM),
        "--for",
        "python",
        "-o",
        folder / "package",
        env={"CC": "cc -Wall -Wextra -Werror"},
    )
    return folder


@pytest.fixture(scope="module")
def arm(run, folder):
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site", folder / "package")
    assert (folder / "site/my_arm/py.typed").exists()
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "site")
        return importlib.import_module("my_arm")


def test_poses_are_those_of_geometry(arm):
    rows = np.stack([A, B]).T
    deforms = arm.evaluate(rows)[:, arm.BONES["lower"]]
    assert np.allclose(np.abs(deforms[:, 2:4]), np.abs([np.sin((A + B) / 2), np.cos((A + B) / 2)]).T)
    assert np.allclose(deforms[:, 4], np.sin(A + B) - np.sin(A))
    assert np.allclose((arm.matrices(rows)[:, 1] @ [0, 2, 0, 1])[:, :2], np.stack([X, Y], -1))
    assert np.allclose(arm.outputs({"elbow é": B}, shoulder=A)[:, :2], np.stack([X, Y], -1))


def test_any_number_of_rows_and_defaults(arm):
    assert arm.evaluate().shape == (2, 7) and arm.evaluate(np.empty((0, 2))).shape == (0, 2, 7)
    assert arm.outputs({"shoulder": A[:, None], "elbow é": B[:3]}).shape == (37, 3, 3)
    assert np.array_equal(arm.outputs(shoulder=0.5), arm.outputs([0.5, 1]))
    assert arm.RANGES.tolist() == [[-1, 1], [0.1, 2]]


def test_the_jacobian_and_solving(arm):
    expected = np.array([[-Y, -np.cos(A + B)], [X, -np.sin(A + B)]]).transpose(2, 0, 1)
    assert np.allclose(arm.jacobian(np.stack([A, B], -1))[:, :2], expected)
    found = arm.solve({"x": X, "y": Y})
    assert not found.status.any() and np.allclose(found.controls, np.stack([A, B], -1), atol=1e-3)
    held = arm.solve({"y": 1.2}, start={"shoulder": 0.3}, free=["elbow é"])
    assert held.controls[0] == 0.3 and np.cos(0.3) + np.cos(0.3 + held.controls[1]) == pytest.approx(
        1.2, abs=1e-4
    )
    assert arm.solve(y=3).status & arm.Status.NOT_CONVERGED


def test_an_impossible_pose_is_not_a_number(arm):
    assert np.isnan(arm.outputs(shoulder=[0, -3])).any(-1).tolist() == [False, True]
    assert np.isnan(arm.jacobian(shoulder=-3)).all()
    found = arm.find_fault(shoulder=[0, -3, np.nan])
    assert found.status[0] == arm.Status.OK and found.status[1] == arm.Status.OUT_OF_DOMAIN
    assert found.status[2] & arm.Status.NOT_FINITE


def test_velocities_are_those_of_geometry(arm):
    twists = arm.velocities({"shoulder": A}, {"shoulder": 2})[:, arm.BONES["lower"]]
    assert np.allclose(twists, np.stack([-2 * np.cos(A), -2 * np.sin(A), 0 * A, 0 * A, 0 * A, 2 + 0 * A], -1))


def test_the_example_plots_the_loaders_reach_and_force(rigc, run, tmp_path):
    example = harness.ROOT / "examples/loader"
    rigc("build", example / "loader.json", "--for=python", "-o", tmp_path, env={"CFLAGS": "-O0"})
    shown = run(sys.executable, example / "plot.py", tmp_path / "a.png", env={"PYTHONPATH": tmp_path}).stdout
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")

    manual = re.search(r"(?s)```python\n(.*?)```", (harness.ROOT / "docs/model.md").read_text())[1]
    run(
        sys.executable,
        "-c",
        f"{manual}assert status == 0 and len(height) == 100",
        env={"PYTHONPATH": tmp_path},
    )

    # The lift cylinder closes a triangle whose other sides are 1.3 m and 1 m. The bucket is 0.8 m long.
    top_m, force_kn = map(float, re.findall(r"[\d.]+", shown))
    length = np.linspace(1.2, 2, 1000)
    corner = np.arccos((2.69 - length**2) / 2.6)
    wrist = 1.6j + (2.4 - 1.2j) * np.exp(1j * (corner - np.arccos(1 / 2.6)))
    forces = 10 * (wrist.real + 0.8) * length / (1.3 * np.sin(corner))
    assert top_m > 2 and force_kn == pytest.approx(forces[wrist.imag <= top_m].max(), abs=0.2)


def test_the_statuses_are_the_runtimes(arm):
    bits = re.findall(r"RIG_(\w+) = (\d+)", (harness.ROOT / "runtime/rigc_status.h").read_text())
    assert {name: int(value) for name, value in bits} == dict(arm.Status.__members__)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda arm: arm.evaluate(sholder=1), "unknown control 'sholder'; did you mean 'shoulder'"),
        (lambda arm: arm.evaluate(np.zeros((2, 3))), "must hold the 2 controls, but the shape is"),
        (lambda arm: arm.outputs({"shoulder": A, "elbow é": [1, 2]}), "do not broadcast"),
        (lambda arm: arm.evaluate(shoulder=np.nan), "control 'shoulder' is not finite"),
        (lambda arm: arm.evaluate([[1, 2], [1]]), "rows of the controls differ in length"),
        (lambda arm: arm.outputs(shoulder="1"), "control 'shoulder' must be real numbers"),
        (lambda arm: arm.outputs(shoulder=None), "control 'shoulder' must be real numbers"),
        (lambda arm: arm.solve([1, 2]), "give the goals by their outputs' names"),
        (lambda arm: arm.solve({"height": 1}), "unknown output 'height'"),
    ],
)
def test_a_wrong_name_or_shape_is_named(arm, call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(arm)


def test_it_replaces_only_what_it_built(rigc, folder):
    (folder / "package/setup.py").write_text("mine")
    errors = rigc(
        "build",
        folder / "arm.json",
        "--for=python",
        "-o",
        folder / "package",
        status=1,
        env={"CFLAGS": "-O0"},
    ).stderr
    assert re.findall(r"(\w+\.\w+): error: this file was not generated", errors) == ["setup.py"]
    assert (folder / "package/setup.py").read_text() == "mine"
