"""The machines' pages, used through their own controls."""

import json
import math

import pytest

DRAWN_BONES = """Object.fromEntries(rigcViewer.machine.rig.bones.map((bone) =>
    [bone.name, [0, 1].map((along) => rigcViewer.overlays.drawnPoint(bone, along).toArray())]))"""
PART_OPACITIES = """Object.fromEntries(rigcViewer.machine.model.pieces
    .filter(({row}) => row.part >= 0).map(({row, node, meshes}) =>
    [rigcViewer.machine.rig.parts[row.part].name,
        node.visible * meshes[0].material.opacity]))"""


@pytest.fixture
def machine_page(prepared, preview):
    return lambda name: preview(prepared(name).blend)


def assert_drawn_as_evaluated(page, rigc, map_path, **controls):
    page.settle()
    settings = [f"{name}={value}" for name, value in controls.items()]
    expected = json.loads(rigc("eval", map_path, "--json", *settings).stdout)["bones"]
    drawn = page.run(DRAWN_BONES)
    assert drawn.keys() == expected.keys()
    for name, (head, tail) in drawn.items():
        assert math.dist(head, expected[name]["head"]) < 1e-5, name
        assert math.dist(tail, expected[name]["tail"]) < 1e-5, name
    assert float(page.read("#pin-error").removesuffix(" mm")) < 0.01


def test_the_tractor_steers_lifts_and_swaps_its_wheels(machine_page, open_page, rigc, root):
    page = open_page(machine_page("maxxum_150"))
    assert page.read("#verdict") == "PASS"
    assert "ACRES_RIG_SELFTEST maxxum_150 PASS" in page.run("report.textContent")

    page.focus("#control-0")
    page.press("End")
    page.type_into("[aria-label=rear_hitch_lift_deg]", "21.5")
    assert_drawn_as_evaluated(
        page, rigc, root / "rigs/maxxum_150.json", steering_deg=38, rear_hitch_lift_deg=21.5
    )
    assert page.run("document.querySelector('[aria-label=steering_deg]').value") == "38"

    first = {
        "front_weights": 1,
        "front_linkage": 0,
        "single_wheels": 1,
        "dual_wheels": 0,
        "wide_mudguards": 0,
    }
    assert page.run(PART_OPACITIES) == first
    page.click("[value=dual_wheels]")
    page.settle()
    assert page.run(PART_OPACITIES) == first | {"single_wheels": 0, "dual_wheels": 1, "wide_mudguards": 1}

    page.click("#reset")
    assert_drawn_as_evaluated(page, rigc, root / "rigs/maxxum_150.json")
    assert page.run(PART_OPACITIES) == first


def mean_colour(page):
    """Of what is drawn on the canvas."""
    return page.run("""(() => {
        rigcViewer.stage.render();
        const context = new OffscreenCanvas(64, 64).getContext('2d');
        context.drawImage(canvas, 0, 0, 64, 64);
        const pixels = context.getImageData(0, 0, 64, 64).data;
        return [0, 1, 2].map((channel) =>
            pixels.filter((_, i) => i % 4 === channel).reduce((a, b) => a + b) / 4096);
    })()""")


def test_a_finish_repaints_the_polaris(machine_page, open_page):
    page = open_page(machine_page("polaris"))
    assert page.read("#variants .choices").split() == [
        "graphite",
        "forest_green",
        "desert_tan",
        "deep_blue",
    ]
    materials = (
        "rigcViewer.machine.model.pieces.flatMap(({meshes}) => meshes.map(({material}) => material.name))"
    )
    before, (red, _, blue) = set(page.run(materials)), mean_colour(page)

    page.click("[value=deep_blue]")
    page.settle()
    assert set(page.run(materials)) ^ before == {"Paint — graphite", "Paint — deep blue"}
    new_red, _, new_blue = mean_colour(page)
    assert new_blue - new_red > blue - red + 2


def test_the_fold_plays_to_its_end_and_the_mesh_follows(machine_page, open_page, rigc, root):
    page = open_page(machine_page("boom_sprayer"))
    half_width = """Math.max(...rigcViewer.machine.model.pieces.flatMap(({meshes}) => meshes).map((mesh) =>
        mesh.geometry.boundingBox.clone().setFromObject(mesh, true).max.z))"""
    assert page.run(half_width) == pytest.approx(5.95, abs=0.1)

    page.focus("[aria-label='Play fold']")
    page.press("Enter")
    page.wait_for("rigcViewer.machine.playback.seconds > 0")
    assert_drawn_as_evaluated(page, rigc, root / "rigs/boom_sprayer.json", boom_deg=90, boom_height_m=0.4)
    assert page.run(half_width) == pytest.approx(1.45, abs=0.15)
