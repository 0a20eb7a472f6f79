"""`rigc preview` when something that it needs is missing. Stand-ins for npm keep these off the network."""

import shutil

import harness
import pytest

GATE = '{"format_version": 1, "bones": [{"name": "post"}]}'
QUICK_CLANG = 'while [ "$1" != -o ]; do shift; done; : > "$2"'


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def preview(tmp_path, root, run):
    """Runs a copy of rigc that is laid out as an installed one, with an empty cache."""
    share = tmp_path / "share/rigc"
    for folder in ("gen/viewer", "gen/blender", "runtime"):
        skipped = shutil.ignore_patterns("node_modules")
        shutil.copytree(root / folder, share / folder.removeprefix("gen/"), ignore=skipped)
    (tmp_path / "bin").mkdir()
    shutil.copy(harness.RIGC, tmp_path / "bin/rigc")
    (tmp_path / "gate.json").write_text(GATE)
    (tmp_path / "page.html").write_text("earlier")
    defaults = {
        "XDG_CACHE_HOME": tmp_path / "cache",
        "CLANG": script(tmp_path / "clang", QUICK_CLANG),
        "NPM": "no-npm",
    }

    def run_preview(source="gate.json", output="page.html", status=1, **env):
        result = run(
            "bin/rigc", "preview", source, "-o", output, status=status, env=defaults | env, cwd=tmp_path
        )
        assert status == 0 or (tmp_path / "page.html").read_text() == "earlier"
        return result.stderr

    return run_preview


def test_missing_clang(preview):
    assert "apt install clang lld" in preview(CLANG="no-clang")


def test_missing_blender(preview, tmp_path):
    (tmp_path / "gate.blend").write_bytes(b"BLENDER-v304")
    assert "install" in preview("gate.blend", BLENDER="no-blender")


def test_missing_npm(preview, tmp_path):
    message = preview()
    assert "npm (no-npm) was not found" in message
    assert "apt install npm" in message
    assert str(tmp_path / "share/rigc/viewer/node_modules/three") in message


def test_a_failed_fetch_leaves_nothing_in_the_cache(preview, tmp_path):
    npm = 'for last; do :; done; mkdir -p "$last/node_modules/three"; echo no network; exit 1'
    assert "no network" in preview(NPM=script(tmp_path / "npm", npm))
    assert list((tmp_path / "cache/rigc").iterdir()) == []


def test_three_is_fetched_once(preview, rigc, tmp_path):
    rigc("preview", tmp_path / "gate.json", "-o", tmp_path / "real.html", env={"CLANG": tmp_path / "clang"})
    names = [
        line.split('"')[3]
        for line in (tmp_path / "real.html").read_text().splitlines()
        if 'file="three/' in line
    ]
    npm = f"""for last; do :; done; cd "$last" && grep -q integrity package-lock.json || exit 1
        for name in three/package.json three/LICENSE {" ".join(names)}; do
            mkdir -p "node_modules/${{name%/*}}" && echo fetched > "node_modules/$name"
        done"""
    assert "fetching three.js" in preview(status=0, NPM=script(tmp_path / "npm", npm))
    assert "fetching" not in preview(status=0, output="again.html")
    assert ">fetched\n<" in (tmp_path / "again.html").read_text()


@pytest.mark.parametrize("output", ["gate.json", "model.blend"])
def test_it_never_writes_over_a_model_or_a_map(preview, tmp_path, output):
    assert "is a model or a map" in preview(output=output, status=2)
    assert (tmp_path / "gate.json").read_text() == GATE
