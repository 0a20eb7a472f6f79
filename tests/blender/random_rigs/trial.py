"""Takes recipes through Blender, `rigc gen` and the C compiler, in both precisions."""

import dataclasses
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import differences
import harness

PRECISIONS = {"double": [], "float": ["-DRIG_FLOAT"]}
RUNTIME = harness.ROOT / "runtime"
RIGS_A_PROGRAM = 64
MOST_BONES = 200

MAIN = """\
#include <stdio.h>
{includes}
static void print(void *file, const char *text) {{ fputs(text, (FILE *)file); }}
int main(void) {{
    static const rig_poses *const list[] = {{{poses}NULL}};
    static rig_real scratch[RIG_SELFTEST_SCRATCH({bones})];
    return !rig_selftest_all(list, scratch, sizeof scratch / sizeof *scratch, print, stdout);
}}
"""


@dataclasses.dataclass
class Outcome:
    name: str
    path: Path  # of the map
    poses: int = 0
    poses_left_out: int = 0  # as ill-conditioned in Blender; see export_maps.py
    rigs_left_out: int = 0
    refusal: str = ""  # by the exporter or by gen
    reports: dict = dataclasses.field(default_factory=dict)  # the self-test's lines, by precision

    def passed(self, precision):
        return f"ACRES_RIG_SELFTEST {self.path.stem} PASS " in self.reports.get(precision, "")

    @property
    def is_sound(self):
        return all(map(self.passed, PRECISIONS))

    def errors(self, precision):
        """The worst of the bones that IK does not move: millimetres and degrees."""
        pattern = r"ACRES_RIG_SELFTEST \S+ \S+ .*max_position_error_mm=(\S+) max_angle_error_deg=(\S+)"
        return tuple(map(float, re.search(pattern, self.reports[precision]).groups()))

    def __str__(self):
        reports = "".join(f"{precision}: {lines}" for precision, lines in self.reports.items())
        return f"{self.name} ({self.path})\n{self.refusal}{reports}"


def export(recipes, folder, poses):
    (folder / "recipes.json").write_text(json.dumps([dataclasses.asdict(recipe) for recipe in recipes]))
    harness.run_blender(Path(__file__).with_name("export_maps.py"), folder, poses, timeout=3600)
    results = json.loads((folder / "exports.json").read_text())
    return [
        Outcome(recipe.name, folder / f"rig_{index}.json", **result)
        for index, (recipe, result) in enumerate(zip(recipes, results, strict=True))
    ]


def generate(outcome, own_poses):
    """gen judges the rig by its first `own_poses` poses, if given. The C is then tested on all of them."""
    folder = outcome.path.parent
    shown = outcome.path
    if own_poses:
        rig_map = json.loads(outcome.path.read_text(encoding="utf-8"))
        del rig_map["test_poses"][own_poses:]
        shown = outcome.path.with_suffix(".own.json")
        shown.write_text(json.dumps(rig_map))
    result = harness.run_rigc("gen", shown, "-o", folder, status=None)
    if result.returncode != 0:
        outcome.refusal = f"gen exited with {result.returncode}\n{result.stdout}{result.stderr}"
    elif "holds only in double" in result.stderr:
        outcome.refusal = result.stderr
    elif own_poses:
        harness.run_rigc("gen", "--force", outcome.path, "-o", folder, status=None)
        # A refusal of float that only the fresh poses bring is a mismatch, which the program must show.
        header = outcome.path.with_suffix(".h")
        header.write_text(re.sub(r"#error .* in float;.*", "", header.read_text(encoding="utf-8")), "utf-8")


def check(outcome):
    """The compiler's own self-test stands in for the C's. It warns where float alone fails."""
    result = harness.run_rigc("check", outcome.path, status=None)
    if result.returncode != 0 or "holds only in double" in result.stderr:
        outcome.refusal = result.stdout + result.stderr
    else:
        outcome.reports = dict.fromkeys(PRECISIONS, result.stdout)


def run_programs(outcomes, folder, precision):
    """Many rigs share a translation unit, as most of a small rig's compile time goes on headers."""
    flags = ["-O0", f"-I{RUNTIME}", *PRECISIONS[precision]]
    objects = folder / precision
    objects.mkdir(exist_ok=True)
    harness.run_cc(*flags, "-O1", "-c", *sorted(RUNTIME.glob("*.c")), cwd=objects)
    for start in range(0, len(outcomes), RIGS_A_PROGRAM):
        group = {outcome.path.stem: outcome for outcome in outcomes[start : start + RIGS_A_PROGRAM]}
        source = folder / f"main_{precision}.c"
        includes = "".join(f'#include "{asset}.c"\n#include "{asset}.poses.c"\n' for asset in group)
        poses = "".join(f"&{asset}_test_poses, " for asset in group)
        source.write_text(MAIN.format(includes=includes, poses=poses, bones=MOST_BONES))
        harness.run_cc(*flags, source, *sorted(objects.glob("*.o")), "-o", objects / "selftest")
        output = harness.run(objects / "selftest", status=None).stdout
        for asset, lines in re.findall(
            r"(?s)ACRES_RIG_SELFTEST (\S+)(.*?)(?=ACRES_RIG_SELFTEST(?: |_DONE))", output
        ):
            group[asset].reports[precision] = f"ACRES_RIG_SELFTEST {asset}{lines}"


def run_trial(recipes, folder, poses, own_poses=None, without_c=False):
    """An Outcome for each recipe. Everything is left in `folder`, to look into a failure."""
    outcomes = export(recipes, folder, poses)
    exported = [each for each in outcomes if not each.refusal]
    with ThreadPoolExecutor(len(PRECISIONS)) as pool:
        if without_c:
            list(pool.map(check, exported))
            return outcomes
        list(pool.map(lambda each: generate(each, own_poses), exported))
        accepted = [each for each in outcomes if not each.refusal]
        list(pool.map(lambda precision: run_programs(accepted, folder, precision), PRECISIONS))
    return outcomes


def measure_derivatives(outcomes):
    """For those that run_trial compiled."""
    names, folder = {each.path.stem: each.name for each in outcomes if each.reports}, outcomes[0].path.parent
    found = differences.measure(folder, list(names), sorted(folder.glob("double/*.o")), folder)
    return [found[asset] | {"recipe": name} for asset, name in names.items()]


def total(outcomes, field):
    return sum(getattr(each, field) for each in outcomes)


def summary(outcomes):
    compiled = [each for each in outcomes if each.reports]
    lines = [
        f"{len(outcomes)} rigs, {len(compiled)} compiled, {total(outcomes, 'poses')} poses",
        f"left out as ill-conditioned in Blender: {total(outcomes, 'poses_left_out')} poses,"
        f" and {total(outcomes, 'rigs_left_out')} rigs that were drawn again",
    ]
    for precision in PRECISIONS if compiled else ():
        position, angle = map(max, zip(*(each.errors(precision) for each in compiled), strict=True))
        lines.append(f"worst in {precision}: {position:g} mm, {angle:g} deg")
    return "\n".join(lines)
