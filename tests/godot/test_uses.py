"""What a game does with a machine."""

import json
import math

import numpy as np
import pytest
from pytest import approx


def yaw(angle):
    """By columns, as the scripts give a frame."""
    return np.array(
        [[math.cos(angle), 0, -math.sin(angle)], [0, 1, 0], [math.sin(angle), 0, math.cos(angle)]]
    )


def test_each_control_is_a_property_with_its_range(project, expected):
    controls = json.loads(expected["maxxum_150"].map.read_text())["controls"]
    found = project.ask("uses", "properties", "maxxum_150")
    for control in controls:
        hint, value = found[f"controls/{control['name']}"]
        assert list(map(float, hint.split(",")[:2])) == [control.get("min", 0), control.get("max", 1)]
        assert value == control.get("default", 0)


@pytest.mark.parametrize(
    ("control", "node"), [('Port "lift"/é', "Port hatch"), ("Starboard_tip", "Starboard scoop")]
)
def test_an_animation_player_keys_a_control(project, control, node):
    assert project.ask("uses", "keyed", "names", f"controls/{control}", node) == approx(
        [0.75, 0.75], abs=1e-4
    )


def test_a_saved_or_duplicated_machine_keeps_its_own_settings(project):
    assert project.ask("uses", "saved") == [[0.25, "green"]] * 2


def test_a_socket_is_a_child_in_metres_with_y_up(project):
    frame = project.ask("uses", "socket", "objects_alone", "Pin", {"slew": math.pi / 2 - 0.3, "reach": 1})
    assert frame[3] == approx([-0.2, 1.6, -3.1], abs=1e-5)
    # The height of Blender's Z axis after the Euler angles 0.3, 0.5 and any turn about Z.
    assert frame[1][1] == approx(math.cos(0.3) * math.cos(0.5), abs=1e-5)


@pytest.mark.parametrize(
    ("rig", "mount", "coupling", "swing"),
    [("boom_sprayer", "rear_attachment", "", 0), ("square_baler", "drawbar", "drawbar_eye", 0.4)],
)
def test_an_implement_follows_its_carrier(project, rig, mount, coupling, swing):
    implement, held, holder = map(np.array, project.ask("uses", "hitched", rig, mount, coupling, swing))
    assert held[3] == approx(holder[3], abs=1e-4)
    assert np.linalg.norm(holder[3] - [10, 0, 4]) < 2
    assert implement[:3] == approx(yaw(0.5 + swing), abs=1e-3)


def test_a_sequence_plays_as_in_blender(project, expected):
    sequence = json.loads(expected["boom_sprayer"].map.read_text())["sequences"][0]
    track, fps, start = sequence["tracks"][0], sequence.get("fps", 24), sequence.get("start", 1)
    seen = project.ask("uses", "played", "boom_sprayer", sequence["name"], track["control"])
    assert len(seen["values"]) == approx((sequence["end"] - start) / fps * 60, abs=2)
    assert seen["values"][-1] == approx(track["curve"]["keys"][-1]["at"][1])
    assert seen["values"][59] == approx(seen["after_a_second"], abs=1e-3)
    assert len(set(seen["values"])) > 30


def test_outputs_change_the_materials_of_one_machine(project):
    seen = project.ask("uses", "outputs", 0.5)
    assert seen == {
        "number": 2,
        "glow": approx([1, 0.5, 0, 2, 1], abs=1e-4),
        "blue": approx(0.5, abs=1e-4),
        "others_glow": 0,
    }


def test_variants(project):
    seen = project.ask("uses", "variants", errors=['no variant "mauve"'])
    assert seen == [[True, True], [True, True], [False, False]]


def test_parts_fade_by_their_materials(project):
    before, halfway, after, is_busy = project.ask("uses", "faded")
    assert (before, after, is_busy) == ([1, 0, 0, 1], [0, 1, 1, 1], False)
    assert halfway == approx([0.7, 0.5, 0.5, 1], abs=0.04)


@pytest.mark.parametrize("is_solid", [False, True])
def test_wheels_stand_on_the_games_ground(project, is_solid):
    seen = project.ask("uses", "grounded", is_solid)
    underside = 0.31 - is_solid * 0.1 * math.hypot(0.1, 1)
    for down, up in (seen["machine"], seen["fleet"]):
        assert down[3] == approx([1.9, 0.19, 0], abs=1e-4)
        assert up[3] == approx([3.1, underside, 0], abs=1e-4)
        assert up[1] == approx((-1) ** is_solid * np.array([-0.1, 1, 0]) / math.hypot(0.1, 1), abs=1e-4)
    assert [wheel[3][1] for wheel in seen["callback"]] == approx([0.4, -1], abs=1e-5)


def test_a_mistake_is_named_and_changes_nothing(project):
    errors = [
        'no control "lfit"',
        '"lift" must be finite',
        'no part "Spoon"',
        'no sequence "dance"',
        'no socket or bone "nose"',
        "no machine 1",
        "needs 1 finite values",
    ]
    assert project.ask("uses", "mistakes", errors=errors) == 0
