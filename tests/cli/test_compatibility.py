"""tests/compat/format1/ holds maps as rigc 0.1.0 exported them from Blender 3.4 and 4.3.

Every later release must pass them as they are: add maps, but never edit one or export it again.
"""

import harness

FROZEN = sorted((harness.ROOT / "tests/compat/format1").glob("*.json"))


def test_maps_of_format_1_still_pass(rigc, tmp_path):
    assert len(FROZEN) >= 10
    result = rigc("check", *FROZEN)
    assert result.stdout.endswith(f"passed={len(FROZEN)} of {len(FROZEN)}\n")
    assert result.stderr == ""
    assert rigc("gen", *FROZEN, "-o", tmp_path).stderr == ""
