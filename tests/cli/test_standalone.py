"""gen --standalone: two files that build alone."""

import re

import harness
import pytest
from maps import contents, gate, write
from programs import PRECISIONS, SELFTEST, build, generate, output_of

MACHINES = harness.ROOT / "rigs"
FORMAT_1 = sorted(
    path for path in harness.ROOT.glob("tests/compat/format1/*.json") if ".pose3" not in path.name
)

# It includes the three in the order that INCLUDES gives.
THREE_RIGS = """
INCLUDES
static int differs(const rig_def *rig, const rig_real *defaults) {
    static rig_real storage[2000], matrices[50 * RIG_MATRIX_SIZE];
    rig_instance instance;
    rig_evaluate_matrices(rig, defaults, matrices);
    return !rig_instance_init(&instance, rig, NULL, storage, 2000) ||
           rig_find_bone(rig, rig->bones[1].name) != 1 ||
           instance.deform[1].t.x != matrices[RIG_MATRIX_SIZE + 3];
}
int main(void) {
    return differs(&excavator_rig, excavator_defaults) || differs(&polaris_rig, polaris_defaults) ||
           differs(&gate_rig, gate_defaults);
}
"""


def pasted(folder):
    return set(
        re.findall(r"runtime's rigc_(\w+)\.c", "".join(path.read_text() for path in folder.glob("*.c")))
    )


def test_the_readmes_program_builds_from_two_files(rigc, run, tmp_path):
    rigc("gen", MACHINES / "maxxum_150.json", "-o", tmp_path, "--standalone")
    assert sorted(contents(tmp_path)) == ["maxxum_150.c", "maxxum_150.h"]
    assert pasted(tmp_path) == {"def", "affine", "sqrt"}
    assert b"selftest" not in b"".join(contents(tmp_path).values())
    assert output_of(tmp_path, (harness.ROOT / "examples/minimal.c").read_text()).startswith(
        "The hitch rose 0.3"
    )
    (tmp_path / "use.cpp").write_text('#include "maxxum_150.h"\n')
    run("c++", "-std=c++11", "-Wall", "-Werror", "-fsyntax-only", tmp_path / "use.cpp")


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_every_kind_of_rig_needs_nothing_more(path, rigc, run, tmp_path):
    rigc("gen", path, "-o", tmp_path, "--standalone")
    run(
        "clang",
        *harness.STRICT_C99,
        "-Wshadow",
        "-DRIG_FLOAT",
        "-c",
        *tmp_path.glob("*.c"),
        "-o",
        tmp_path / "rig.o",
    )
    assert "rig_" not in run("nm", "-u", tmp_path / "rig.o").stdout


@pytest.mark.parametrize("precision", PRECISIONS)
def test_poses_bring_the_self_test_and_a_driver_its_functions(precision, tmp_path):
    rig = gate()
    rig["bones"][1]["rotation_euler"][2]["expression"] = "expm1(log1p(radians(clamp(v, lo, 90))))"
    generate(tmp_path, rig)
    assert "gate PASS poses=3 " in output_of(tmp_path, SELFTEST, *PRECISIONS[precision])


def test_the_self_test_of_a_sequence_builds_alone(tmp_path):
    samples = {"frames": [1, 3], "values": [10, 30]}
    track = {"control": "open_deg", "curve": {"polynomial": [0, 10]}, "test_samples": samples}
    generate(tmp_path, gate() | {"sequences": [{"name": "open", "end": 3, "tracks": [track]}]})
    assert "\n  sequences: 2 of 2 " in output_of(tmp_path, SELFTEST)


def test_two_link_into_one_program_beside_a_usual_rig(rigc, cc, run, tmp_path):
    rigc("gen", MACHINES / "excavator.json", MACHINES / "polaris.json", "-o", tmp_path, "--standalone")
    rigc("gen", write(tmp_path / "gate.json", gate()), "-o", tmp_path, "--with-runtime")
    objects = tmp_path / "objects"
    objects.mkdir()
    cc("-c", *tmp_path.glob("*.c"), cwd=objects)
    for order in ("excavator", "polaris", "gate"), ("gate", "polaris", "excavator"):
        main = THREE_RIGS.replace("INCLUDES", "".join(f'#include "{name}.h"\n' for name in order))
        build(objects, main, "-I", tmp_path, *objects.glob("*.o"))
        run(objects / "main")


def test_it_goes_with_no_other_copy_of_the_runtime(rigc, tmp_path):
    rigc(
        "gen",
        write(tmp_path / "gate.json", gate()),
        "-o",
        tmp_path,
        "--standalone",
        "--with-runtime",
        status=2,
    )
