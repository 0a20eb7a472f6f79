"""Fixtures for every suite. The functions behind them are in harness.py."""

import harness
import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--without-c",
        action="store_true",
        help="for a second Blender: judge random rigs by `rigc check`, and run no test marked of_the_c",
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("without_c"):
        items[:] = [item for item in items if not item.get_closest_marker("of_the_c")]


@pytest.fixture(scope="session")
def root():
    """The top folder of the sources."""
    return harness.ROOT


@pytest.fixture(scope="session")
def rigc():
    """rigc("gen", path, "-o", folder, status=0) runs $RIGC."""
    return harness.run_rigc


@pytest.fixture(scope="session")
def blender():
    """blender(script, *arguments, blend=None) runs a script in $BLENDER."""
    return harness.run_blender


@pytest.fixture(scope="session")
def cc():
    """cc(*arguments) runs $CC with the strict C99 warnings."""
    return harness.run_cc


@pytest.fixture(scope="session")
def run():
    """run(program, *arguments, status=0) runs anything else."""
    return harness.run
