"""Breaking any one constraint, variable, form of IK or stage fails `make test`."""

import shutil

import harness
import pytest
from mutants import MUTANTS

SOURCES = ("gen", "runtime", "rigs", "tests", "examples")


def make(tree, *targets, status=0):
    return harness.run("make", "-j2", "CFLAGS=-Og", "WERROR=", *targets, cwd=tree, status=status)


@pytest.fixture(scope="module")
def tree(request, tmp_path_factory):
    """A copy of the project in which the selected mutants' targets pass."""
    chosen = [item.callspec.params["mutant"] for item in request.session.items if "tree" in item.fixturenames]
    copy = tmp_path_factory.mktemp("tree")
    for folder in SOURCES:
        shutil.copytree(harness.ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(harness.ROOT / "Makefile", copy)
    maps = {path for mutant in chosen for pattern in mutant.maps.split() for path in copy.glob(pattern)}
    arguments = " ".join(sorted(str(path.relative_to(copy)) for path in maps))
    make(copy, *{mutant.target for mutant in chosen}, f"TEST_ARGUMENTS={arguments}")
    return copy


def test_every_fault_can_be_planted():
    """Where the code has changed, plant the fault anew."""
    assert [each.name for each in MUTANTS if each.right not in (harness.ROOT / each.path).read_text()] == []


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_the_fault_is_noticed(tree, mutant):
    path = tree / mutant.path
    source = path.read_text()
    try:
        path.write_text(source.replace(mutant.right, mutant.wrong, 1))
        make(tree, "all")  # a fault that does not compile shows nothing
        result = make(tree, mutant.target, f"TEST_ARGUMENTS={mutant.maps}", status=None)
    finally:
        path.write_text(source)
    assert result.returncode != 0, f"make {mutant.target} still passes"
    assert "FAIL" in result.stdout + result.stderr, f"no test failed:\n{result.stdout}{result.stderr}"
