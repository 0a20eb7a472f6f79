"""Holds the derivatives of generated C against its central differences, by support/differences.c."""

import json

import harness

TESTS = harness.ROOT / "tests"
TOLERANCE = 1e-6
# A chain is differentiated at its solution, so here the iteration goes on to that.
ITERATION = ["-DRIG_IK_SETTLED=1e-9", harness.ROOT / "runtime/rigc_ik_iterate.c"]
KINDS = ("plain", "by_ik", "outputs")
POSES, RIGS_A_PROGRAM = 20, 64


def main_of(folder, assets):
    includes = "".join(f'#include "{asset}.c"\n#include "{asset}.model.c"\n' for asset in assets)
    calls = ""
    for asset in assets:
        has_jacobian = f"{asset}_jacobian" in (folder / f"{asset}.h").read_text(encoding="utf-8")
        subject = f"&{asset}_rig, {asset}_velocities, {f'{asset}_jacobian' if has_jacobian else 'NULL'}"
        found = f"compare_with_differences((Differentiable){{{subject}}}, {POSES})"
        calls += f'print_agreements("{asset}", {found});\n'
    return f'#include "support/differences.h"\n{includes}int main(void) {{\n{calls}return 0;\n}}\n'


def measure(folder, assets, runtime, work):
    """Each asset's agreements. `folder` has their C, and `runtime` lists object files in double."""
    found = {}
    runtime = [*ITERATION, *(each for each in runtime if each.stem != "rigc_ik_iterate")]
    for start in range(0, len(assets), RIGS_A_PROGRAM):
        (work / "differences.c").write_text(main_of(folder, assets[start : start + RIGS_A_PROGRAM]))
        flags = ["-O0", f"-I{folder}", f"-I{harness.ROOT}/runtime", f"-I{TESTS}"]
        sources = [work / "differences.c", TESTS / "support/differences.c"]
        harness.run_cc(*flags, *sources, *runtime, "-lm", "-o", work / "differences")
        for each in map(json.loads, harness.run(work / "differences").stdout.splitlines()):
            source = (folder / f"{each['asset']}.c").read_text(encoding="utf-8")
            found[each["asset"]] = each | {"iterates": "rig_solve_ik_" in source}
    return found


def assert_agrees(found):
    """For one of the results of `measure`."""
    for kind in KINDS:
        assert found[kind]["worst"] <= TOLERANCE, found


def summary(results):
    def total(key):
        return sum(each[kind][key] for each in results for kind in KINDS)

    exact = [each for each in results if not each["iterates"]]
    return {
        "rigs": len(results),
        "rigs that never iterate": len(exact),
        "their share of poses disowned": sum(each["flagged"] for each in exact) / (POSES * len(exact)),
        "their worst error": max(each[kind]["worst"] for each in exact for kind in KINDS),
        "share of numbers at kinks": total("kinks") / total("compared"),
    }
