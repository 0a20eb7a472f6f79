"""The generated header: its example, and its link names."""

import re

import pytest
from maps import gate, write
from programs import build, generate, output_of

USES = {
    "gate.h": "rig_rigid deform[GATE_BONE_COUNT]; gate_evaluate((rig_real[]){0}, deform);",
    "gate.batch.h": "gate_evaluate_packed(NULL, NULL, 0);",
    "rigc_all_rigs.h": "return !rigc_all_rigs[0];",
}


def changed(change):
    rig = gate() | {"test_poses": []}
    change(rig)
    return rig


def with_a_lift(rig):
    rig["bones"][1]["location"] = [0, 0, "open_deg"]


EDITS = {
    "a bone": (lambda rig: rig["bones"].append({"name": "sign"}), set(USES)),
    "a control": (lambda rig: rig["controls"].insert(0, {"name": "lift"}), set(USES)),
    "a unit": (lambda rig: rig["controls"][0].update(unit="1"), set(USES)),
    "a socket": (lambda rig: rig["sockets"].insert(0, {"name": "eye", "bone": "post"}), set(USES)),
    "more that varies": (with_a_lift, {"gate.batch.h"}),
    "a length": (lambda rig: rig["bones"][1].update(length=3), set()),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_program_links_only_to_the_layout_that_it_was_compiled_for(edit, rigc, cc, root, tmp_path):
    def write_c(rig):
        path = write(tmp_path / "gate.json", rig)
        rigc("gen", path, "-o", tmp_path / "rig")
        rigc("gen", path, "-o", tmp_path / "rig", "--list-only")

    includes = ["-I", root / "runtime", "-I", tmp_path / "rig"]
    write_c(gate())
    for header, use in USES.items():
        (tmp_path / "main.c").write_text(f'#include "{header}"\nint main(void) {{ {use} }}\n')
        cc(*includes, "-c", tmp_path / "main.c", "-o", tmp_path / f"{header}.o")

    change, outdated = EDITS[edit]
    write_c(changed(change))
    cc(
        *includes,
        "-DRIG_NO_SIMD",
        "-r",
        *(tmp_path / "rig").glob("*.c"),
        root / "runtime/rigc_math.c",
        "-o",
        tmp_path / "rig.o",
    )
    results = {
        header: cc(tmp_path / f"{header}.o", tmp_path / "rig.o", "-o", tmp_path / "main", status=None)
        for header in USES
    }
    assert {header for header, result in results.items() if result.returncode} == outdated


def test_its_example_runs_from_the_defaults(tmp_path):
    rig = gate()
    rig["controls"].append({"name": "spare", "default": 0.25})
    generate(tmp_path, rig)
    header = (tmp_path / "gate.h").read_text()
    assert re.search(r'^ \* +"open_deg" +deg +0 +90 +0\n \* +"spare" +0 +1 +0.25$', header, re.MULTILINE)
    example = re.search(r"^ \* +rig_real controls.*?(?= \*/)", header, re.MULTILINE | re.DOTALL)[0].replace(
        " * ", ""
    )
    main = f"""#include <stdio.h>
        #include "gate.h"
        int main(void) {{
            const rig_vec3 point_at_rest = {{0.1, 2, 0}};
            {example}
            printf("%.3f %g", posed.x, controls[1]);
        }}\n"""
    assert output_of(tmp_path, main) == "-1.900 0.25"


def test_a_rig_without_controls_has_defaults_to_pass(tmp_path):
    generate(tmp_path, {"format_version": 2, "asset": "gate", "bones": [{"name": "post"}]})
    build(
        tmp_path, '#include "gate.h"\nint main(void) { rig_rigid d[1]; gate_evaluate(gate_defaults, d); }\n'
    )
