"""Links a C program of this folder to a rig, which it reaches as `tested_rig`."""

from pathlib import Path

import harness


def build(name, rig_map, *flags):
    """The program's path, beside the map."""
    folder, asset = rig_map.parent / "c", rig_map.stem
    harness.run_rigc("gen", rig_map, "-o", folder, "--with-runtime")
    glue = rig_map.with_name("tested_rig.c")
    glue.write_text(f'#include "{asset}.h"\nconst rig_def *const tested_rig = &{asset}_rig;\n')
    sources = [Path(__file__).with_name(f"{name}.c"), glue, folder / f"{asset}.c", *folder.glob("rigc_*.c")]
    harness.run_cc(*flags, "-I", folder, *sources, "-o", rig_map.with_name(name))
    return rig_map.with_name(name)
