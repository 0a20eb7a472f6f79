import shlex

import harness
import pytest
from engine import HERE, Project
from expected import MACHINES, PLAIN_SCENES, PROBING, SCENES, prepare_all


@pytest.fixture(scope="session")
def expected(tmp_path_factory):
    """What Blender shows, by the name of a machine or a scene."""
    return prepare_all([*MACHINES, *SCENES, PROBING], tmp_path_factory.mktemp("blender"))


@pytest.fixture(scope="session")
def quick_cc(tmp_path_factory, run):
    """An environment in which a build takes a tenth of the time."""
    folder = tmp_path_factory.mktemp("runtime")
    run(*harness.CC, "-c", "-fPIC", "-fvisibility=hidden", *harness.ROOT.glob("runtime/*.c"), cwd=folder)
    run("ar", "qcs", "runtime.a", *folder.glob("*.o"), cwd=folder)
    return {"CC": shlex.join(["sh", str(HERE / "quick_cc.sh"), str(folder / "runtime.a"), *harness.CC])}


@pytest.fixture(scope="session")
def project(expected, rigc, quick_cc, tmp_path_factory):
    """One project with all of them. In plain/ the scenes have a mesh that rigc did not write."""
    project = Project(tmp_path_factory.mktemp("godot") / "my game")
    for name, rig in expected.items():
        source = [rig.blend] if name == "centimetres" else [rig.map]
        compiler = {} if name == "maxxum_150" else quick_cc
        rigc("build", *source, "--for", "godot", "-o", project.folder / "some rigs/é", env=compiler)
    for name in PLAIN_SCENES:
        rig = expected[name]
        rigc("build", rig.map, rig.plain_mesh, "--for", "godot", "-o", project.folder / "plain", env=quick_cc)
    project.import_all()
    return project
