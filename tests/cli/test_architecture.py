"""docs/architecture.md is true: the folders use only what it allows, and its constraint compiles."""

import re
import textwrap

import harness

GEN = harness.ROOT / "gen"
PAGE = (harness.ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def test_each_folder_uses_only_what_the_table_allows():
    rows = dict(re.findall(r"^\| `gen/(\w+)/` \|.*\|(.*)\|$", PAGE, re.MULTILINE))
    assert {"emit", "lower", "geometry", "ir", "map"} <= rows.keys()
    for folder, may_use in rows.items():
        if may_use.strip().startswith("all"):
            continue
        allowed = {folder, "support", *re.findall(r"`(\w+)`", may_use)}
        for path in (GEN / folder).rglob("*.[ch]"):
            used = set(re.findall(r'#include "(\w+)/', path.read_text(encoding="utf-8")))
            assert used <= allowed, path


def test_the_example_constraint_compiles(tmp_path):
    source = tmp_path / "hover.c"
    source.write_text(textwrap.dedent(re.search(r"(?s)```c\n(.*?)```", PAGE)[1]))
    harness.run(
        *harness.CC,
        "-std=c11",
        "-Wall",
        "-Werror",
        "-fsyntax-only",
        f"-I{GEN}",
        f"-I{harness.ROOT}/runtime",
        source,
    )
