"""A map knows the files that it was exported from."""

import shutil

MODEL = """
import sys, bpy
folder = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.data.libraries.write(f"{folder}/parts/lamp.blend", {bpy.data.objects.new("lamp", None)})
with bpy.data.libraries.load(f"{folder}/parts/lamp.blend", link=True) as (_, taken):
    taken.objects = ["lamp"]
slider = bpy.data.objects.new("slider", None)
for frame in (1, 9):
    slider.location.x = frame
    slider.keyframe_insert("location", frame=frame)
for each in (slider, *taken.objects):
    bpy.context.scene.collection.objects.link(each)
bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/x.blend")
bpy.ops.file.make_paths_relative()
bpy.ops.wm.save_mainfile()
"""


def test_a_change_to_the_file_or_a_library_makes_the_map_stale(rigc, blender, tmp_path):
    (tmp_path / "first/parts").mkdir(parents=True)
    (tmp_path / "model.py").write_text(MODEL)
    blender(tmp_path / "model.py", tmp_path / "first")
    rigc("export", "first/x.blend", "-o", "x.json", "--poses", 2, "--if-stale", cwd=tmp_path)
    shutil.move(tmp_path / "first", tmp_path / "moved")

    def without_blender(option, status):
        words = ["export", "moved/x.blend", "-o", "x.json", option]
        return rigc(*words, status=status, env={"BLENDER": "none"}, cwd=tmp_path)

    assert without_blender("--check", 0).stdout == "moved/x.blend\nmoved/parts/lamp.blend\n"
    assert without_blender("--if-stale", 0).stderr == ""
    for name in ("moved/parts/lamp.blend", "moved/x.blend"):
        data = bytearray((tmp_path / name).read_bytes())
        data[-1] ^= 1
        (tmp_path / name).write_bytes(data)
        for option in ("--check", "--if-stale"):
            assert f"out of date: {name} has changed" in without_blender(option, 1).stderr
