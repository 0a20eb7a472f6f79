"""What the compiler and the linker make of generated/ and the runtime."""

import graphlib
import re
import shutil

import pytest
from builds import PRECISION_FLAGS, RUNTIME
from harness import ROOT, STRICT_C99, run, run_cc, run_rigc

GENERATED = ROOT / "generated"
INCLUDES = [f"-I{RUNTIME}", f"-I{GENERATED}"]
MAPS = sorted(path for path in ROOT.glob("rigs/*.json") if not path.name.endswith(".pose3.json"))
ENGINE_LAYER = {"engine", "ground", "instance", "link", "parts", "sequence", "skeleton", "variant"}

ONLY_EVALUATES = """#include "square_baler.h"
int main(int argc, char **argv) {
    rig_real controls[SQUARE_BALER_CONTROL_COUNT] = {0};
    rig_rigid deform[SQUARE_BALER_BONE_COUNT];
    controls[0] = (rig_real)argc;
    square_baler_evaluate(controls, deform);
    return deform[1].t.x > 1 && argv;
}
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_generated_is_fresh_output(tmp_path):
    run_rigc("gen", *MAPS, "-o", tmp_path)
    run_rigc("gen", "--list-only", *MAPS, "-o", tmp_path)
    fresh, kept = contents(tmp_path), contents(GENERATED)
    assert [name for name in fresh | kept if fresh.get(name) != kept.get(name)] == []


@pytest.mark.parametrize("precision", PRECISION_FLAGS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_machine_gives_a_warning(compiler, precision):
    run(
        compiler, *STRICT_C99, *PRECISION_FLAGS[precision], *INCLUDES, "-fsyntax-only", *GENERATED.glob("*.c")
    )


@pytest.mark.parametrize(("compiler", "precision"), [("g++", "double"), ("clang++", "float")])
def test_each_header_compiles_as_cxx(compiler, precision, tmp_path):
    headers = [RUNTIME / "rigc.h", RUNTIME / "rigc_batch.h", *GENERATED.glob("*.h")]
    for header in headers:
        (tmp_path / f"{header.stem}.cpp").write_text(f'#include "{header.name}"\n')
    flags = [flag.replace("c99", "c++11") for flag in STRICT_C99]
    run(compiler, *flags, *PRECISION_FLAGS[precision], *INCLUDES, "-fsyntax-only", *tmp_path.glob("*.cpp"))


@pytest.fixture(scope="module")
def baler(tmp_path_factory):
    """A folder with main.c, and the baler and the runtime as baler.o, in double."""
    folder = tmp_path_factory.mktemp("baler")
    (folder / "main.c").write_text(ONLY_EVALUATES)
    sources = [*GENERATED.glob("square_baler*.c"), *RUNTIME.glob("*.c")]
    run_cc(
        *INCLUDES, "-O1", "-ffunction-sections", "-fdata-sections", "-r", *sources, "-o", folder / "baler.o"
    )
    return folder


def test_gc_sections_drops_names_tables_and_poses(baler):
    def traces(*flags):
        run_cc(*INCLUDES, "main.c", "baler.o", *flags, "-o", "app", cwd=baler)
        symbols = run("nm", baler / "app").stdout
        found = set(re.findall(r"table_|_test_poses|_rig\b|rig_selftest|rig_link|_batch", symbols))
        return found | ({"names"} if b"pto_spin_deg" in (baler / "app").read_bytes() else set())

    assert {"names", "table_", "_test_poses", "rig_selftest"} <= traces()
    assert traces("-Wl,--gc-sections") == set()


def test_mixed_precisions_fail_to_link(baler):
    result = run_cc(*INCLUDES, "-DRIG_FLOAT", "main.c", "baler.o", "-o", "mixed", cwd=baler, status=1)
    assert re.search(r"square_baler_evaluate_\w+_f32", result.stderr)


@pytest.mark.parametrize("step", ["- 1", "+ 1"])
def test_a_runtime_of_another_version_fails_to_compile(step, tmp_path):
    types = shutil.copytree(RUNTIME, tmp_path / "other") / "rigc_types.h"
    types.write_text(re.sub(r"(define RIG_RUNTIME_VERSION) (\d+)", rf"\1 (\2 {step})", types.read_text()))
    result = run_cc(f"-I{types.parent}", "-fsyntax-only", GENERATED / "square_baler.c", status=1)
    assert re.search("#error.*run rigc gen again", result.stderr)


def test_code_whose_header_did_not_match_the_version_fails_to_compile(tmp_path):
    """The first release's headers took any later runtime."""
    (tmp_path / "old.c").write_text('#include "rigc.h"\n#include "rigc_generated.h"\n')
    assert "run rigc gen again" in run_cc(*INCLUDES, "-fsyntax-only", tmp_path / "old.c", status=1).stderr


def test_the_core_needs_no_header_of_the_engine_layer():
    def headers(*flags):
        return set(
            re.findall(r"rigc_(\w+)\.h", run_cc(*INCLUDES, *flags, "-MM", GENERATED / "excavator.c").stdout)
        )

    assert headers() - headers("-DRIG_CORE_ONLY") == ENGINE_LAYER


def test_no_two_modules_of_the_runtime_include_each_other():
    uses = {}
    for path in RUNTIME.iterdir():
        uses.setdefault(path.stem, set()).update(
            set(re.findall(r'#include "(\w+)\.h"', path.read_text())) - {path.stem}
        )
    assert len(list(graphlib.TopologicalSorter(uses).static_order())) == len(uses)
