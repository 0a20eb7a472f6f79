"""What a rigger looks for in the viewer."""

import json
import math

import pytest
from pytest import approx

SHOWN = """rigcViewer.machine.model.pieces
    .filter(({node}) => node.visible && node.parent.visible).map(({row}) => row.name)"""
CONTROLS = "({...rigcViewer.machine.controls})"
ON_SCREEN = """rigcViewer.machine.rig.bones.flatMap((bone) => [0, 1].map((along) => rigcViewer.overlays
    .drawnPoint(bone, along).applyMatrix4(rigcViewer.overlays.root.matrixWorld)
    .project(rigcViewer.stage.camera).toArray()))"""


def box(label):
    return f"input[aria-label='{label}']"


def choose(page, text):
    page.run(f"""traced.value = [...traced.options].find((each) => each.text === {json.dumps(text)}).value;
        traced.dispatchEvent(new Event('change'))""")


@pytest.fixture
def meter(scene, preview, open_page):
    return open_page(preview(scene("meter")))


@pytest.fixture
def handles(scene, preview, open_page):
    return open_page(preview(scene("handles")))


def test_a_still_body_shows_and_scenery_has_a_switch(meter):
    shown = set(meter.run(SHOWN))
    assert {"Housing", "Pointer"} <= shown
    assert "Bench" not in shown
    meter.click("[value=Scenery]")
    assert set(meter.run(SHOWN)) == shown | {"Bench"}


def test_node_materials_have_their_base_colours(meter):
    found = meter.run("""Object.fromEntries(rigcViewer.machine.model.pieces.map(
        ({row, meshes: [{material}]}) => [row.name,
            material.map ? material.map.image.width : [...material.color]]))""")
    assert found["diffuse"] == approx([0.8, 0.1, 0], abs=1e-3)
    assert found["ramp"] == approx([0.4, 0.1, 0.4], abs=1e-3)
    assert found["group"] == approx([0, 0.1, 0.8], abs=1e-3)
    assert found["mix"] == approx([0.6, 0.1, 0.2], abs=1e-3)
    assert found["picture"] == 4


def test_a_socket_traces_its_path(meter):
    choose(meter, "Tip")
    assert meter.read("#sweep") == "Over load: 0.300 m long"
    path = meter.run("rigcViewer.trace.drawnPoints().map((point) => point.toArray())")
    assert path[0] == approx([0.25, 0.25, 0], abs=1e-6)
    assert path[-1] == approx([0.1 + 0.15 * math.cos(2), 0.25, 0.15 * math.sin(2)], abs=1e-6)
    assert meter.run(CONTROLS) == {"load": 0}
    choose(meter, "None")
    meter.settle()
    assert meter.run("rigcViewer.trace.drawnPoints()") == []


def test_a_box_steps_sensibly_and_has_room_for_any_value(meter):
    meter.type_into(box("load"), "2")
    meter.press("ArrowUp")
    assert meter.run(CONTROLS) == {"load": 2.1}
    for typed in ("-1234.56789012", "-123456789012345", "0.123456789"):
        meter.type_into(box("load"), typed)
        assert meter.read(box("load"), "value") == typed
        meter.press("Tab")
        assert float(meter.read(box("load"), "value")) == approx(float(typed), rel=0.05)
        assert meter.read(box("load"), "scrollWidth") <= meter.read(box("load"), "clientWidth")
        assert meter.run(CONTROLS) == {"load": float(typed)}


def test_a_box_that_has_the_focus_follows_a_sequence(handles):
    handles.click(box("keyed Rotate X"))
    handles.run("document.querySelector('#sequences .row button').click()")
    assert float(handles.read(box("keyed Rotate X"), "value")) == approx(120 / math.sqrt(3), abs=0.01)
    assert handles.run("document.activeElement.ariaLabel") == "keyed Rotate X"


def test_handles_have_short_labels_under_their_bones(handles):
    groups = """Object.fromEntries([...document.querySelectorAll('fieldset')].map((group) =>
        [group.firstChild.innerText,
            [...group.querySelectorAll('label, .unit')].map((e) => e.innerText).join(' ')]))"""
    turns = "Rotate X ° Rotate Y ° Rotate Z °"
    assert handles.run(groups) == {
        "Goal.L": "Move X m Move Y m Move Z m",
        "euler": "Rotate Z °",
        "hinge": "Rotate X °",
        "ball": turns,
        "keyed": turns,
    }


