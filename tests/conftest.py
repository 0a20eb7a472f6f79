"""Fixtures for every suite. The functions behind them are in harness.py."""

import harness
import pytest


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
