"""The self-test compares sequences with the samples that Blender gave, in gen and as compiled C."""

import json

import pytest

MAIN = """\
#include <stdio.h>
#include "door.h"
static void print(void *file, const char *text) { fputs(text, (FILE *)file); }
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(DOOR_BONE_COUNT)];
    return !rig_selftest(&door_test_poses, scratch, sizeof scratch / sizeof *scratch, print, stdout);
}
"""


def door(folder, extrapolation="LINEAR", **samples):
    """Blender has the door turn by 0.1 a frame, past its keys."""
    keys = [{"at": [x, x / 10], "interpolation": "LINEAR"} for x in (1, 2)]
    track = {
        "control": "open",
        "curve": {"keys": keys, "extrapolation": extrapolation},
        "test_samples": {"frames": [1.5, 14], "values": [0.15, 1.4]} | samples,
    }
    rig_map = {
        "format_version": 2,
        "asset": "door",
        "controls": [{"name": "open"}],
        "bones": [{"name": "leaf", "rotation_euler": [0, 0, "open"]}],
        "sequences": [{"name": "swing", "end": 2, "tracks": [track]}],
        "test_poses": [{"controls": {}, "bones": {"leaf": [0, 0, 0, 1, 0, 0, 0]}}],
    }
    (folder / "door.json").write_text(json.dumps(rig_map))
    return folder / "door.json"


def test_gen_refuses_a_sequence_that_misses_its_samples(rigc, tmp_path):
    assert "  sequences: 2 of 2 samples match\n" in rigc("check", door(tmp_path)).stdout
    result = rigc("gen", door(tmp_path, "CONSTANT"), "-o", tmp_path / "c", status=1)
    assert 'error: sequence "swing": it does not give the values that Blender plays' in result.stderr


@pytest.mark.parametrize(("extrapolation", "status"), [("LINEAR", 0), ("CONSTANT", 1)])
def test_the_compiled_self_test_plays_sequences(extrapolation, status, rigc, cc, run, tmp_path):
    rigc("gen", door(tmp_path, extrapolation), "-o", tmp_path, "--with-runtime", "--force")
    (tmp_path / "main.c").write_text(MAIN)
    cc(*tmp_path.glob("*.c"), "-o", tmp_path / "selftest")
    blame = 'worst: sequence "swing" on frame 14.000000: open=0.200000, where Blender has 1.400000'
    assert (blame in run(tmp_path / "selftest", status=status).stdout) == bool(status)


def test_samples_need_a_value_for_each_frame(rigc, tmp_path):
    assert "test_samples.values" in rigc("check", door(tmp_path, values=[1]), status=1).stderr
