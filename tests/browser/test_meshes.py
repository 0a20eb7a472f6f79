"""The vertices that the page draws are where Blender puts them, however they are attached."""

import json
import math
from pathlib import Path

import pytest

DRAWN = """Object.fromEntries(rigcViewer.model.pieces.map((piece) =>
    [piece.slot, rigcViewer.model.vertices(piece).map((point) => point.toArray())]))"""


def farthest(points, others):
    return max(min(math.dist(point, other) for other in others) for point in points)


@pytest.mark.parametrize("armatures", ["one", "two", "instanced"])
def test_skins_riders_and_objects(armatures, blender, rigc, open_page, tmp_path):
    blend, recorded = tmp_path / "mixed.blend", tmp_path / "expected.json"
    blender(Path(__file__).with_name("mixed_scene.py"), blend, recorded, armatures)
    expected = json.loads(recorded.read_text())
    rigc("preview", blend, "-o", tmp_path / "mixed.html", "--poses", 8)

    page = open_page(tmp_path / "mixed.html")
    page.type_into("[aria-label=turn]", str(expected["turn"]))
    page.settle()
    drawn = page.run(DRAWN)
    assert drawn.keys() == expected["meshes"].keys()
    for name, vertices in expected["meshes"].items():
        assert max(farthest(vertices, drawn[name]), farthest(drawn[name], vertices)) < 1e-4, name
