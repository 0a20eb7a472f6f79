"""A few rigs and the whole runtime, in every build: no warnings, no libc, and the same bits."""

import functools
import json
import re
from pathlib import Path

import pytest
from builds import EXACT_BUILDS, FAST_MATH_BUILDS, RUNTIME
from harness import ROOT, run, run_rigc

# Between them: drivers, aims, limits, scale, IK both exact and iterated, and links on both kinds of path.
MAPS = {
    "bench_tractor": ROOT / "tests/bench/bench_tractor.json",
    "excavator": ROOT / "rigs/excavator.json",
    "turret_arm": ROOT / "tests/bench/linkages/turret_arm.json",
    "instances": ROOT / "tests/bench/tracks/instances.json",
    "sprung_instances": ROOT / "tests/bench/tracks/sprung_instances.json",
}
PROBE = Path(__file__).with_name("probe.c")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    arm = json.loads(MAPS["turret_arm"].read_text())
    arm["controls"][0]["min"] = -1.5  # behind the arm, where it has to iterate
    (folder / "arm.json").write_text(json.dumps(arm))
    run_rigc("gen", *{**MAPS, "turret_arm": folder / "arm.json"}.values(), "-o", folder)
    assert "rig_solve_ik_short" in (folder / "turret_arm.c").read_text()
    return folder


@pytest.fixture(scope="module")
def compiled(generated):
    """compiled(build) is one object file of all the code. A warning is an error."""

    @functools.cache
    def compile_all(build):
        path = generated / f"{build}.o"
        build.cc("-r", "-nostdlib", *sorted(generated.glob("*.c")), *sorted(RUNTIME.glob("*.c")), "-o", path)
        return path

    return compile_all


@pytest.fixture(scope="module")
def report(generated, compiled):
    """report(build) is what probe.c prints."""

    @functools.cache
    def run_probe(build):
        program = generated / str(build)
        headers = [f"-include{generated / asset}.batch.h" for asset in MAPS]
        rigs = "-DRIGS(X)=" + "".join(f"X({asset})" for asset in MAPS)
        build.cc(*headers, rigs, PROBE, compiled(build), *build.link_flags, "-o", program)
        result = run(*build.emulator.split(), program)
        return result.stdout + result.stderr

    return run_probe


def figures(report):
    found = {
        (asset, what): number for asset, what, number in re.findall(r"^(\w+) (\w+) (\w{8})$", report, re.M)
    }
    assert len(found) == 5 * len(MAPS)
    return found


@pytest.mark.parametrize("build", EXACT_BUILDS + FAST_MATH_BUILDS, ids=str)
def test_links_with_no_library(build, compiled, tmp_path):
    compiler_support = ["-lgcc"] if build.name.startswith("cortex") else []
    entry = "-Wl,-e,rig_find_bone" + ("_f32" if build.precision == "float" else "")
    build.cc("-nostdlib", "-static", entry, compiled(build), *compiler_support, "-o", tmp_path / "image")


@pytest.mark.parametrize("build", EXACT_BUILDS + FAST_MATH_BUILDS, ids=str)
def test_passes_the_selftest(build, report):
    for asset in MAPS:
        assert f"ACRES_RIG_SELFTEST {asset} PASS" in report(build)


@pytest.mark.parametrize("build", EXACT_BUILDS, ids=str)
def test_batches_of_any_count_give_the_bits_of_single_poses(build, report):
    found = figures(report(build))
    for asset in MAPS:
        assert found[asset, "scalar"] == found[asset, "full"] == found[asset, "packed"]
        assert found[asset, "wrong_small_batches"] == "00000000"


@pytest.mark.parametrize("build", EXACT_BUILDS[2:], ids=str)
def test_gives_the_same_bits_as_gcc_on_x86_64(build, report):
    reference = next(other for other in EXACT_BUILDS if other.precision == build.precision)
    assert figures(report(build)) == figures(report(reference))


def test_the_hashes_notice_contraction(report):
    assert figures(report(FAST_MATH_BUILDS[0])) != figures(report(EXACT_BUILDS[0]))


def test_no_writable_globals(compiled):
    symbols = run("nm", compiled(next(build for build in EXACT_BUILDS if build.name == "cortex-m4f"))).stdout
    assert re.findall(r" [BbCDd] (\S+)", symbols) == []


def test_the_precisions_share_no_symbol(compiled):
    """So that mixing them fails to link, and one library can hold both. rigc_text.c has no reals."""
    single, double = (
        set(run("nm", "-gj", "--defined-only", compiled(b)).stdout.split()) for b in EXACT_BUILDS[:2]
    )
    assert [name for name in single & double if not name.startswith("rig_text_")] == []
