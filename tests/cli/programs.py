"""Builds and runs small C programs on a map."""

import maps
from harness import run, run_cc, run_rigc

PRECISIONS = {"double": [], "float": ["-DRIG_FLOAT"]}

SELFTEST = """
#include <stdio.h>
#include "gate.h"
static void print(void *file, const char *text) { fputs(text, file); }
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT)];
    return !rig_selftest(&gate_test_poses, scratch, sizeof scratch / sizeof *scratch, print, stdout);
}
"""


def generate(folder, rig, *options):
    """Writes the rig standalone with all its poses, which builds faster than the whole runtime."""
    path = maps.write(folder / "map.json", rig)
    return run_rigc("gen", path, "-o", folder, "--standalone", "--poses", 1000, *options)


def build(folder, main, *flags, **options):
    """Builds the folder's C files and this main.c into the program `main`."""
    (folder / "main.c").write_text(main)
    return run_cc(*flags, *sorted(folder.glob("*.c")), "-o", folder / "main", **options)


def output_of(folder, main, *flags, status=0):
    build(folder, main, *flags)
    return run(folder / "main", status=status).stdout
