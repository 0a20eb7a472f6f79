"""What Blender says of a file that it cannot open becomes a clear cause."""

import pytest

SAVE = """
import sys, bpy
for name in ("plain", "compressed"):
    bpy.ops.wm.save_as_mainfile(filepath=f"{sys.argv[-1]}/{name}.blend", compress=name == "compressed")
"""


@pytest.fixture(scope="module")
def saved(blender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "save.py").write_text(SAVE)
    blender(folder / "save.py", folder)
    return folder


@pytest.mark.parametrize("name", ["plain", "compressed"])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_a_truncated_file_is_called_so(rigc, saved, tmp_path, name, share):
    whole = (saved / f"{name}.blend").read_bytes()
    (tmp_path / "x.blend").write_bytes(whole[: int(len(whole) * share)])
    errors = rigc("export", "x.blend", "-o", "x.json", status=1, cwd=tmp_path).stderr
    assert "cut short" in errors.splitlines()[0]
