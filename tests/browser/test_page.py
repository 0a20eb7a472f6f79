"""The page of a map alone: odd names, the keyboard, a narrow window, and the self-test's verdicts."""

import json

import pytest

MARKUP = "</script><b>"
TITLE = "</title><i>{{files}} & 'gate'"
SWING = {"expression": "radians(v)", "variables": {"v": f"{MARKUP}_deg"}}
GATE = {
    "format_version": 1,
    "asset": TITLE,
    "controls": [{"name": f"{MARKUP}_deg", "max": 90}, {"name": "latched", "type": "bool"}],
    "bones": [
        {"name": "post"},
        {"name": MARKUP, "parent": "post", "length": 2, "rotation_euler": [0, 0, SWING]},
    ],
    "sockets": [{"name": "<img src=x>", "bone": MARKUP, "rest": {"origin": [0, 2, 0]}}],
}


def preview(rigc, folder, rig_map, *options):
    (folder / "gate.json").write_text(json.dumps(rig_map))
    rigc("preview", folder / "gate.json", "-o", folder / "a gate.html", *options)
    return folder / "a gate.html"


@pytest.fixture(scope="module")
def gate(rigc, tmp_path_factory):
    return preview(rigc, tmp_path_factory.mktemp("gate"), GATE)


def test_names_show_as_text_and_the_bones_are_drawn(gate, open_page):
    page = open_page(gate)
    assert page.run("document.title") == f"{TITLE} · rigc"
    assert page.run("[...document.querySelectorAll('td button')].map((b) => b.innerText)") == ["post", MARKUP]
    assert page.run("labels.innerText") == "<img src=x>"
    assert page.run("document.querySelectorAll('b, i, img').length") == 0
    assert page.run("rigcViewer.overlays.bones.visible && rigcViewer.machine.model.pieces.length === 0")
    assert page.run("verdict.innerText") == "No test poses"
    assert "three.js authors" in gate.read_text()


def test_it_works_by_keyboard_in_a_narrow_window(gate, open_page):
    page = open_page(gate)
    page.resize(320, 560)
    page.settle()
    widths = "[document.documentElement, document.querySelector('aside')].map((e) => e.scrollWidth)"
    assert max(page.run(widths)) <= 320

    camera = "rigcViewer.stage.camera.position.toArray()"
    page.press("Tab")
    for key in ("ArrowLeft", "+", "f"):
        before = page.run(camera)
        page.press(key)
        assert page.run(camera) != pytest.approx(before), key

    for _ in range(10):
        if page.run("document.activeElement.id") != "control-0":
            page.press("Tab")
    page.press("End")
    page.settle()
    tail = page.run("rigcViewer.overlays.drawnPoint(rigcViewer.machine.rig.bones[1], 1).toArray()")
    assert tail == pytest.approx([-2, 0, 0], abs=1e-5)


def test_a_failing_self_test_is_shown(rigc, open_page, tmp_path):
    pose = {"controls": {}, "bones": {"post": [0, 0, 0, 1, 0, 0, 0], MARKUP: [0, 0, 0, 1, 0.0002, 0, 0]}}
    page = open_page(preview(rigc, tmp_path, GATE | {"test_poses": [pose]}, "--force"))
    assert page.run("verdict.innerText") == "FAIL"
    assert MARKUP in page.run("report.innerText")
