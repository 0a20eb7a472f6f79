"""Awkward names, from the map through the C compiler to a running program, and onto a terminal."""

import csv
import io
import json
import re

import pytest
from maps import gate, write

NAMES = [
    *(
        'say "hi"',
        "back\\slash\\",
        "*/ int x; /*",
        "what??/",
        "??=",
        "%s%n%d",
        "two\nlines",
        "\x1b[2J\r\x7f\x9b",
    ),
    *("int", "class", "NULL", "main", "errno", "linux", "rig_real", "controls", "deform", "COUNT", "__", "9"),
    *(
        "Arm.L",
        "arm_l",
        "ARM L",
        "arm-l",
        "arm_l_2",
        "é1",
        "車輪",
        "\u202egnp",
        "=1+1",
        "@a;-b",
        " +1",
        "x" * 1024,
    ),
]

MAIN = """
#include <stdio.h>
#include "rigc_all_rigs.h"
static void print(void *stream, const char *text) { fputs(text, (FILE *)stream); }
static void name(const char *text) { printf("%s%c", text, 0); }
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(RIGC_ALL_RIGS_MAX_BONES)];
    for (const rig_def *const *each = rigc_all_rigs; *each; each++) {
        const rig_def *rig = *each;
        name(rig->name);
        for (int i = 0; i < rig->control_count; i++) name(rig->controls[i].name);
        for (int i = 0; i < rig->bone_count; i++) name(rig->bones[i].name);
        for (int i = 0; i < rig->socket_count; i++) name(rig->sockets[i].name);
        for (int i = 0; i < rig->slot_count; i++) name(rig->slots[i]);
        for (int i = 0; i < rig->variant_count; i++) name(rig->variants[i].name);
        for (int i = 0; i < rig->sequence_count; i++) name(rig->sequences[i].name);
        for (int i = 0; i < rig->part_count; i++) name(rig->parts[i].name);
    }
    return !rig_selftest_all(rigc_all_poses, scratch, sizeof scratch / sizeof *scratch, print, stderr);
}
"""


def awkward_rig():
    """Each name is a bone that slides by the control of that name, and everything else that has a name."""
    comment = "2 * v / 2 # */ ??/ \\"
    return {
        "format_version": 1,
        "asset": "awkward",
        "mesh": "*/\n",
        "controls": [{"name": name, "source": name} for name in NAMES],
        "bones": [
            {"name": name, "location": [{"expression": comment, "variables": {"v": name}}, 0, 0]}
            for name in NAMES
        ],
        "sockets": [{"name": name, "bone": name} for name in NAMES],
        "variants": {
            "slots": NAMES[:8],
            "finishes": [{"name": name, "materials": {NAMES[0]: name}} for name in NAMES],
        },
        "sequences": [
            {"name": name, "end": 2, "tracks": [{"control": name, "curve": {"polynomial": [0, 1]}}]}
            for name in NAMES
        ],
        "part_groups": {"groups": [[{"part": name} for name in NAMES]]},
        "test_poses": [
            {
                "controls": {name: i for i, name in enumerate(NAMES)},
                "bones": {name: [0, 0, 0, 1, i, 0, 0] for i, name in enumerate(NAMES)},
            }
        ],
    }


@pytest.fixture
def awkward(tmp_path):
    return write(tmp_path / "awkward.json", awkward_rig())


def test_names_reach_the_program_unchanged_and_files_stay_in_the_folder(rigc, cc, run, tmp_path, awkward):
    assets = [
        "../../up",
        f"{tmp_path}/absolute",
        "..",
        "rig",
        "rigc",
        "stdio",
        "int",
        "3 axles",
        "*/\nx",
        "-o",
        "車",
    ]
    maps = [awkward] + [write(tmp_path / f"{i}.json", gate(asset)) for i, asset in enumerate(assets)]
    out = tmp_path / "a/b/out"
    rigc("gen", *maps, "-o", out, "--with-runtime")
    rigc("gen", *maps, "-o", out, "--list-only")
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file() and path not in maps} == {out}

    (tmp_path / "main.c").write_text(MAIN)
    sources = [
        path for path in out.glob("*.c") if not path.name.endswith(".batch.c") or "awkward" in path.name
    ]
    cc("-I", out, *sources, tmp_path / "main.c", "-o", tmp_path / "main")
    result = run(tmp_path / "main")
    assert result.stderr.endswith(f"passed={len(maps)} of {len(maps)}\n")
    expected = "\0".join(["awkward", *NAMES * 3, *NAMES[:8], *NAMES * 3, ""])
    assert expected.replace("\r", "\n") in result.stdout  # the harness reads text
    assert set(assets) < set(result.stdout.split("\0"))


@pytest.mark.posix
def test_no_control_character_reaches_the_terminal(rigc, tmp_path, awkward):
    broken = awkward_rig()
    for bone in broken["bones"]:
        bone |= {"parent": bone["name"] + "?", bone["name"]: 0, "scale": [1, 1, {"expression": bone["name"]}]}
    failing = gate(asset="a\x1b\x9b\nb", leaf="\x1b\x9b\x7f\n", control="\x07\x9b")
    failing["bones"][1]["location"] = [1, 0, 0]
    runs = [
        rigc("info", awkward),
        rigc("eval", awkward),
        rigc("eval", awkward, "--sweep", "int=0:1:2"),
        rigc("check", write(tmp_path / "\x1b[1m.json", broken), status=1),
        rigc("check", write(tmp_path / "failing.json", failing), status=1),
    ]
    for result in runs:
        assert not re.search(
            r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|^lines", result.stdout + result.stderr, re.MULTILINE
        )
    assert 'bone "two\\nlines", parent: unknown bone "two\\nlines?"' in runs[3].stderr


def test_json_has_the_exact_names(rigc, awkward):
    assert list(json.loads(rigc("eval", awkward, "--json").stdout)["bones"]) == NAMES


def test_a_name_in_csv_cannot_become_a_formula(rigc, awkward):
    text = rigc("eval", awkward, "--sweep", "=1+1=0:1:2").stdout
    header, *rows = csv.reader(io.StringIO(text))
    assert [len(row) for row in [header, *rows]] == [1 + 10 * len(NAMES)] * 3
    assert header[0] == "'=1+1"
    assert 'say "hi".head_x' in header
    assert not [
        cell for cell in header for part in cell.split(";") if part.lstrip().startswith(tuple("=+-@"))
    ]


def test_what_was_left_out_shows_as_text(rigc, cc, root, tmp_path):
    left_out = [{"name": name, "reason": name} for name in NAMES]
    path = write(tmp_path / "gate.json", gate() | {"format_version": 2, "left_out": left_out})
    listing = rigc("info", path).stdout
    assert f"{len(NAMES)} left out" in listing and "two\\nlines" in listing and "\x1b" not in listing
    rigc("gen", path, "-o", tmp_path)
    assert '"Arm.L" (Arm.L)' in (tmp_path / "gate.h").read_text().split("#ifndef")[0]
    cc("-fsyntax-only", "-I", root / "runtime", tmp_path / "gate.c")
