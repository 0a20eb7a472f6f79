"""Parts that several groups or owners share, from a Live2D pose file to compiled C."""

import json

from maps import gate, write
from programs import output_of

GROUPS = [
    [{"Id": "bars", "Link": ["sign"]}, {"Id": "boards", "Link": None}],
    [{"Id": "mesh", "Link": ["sign"]}, {"Id": "boards"}],
]
MAIN = r"""
#include <stdio.h>
#include "gate.h"
static rig_real controls[GATE_CONTROL_COUNT], opacities[GATE_PART_COUNT];
static void step(const char *chosen, rig_real seconds) {
    rig_parts_choose(&gate_rig, chosen, controls, GATE_CONTROL_COUNT);
    rig_parts_step(&gate_rig, controls, GATE_CONTROL_COUNT, seconds, opacities, GATE_PART_COUNT);
    for (int i = 0; i < GATE_PART_COUNT; i++) printf("%s=%.2f ", gate_rig.parts[i].name, opacities[i]);
    puts("");
}
int main(void) {
    rig_parts_reset(&gate_rig, opacities, GATE_PART_COUNT);
    step("bars", 1);
    step("boards", 0.25);
    step("bars", 0.1);
}
"""


def test_a_shared_part_has_one_opacity_and_the_last_owner_wins(rigc, root, tmp_path):
    (tmp_path / "gate.pose3.json").write_text(json.dumps({"FadeInTime": 1, "Groups": GROUPS}))
    rigc("gen", write(tmp_path / "gate.json", gate()), "-o", tmp_path)
    for unused in ("gate.batch.c", "gate.poses.c"):
        (tmp_path / unused).unlink()
    runtime = [root / f"runtime/rigc_{name}.c" for name in ("parts", "text", "math", "sqrt")]
    assert output_of(tmp_path, MAIN, "-I", root / "runtime", *runtime).splitlines() == [
        "bars=1.00 sign=1.00 boards=0.00 mesh=1.00 sign=1.00 boards=0.00 ",
        # Each group in turn raises the boards by a quarter.
        "bars=0.80 sign=0.70 boards=0.50 mesh=0.70 sign=0.70 boards=0.50 ",
        # The second group has no choice now, so its first shows at once.
        "bars=0.90 sign=1.00 boards=0.00 mesh=1.00 sign=1.00 boards=0.00 ",
    ]
