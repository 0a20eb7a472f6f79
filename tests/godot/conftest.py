import pytest
from engine import QUICK_CC, Project
from expected import MACHINES, SCENES, prepare


@pytest.fixture(scope="session")
def expected(tmp_path_factory):
    """What Blender shows, by the name of a machine or a scene."""
    folder = tmp_path_factory.mktemp("blender")
    return {name: prepare(name, folder) for name in (*MACHINES, *SCENES)}


@pytest.fixture(scope="session")
def project(expected, rigc, tmp_path_factory):
    """One project with all of them. The scenes are there twice: in plain/, with a mesh that rigc did not write."""
    project = Project(tmp_path_factory.mktemp("godot") / "my game")
    for name, rig in expected.items():
        source = [rig.blend] if name == "centimetres" else [rig.map]
        compiler = {} if name == "maxxum_150" else QUICK_CC
        rigc("build", *source, "--for", "godot", "-o", project.folder / "some rigs/é", env=compiler)
    for name in SCENES:
        rig = expected[name]
        rigc("build", rig.map, rig.plain_mesh, "--for", "godot", "-o", project.folder / "plain", env=QUICK_CC)
    project.import_all()
    return project
