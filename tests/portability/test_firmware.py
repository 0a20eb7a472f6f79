"""The Cortex-M4F images. QEMU counts instructions, so the figures are the same on every run."""

import functools
import re

import pytest
from harness import ROOT, run


@functools.cache
def run_images(target):
    """Each rig's figures."""
    output = run("make", target, cwd=ROOT).stdout
    return {
        asset: {label: int(number) for label, number in re.findall(r"^(.+): (\d+)$", lines, re.M)}
        for asset, lines in re.findall(r"(?s)SELFTEST (\w+) PASS(.*?)(?=ACRES_RIG_SELFTEST |\Z)", output)
    }


def test_the_example_runs_its_loop():
    figures = run_images("firmware")["maxxum_150"]
    assert figures["updates at 120 Hz"] == 120
    assert figures["hitch lifted, mm"] > 100


def test_the_benchmark_tractor_fits_a_microcontroller():
    figures = run_images("bench-firmware")["bench_tractor"]
    assert 0 < figures["instructions a pose"] <= figures["instructions in the worst pose"] <= 1400
    assert 0 < figures["flash for evaluate, bytes"] <= 8192
    assert 0 < figures["stack for evaluate, bytes"] <= 256


def test_the_loader_holds_its_bucket_level():
    output = run("make", "firmware-loader", cwd=ROOT).stdout
    figures = {label: int(number) for label, number in re.findall(r"^(.+): (\d+)$", output, re.M)}
    assert figures["worst tilt, thousandths of a degree"] <= 1
    assert figures["tip height, mm"] > 1500
    assert figures["instructions with their Jacobian"] <= 3 * figures["instructions for the outputs"]


@pytest.mark.parametrize("asset", ["excavator", "four_bar", "turret_arm", "loader_by_stroke", "delta_robot"])
def test_a_closed_loop_takes_a_bounded_time(asset):
    assert 0 < run_images("bench-firmware")[asset]["instructions in the worst pose"] <= 2500
