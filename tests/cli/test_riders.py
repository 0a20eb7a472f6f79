"""An object that rides on a bone shares its entry, and its name still finds its deformation and frame."""

import json

import pytest
from maps import gate, write
from programs import generate, output_of

PROGRAM = """
#include <stdio.h>
#include "gate.h"
int main(void) {
    rig_rigid deform[GATE_BONE_COUNT];
    const rig_real controls[] = {90};
    gate_evaluate(controls, deform);
    const rig_socket *bolt = &gate_rig.sockets[GATE_SOCKET_BOLT_001];
    const rig_vec3 at = rig_rigid_apply(deform[GATE_BONE_BOLT_001], bolt->rest.t);
    printf("%d %d %d %d %.3f %.3f %.3f", GATE_BONE_COUNT, rig_find_bone(&gate_rig, "Bolt.001"),
           rig_find_bone(&gate_rig, "Latch"), rig_find_socket(&gate_rig, "Bolt.001"), at.x, at.y, at.z);
    return GATE_SOCKET_LATCH != 0 || GATE_BONE_LATCH != 0;
}
"""


def bolted(**bolt):
    """The gate, with a mirrored bolt on its leaf, and a rider whose name is nearly the socket's."""
    rig = gate()
    rig["sockets"][0]["name"] = "Latch"
    rest = {"origin": [0.3, 1, 0.5], "x": [-2, 0, 0]}
    return rig | {
        "riders": [
            {"name": "Bolt.001", "bone": "leaf", "rest": rest} | bolt,
            {"name": "latch", "bone": "post"},
        ]
    }


def test_a_program_finds_it_by_constant_and_by_name(tmp_path):
    generate(tmp_path, bolted())
    assert output_of(tmp_path, PROGRAM) == "2 1 -1 1 -0.900 0.200 0.500"


def test_eval_info_and_checks_know_it(rigc, tmp_path):
    checks = [
        {"controls": {"open_deg": 90}, key: "Bolt.001", "at": [-0.9, 0.2, 0.5]} for key in ("head", "socket")
    ]
    path = write(tmp_path / "gate.json", bolted() | {"checks": checks})
    pose = json.loads(rigc("eval", path, "open_deg=90", "--json").stdout)
    assert pose["bones"]["Bolt.001"]["matrix"] == pose["bones"]["leaf"]["matrix"]
    assert pose["bones"]["Bolt.001"]["head"] == pytest.approx([-0.9, 0.2, 0.5])
    assert "\nBolt.001  -0.900000  0.200000  0.500000 " in rigc("eval", path, "open_deg=90").stdout
    assert "Bolt.001.head_x" in rigc("eval", path, "--sweep", "open_deg=0:90:2").stdout
    assert "\n2 riders\n  Bolt.001 " in rigc("info", path).stdout
    assert "checks: 2 of 2 hold" in rigc("check", path).stdout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "post"}, 'rider "post": a bone has the same name'),
        ({"name": "latch"}, 'duplicate rider name "latch"'),
        ({"name": "Latch", "bone": "post"}, "a socket on another bone has the same name"),
        ({"bone": "laef"}, 'did you mean "leaf"?'),
    ],
)
def test_a_name_that_could_mean_two_things_is_an_error(change, message, rigc, tmp_path):
    assert message in rigc("check", write(tmp_path / "gate.json", bolted(**change)), status=1).stderr


def test_a_socket_may_be_a_rider_too(rigc, tmp_path):
    listing = rigc("info", write(tmp_path / "gate.json", bolted(name="Latch"))).stdout
    assert "\n0 sockets\n\n2 riders\n" in listing