def test_handles_turn_by_degrees(handles):
    for bone, axis in (("euler", "Z"), ("hinge", "X"), ("ball", "Y"), ("keyed", "Z")):
        handles.type_into(box(f"{bone} Rotate {axis}"), "70")
        turned = handles.run(f"""{{
            const {{rest, posed}} = rigcViewer.machine.mountFrames('{bone}');
            rigcViewer.machine.swing.clone().setFromRotationMatrix(rest.invert().multiply(posed)).toArray();
        }}""")
        half = math.radians(35)
        assert turned == approx(
            [*(math.sin(half) * (each == axis) for each in "XYZ"), math.cos(half)], abs=1e-6
        )


def test_a_loop_that_cannot_close_is_marked(handles):
    assert handles.read("#status") == "Possible"
    assert handles.read("#mark", "hidden")
    handles.type_into(box("Goal.L Move X"), "4")
    assert handles.read("#status") == handles.read("#mark") == "Cannot close at lower"
    x, y, _ = handles.run(ON_SCREEN)[
        2 * handles.run("rigcViewer.machine.rig.bones.findIndex(({name}) => name === 'lower')") + 1
    ]
    width, height = handles.run("[canvas.clientWidth, canvas.clientHeight]")
    assert handles.middle_of("#mark") == approx([(1 + x) * width / 2, (1 - y) * height / 2], abs=1)
    handles.click("#reset")
    assert handles.read("#mark", "hidden")


@pytest.mark.parametrize(("mesh", "metres"), [(False, 0), (True, 300)])
def test_the_bones_fill_the_view(prepared, preview, open_page, mesh, metres):
    handles = open_page(preview(prepared("handles").blend if mesh else prepared("handles").map))
    handles.type_into(box("Goal.L Move X"), str(metres))
    handles.focus("#canvas")
    handles.press("-")
    handles.click("#fit")
    handles.settle()
    points = handles.run(ON_SCREEN)
    assert 0.7 < max(abs(number) for point in points for number in point[:2]) < 1
    assert all(abs(depth) < 1 for *_, depth in points)


def test_outputs_show_and_a_part_group_appears_once(prepared, preview, open_page):
    page = open_page(preview(prepared("outfitted").blend))
    assert page.read_all("#controls .row label") == ["lift"]
    assert page.read_all("#parts input", "checked") == [True, False]
    assert {"Flag", "Fork"}.isdisjoint(page.run(SHOWN))
    page.click("[value=Fork]")
    page.type_into(box("lift"), "1")
    assert page.read_all("#parts input", "checked") == [False, True]
    assert {"Flag", "Fork", "Tine"} <= set(page.run(SHOWN))
    assert "Bellows.Squash: 1/2\n0.9" in page.read("#outputs")
    assert page.run(
        "rigcViewer.machine.object.getObjectByName('Drum').children[0].morphTargetInfluences"
    ) == approx([0.9])

    page.resize(360, 640, touch=True)
    targets = page.read_all("button, select, summary, .chip, .row input", "getBoundingClientRect().toJSON()")
    assert min(min(each["width"], each["height"]) for each in targets if each["width"]) >= 44
    assert max(page.read_all("html, aside", "scrollWidth")) <= 360


def test_a_large_mesh_is_refused_or_decimated(scene, rigc, open_page, tmp_path):
    page = tmp_path / "dense.html"
    refused = rigc("preview", scene("dense"), "-o", page, "--poses", 2, status=1).stderr
    assert '510,008 vertices, and a page holds 500,000; the most are in "Sheet" (510,000)' in refused
    assert "--decimate" in refused
    assert not page.exists()

    rigc("preview", scene("dense"), "-o", page, "--poses", 2, "--decimate")
    counts = open_page(page).run("""Object.fromEntries(rigcViewer.machine.model.pieces.map(
        ({row, meshes: [{geometry}]}) => [row.name, geometry.attributes.position.count]))""")
    assert 450_000 < counts["Sheet"] < 505_000
    assert counts["Knob"] == 24  # three to a corner, for the normals
