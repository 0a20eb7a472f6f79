"""Copies of the sources, and installations made from them. Every path has a space in it."""

import shutil

import pytest
from harness import ROOT, run, run_blender

QUICK_BUILD = "CFLAGS=-O0"


@pytest.fixture(scope="session")
def tarball():
    run("make", "dist", cwd=ROOT)
    return max(ROOT.glob("build/rigc-*.tar.gz"), key=lambda path: path.stat().st_mtime)


@pytest.fixture(scope="session")
def unpack(tarball, tmp_path_factory):
    """unpack() gives a new copy of the sources."""

    def unpack_sources():
        folder = tmp_path_factory.mktemp("sources") / "my sources"
        folder.mkdir()
        run("tar", "-xf", tarball, "-C", folder)
        (sources,) = folder.iterdir()
        return sources

    return unpack_sources


@pytest.fixture(scope="session")
def built_sources(unpack):
    sources = unpack()
    run("make", "-j2", QUICK_BUILD, cwd=sources)
    return sources


@pytest.fixture
def sources(built_sources, tmp_path):
    """A copy of the sources with the tool already built."""
    return shutil.copytree(built_sources, tmp_path / "my sources")


@pytest.fixture(scope="session")
def from_tarball(built_sources, tmp_path_factory):
    """The prefix of an installation whose sources are gone."""
    folder = tmp_path_factory.mktemp("tarball")
    return install_and_remove(shutil.copytree(built_sources, folder / "sources"), folder / "my prefix")


@pytest.fixture(scope="session")
def from_git(unpack, tmp_path_factory):
    """Likewise from a clone, built by clang. The repository is made here, to hold uncommitted work too."""
    origin, folder = unpack(), tmp_path_factory.mktemp("git")
    run("git", "init", cwd=origin)
    run("git", "add", "--all", cwd=origin)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "All", cwd=origin)
    run("git", "clone", origin.as_uri(), folder / "my clone")
    shutil.rmtree(origin)
    return install_and_remove(folder / "my clone", folder / "my prefix", "CC=clang")


@pytest.fixture(scope="session")
def blends(tmp_path_factory):
    """A gate's .blend, and one in which it swings twice as far."""
    folder = tmp_path_factory.mktemp("models")
    script = (ROOT / "tests/install/project/gate.py").read_text()
    for name, text in (("gate", script), ("wider", script.replace("radians(v)", "radians(2*v)"))):
        (folder / f"{name}.py").write_text(text)
        run_blender(folder / f"{name}.py", folder / f"{name}.blend")
    return folder / "gate.blend", folder / "wider.blend"


def install_and_remove(sources, prefix, *settings):
    run("make", "install", f"PREFIX={prefix}", QUICK_BUILD, *settings, cwd=sources)
    shutil.rmtree(sources)
    return prefix
