"""Any name gives C that compiles beside the system's headers, and reads back unchanged."""

import json
import re

import pytest

NAMES = [
    *[
        "count",
        "COUNT",
        "for",
        "class",
        "linux",
        "errno",
        "rig_real",
        "controls",
        "deform",
        "matrices",
        "NULL",
    ],
    *["a.b", "a b", "A_B", "a_b", "a_b_2", "0", "_", "__x", "?", "%s%n", "*/", "/*", "??/", 'q"\\', "x\\"],
    *["two\nlines", "Flügel", "轮", "🚜", "\u202eevil", "long" * 50, "long" * 51, "table_bones", "rig"],
]
ASSETS = [
    "rig",
    "math",
    "time",
    "stdint",
    "features",
    "int",
    "rigc",
    "rigc_all",
    "4x4",
    "../up",
    "a*/b??/",
    "轮",
]

MAIN = """
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
%s
static void show(const char *name) { printf("%%s%%c", name, 0); }

int main(void) {
    const rig_def *rigs[] = {%s};
    for (size_t r = 0; r < sizeof rigs / sizeof *rigs; r++) {
        const rig_def *rig = rigs[r];
        show(rig->name);
        for (int i = 0; i < rig->bone_count; i++) {
            show(rig->bones[i].name), show(rig->controls[i].name), show(rig->sockets[i].name);
            show(rig->sequences[i].name), show(rig->variants[i].name), show(rig->parts[i].name);
            show(rig->slots[i]), show(rig->variants[i].materials[i]);
        }
    }
    return time(NULL) < 0;
}
"""


def awkward_map(asset, names):
    def bone(name):
        driver = {"expression": "sin(v) # */ ??/", "variables": {"v": name}}
        return {"name": name, "rotation_euler": [driver, 0, 0], "scale": [1, name, 1]}

    line = {"polynomial": [0, 1]}
    return {
        "format_version": 1,
        "asset": asset,
        "mesh": asset,
        "controls": [{"name": name} for name in names],
        "bones": [bone(name) for name in names],
        "sockets": [{"name": name, "bone": name} for name in names],
        "sequences": [
            {"name": name, "end": 2, "tracks": [{"control": name, "curve": line}]} for name in names
        ],
        "variants": {
            "slots": names,
            "finishes": [{"name": name, "materials": {name: name}} for name in names],
        },
        "part_groups": {"groups": [[{"part": name} for name in names]]},
    }


@pytest.fixture(scope="module")
def generated(rigc, tmp_path_factory):
    """The folder, and each asset's names, header and prefix. The first asset has all of the names."""
    top = tmp_path_factory.mktemp("awkward")
    folder, assets = top / "out", {}
    for asset in ASSETS:
        names = ["one"] if assets else NAMES
        (top / "map.json").write_text(json.dumps(awkward_map(asset, names)))
        before = set(folder.glob("*.poses.c"))
        rigc("gen", top / "map.json", "-o", folder, "--with-runtime")
        (poses,) = set(folder.glob("*.poses.c")) - before
        prefix = re.search(r"const rig_poses (\w+)_test_poses", poses.read_text())[1]
        assets[asset] = names, poses.name.removesuffix(".poses.c"), prefix
    assert {path.name for path in top.iterdir()} == {"map.json", "out"}

    includes = "".join(f'#include "{stem}.h"\n#include "{stem}.batch.h"\n' for _, stem, _ in assets.values())
    (top / "main.c").write_text(MAIN % (includes, ", ".join(f"&{each[2]}_rig" for each in assets.values())))
    return folder, assets


def test_names_read_back_from_the_compiled_tables(generated, cc, run):
    """The generated files are compiled as one, as a unity build does."""
    folder, assets = generated
    runtime, unity = set(folder.glob("rigc_*.c")), folder.parent / "unity.c"
    unity.write_text(
        "".join(f'#include "{path.name}"\n' for path in sorted(set(folder.glob("*.c")) - runtime))
    )
    cc("-I", folder, unity, *runtime, folder.parent / "main.c", "-o", folder.parent / "main")
    expected = [
        text
        for asset, (names, *_) in assets.items()
        for text in [asset, *(n for n in names for _ in range(8))]
    ]
    assert run(folder.parent / "main").stdout.split("\0")[:-1] == expected


@pytest.mark.parametrize(
    "language", [["clang", "-std=gnu11"], ["clang++", "-xc++", "-std=gnu++20"]], ids=["c", "c++"]
)
def test_they_compile_in_other_dialects(generated, language, run):
    folder, assets = generated
    sources = [
        folder.parent / "main.c",
        *([folder / f"{assets['rig'][1]}.c"] if language[0] == "clang" else []),
    ]
    run(*language, "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-I", folder, *sources)


def test_the_runtime_has_no_name_that_an_asset_could_generate(generated):
    """An asset may be called rig, or rig_anything."""
    folder, _ = generated
    declared = (folder / "int.h").read_text() + (folder / "int.batch.h").read_text()
    endings = set(re.findall(r"\b(?:int|INT)(_\w+)", declared))
    assert {"_evaluate", "_batch_layout", "_BONE_COUNT"} < endings
    clash = re.compile(rf"\b(?:rig|RIG)(?:_\w+)?(?:{'|'.join(endings)}|_(?:CONTROL|BONE|SOCKET)_\w+)\b")
    for path in folder.glob("rigc*.h"):
        assert not clash.findall(path.read_text(encoding="utf-8")), path
