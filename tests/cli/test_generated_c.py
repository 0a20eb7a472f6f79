"""What generated C promises at compile and link time, and that its self-test can fail."""

import json
import re

import harness
import pytest
from programs import PRECISIONS, SELFTEST

COMPAT = harness.ROOT / "tests/compat"

EVALUATE_ONLY = """
#include "gate.h"
int main(void) {
    static rig_real controls[GATE_CONTROL_COUNT];
    static rig_rigid deform[GATE_BONE_COUNT];
    gate_evaluate(controls, deform);
    return deform[0].q.w < 1;
}
"""


@pytest.fixture(scope="module")
def gate(rigc, cc, tmp_path_factory):
    """The gate's C and the runtime, with their objects in a folder for each precision."""
    folder = tmp_path_factory.mktemp("gate")
    rigc("gen", COMPAT / "api_gate.json", "-o", folder, "--with-runtime")
    for name, flags in PRECISIONS.items():
        (folder / name).mkdir()
        cc(*flags, "-ffunction-sections", "-fdata-sections", "-c", *folder.glob("*.c"), cwd=folder / name)
    return folder


def write(path, text):
    path.write_text(text)
    return path


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("language", ["c", "c++"])
@pytest.mark.parametrize("program", sorted(COMPAT.glob("api*.c")), ids=lambda path: path.stem)
def test_the_frozen_program_still_builds_and_passes(gate, program, precision, language, cc, run, tmp_path):
    flags = [*PRECISIONS[precision], "-I", gate, *(gate / precision).glob("*.o"), "-o", tmp_path / "api"]
    if language == "c":
        cc(*flags, program)
    else:
        run("c++", "-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", *flags, "-xc++", program)
    assert run(tmp_path / "api").stdout.endswith("\nACRES_RIG_SELFTEST_DONE passed=1 of 1\n")


def test_the_frozen_program_calls_every_public_function(root):
    umbrella = (root / "runtime/rigc.h").read_text() + (root / "runtime/rigc_core.h").read_text()
    headers = [*re.findall(r'#include "(.*)"', umbrella), "rigc_batch.h"]
    text = "".join((root / "runtime" / header).read_text() for header in headers)
    text = re.sub(r"^/\* Internal.*\*/\n.*", "", text, flags=re.MULTILINE)
    functions = set(re.findall(r"^(?!typedef|#| |/).*?\b(rig_\w+)\(", text, re.MULTILINE))
    used = "".join(path.read_text() for path in COMPAT.glob("api*.c"))
    assert len(functions) > 50
    assert {name for name in functions if f"{name}(" not in used} == set()


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_self_test_fails_when_a_constant_is_off_by_two_tenths_of_a_millimetre(
    gate, precision, cc, run, tmp_path
):
    source = (gate / "gate.c").read_text()
    assert source.count("RIG_R(0.4375)") == 1
    changed = write(tmp_path / "gate.c", source.replace("RIG_R(0.4375)", "RIG_R(0.4377)"))
    others = [path for path in (gate / precision).glob("*.o") if path.name != "gate.o"]
    cc(
        *PRECISIONS[precision],
        "-I",
        gate,
        write(tmp_path / "main.c", SELFTEST),
        changed,
        *others,
        "-o",
        tmp_path / "main",
    )

    verdict, worst = run(tmp_path / "main", status=1).stdout.splitlines()
    figures = re.fullmatch(
        r"ACRES_RIG_SELFTEST gate FAIL poses=1 bones=4 max_position_error_mm=(\S+) max_angle_error_deg=\S+",
        verdict,
    )
    assert float(figures[1]) == pytest.approx(0.2, abs=0.002)
    assert worst.startswith('  worst: bone "latch" in test pose 0: open_deg=90.000000 latch_m=0.500000')


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_nan_fails_the_self_test_under_fast_math(gate, compiler, run, tmp_path):
    poses = (gate / "gate.poses.c").read_text()
    assert "0.9375f" in poses
    changed = write(tmp_path / "poses.c", poses.replace("0.9375f", '__builtin_nanf("")'))
    fast = ["rigc_verdict", "rigc_selftest", "rigc_report", "rigc_affine"]
    others = [path for path in (gate / "float").glob("*.o") if path.stem not in [*fast, "gate.poses"]]
    sources = [write(tmp_path / "main.c", SELFTEST), changed, *(gate / f"{name}.c" for name in fast)]
    run(compiler, "-O2", "-ffast-math", "-DRIG_FLOAT", "-I", gate, *sources, *others, "-o", tmp_path / "main")
    assert "FAIL poses=1 bones=4 max_position_error_mm=nan " in run(tmp_path / "main", status=1).stdout


def test_even_unoptimised_a_program_that_only_evaluates_links_no_names_or_tables(gate, cc, run, tmp_path):
    main = write(tmp_path / "main.c", EVALUATE_ONLY)
    cc("-I", gate, main, *(gate / "double").glob("*.o"), "-Wl,--gc-sections", "-o", tmp_path / "main")
    run(tmp_path / "main")
    program = (tmp_path / "main").read_bytes()
    assert b"gate_evaluate" in program
    for unwanted in b"open_deg", b"leaf.L", b"table_", b"gate_rig", b"rig_find", b"rig_instance", b"ACRES":
        assert unwanted not in program


def test_a_rig_of_one_bone_and_nothing_else_compiles(gate, rigc, cc, run, tmp_path):
    bare = {"format_version": 1, "asset": "gate", "bones": [{"name": "post"}]}
    for poses, status in ([], 1), ([{"bones": {"post": [0, 0, 0, 1, 0, 0, 0]}}], 0):
        rigc("gen", write(tmp_path / "gate.json", json.dumps(bare | {"test_poses": poses})), "-o", tmp_path)
        write(tmp_path / "main.c", SELFTEST)
        cc("-I", gate, *tmp_path.glob("*.c"), *(gate / "double").glob("rigc_*.o"), "-o", tmp_path / "main")
        assert f" poses={len(poses)} bones=1 " in run(tmp_path / "main", status=status).stdout
