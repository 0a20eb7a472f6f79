"""The Cortex-M4F images. QEMU counts instructions, so the figures are the same on every run."""

import functools
import re

import pytest
from harness import ROOT, run


@functools.cache
def output_of(target):
    return run("make", target, cwd=ROOT).stdout


def figures_in(lines):
    return {label: int(number) for label, number in re.findall(r"^(.+): (\d+)$", lines, re.M)}


def run_images(target):
    """Each rig's figures."""
    output = output_of(target)
    return {
        asset: figures_in(lines)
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
    figures = figures_in(output_of("firmware-loader"))
    assert figures["worst tilt, thousandths of a degree"] <= 1
    assert figures["tip height, mm"] > 1500
    assert figures["tip speed, mm/s"] == pytest.approx(figures["rise in the last update, um"] / 10, rel=0.02)


def test_the_loaders_tip_costs_about_what_it_does_by_hand():
    figures = figures_in(output_of("bench-firmware"))
    tip = figures["instructions for the loader's tip"]
    assert 0 < tip <= 1.5 * figures["the same by hand"]
    assert figures["the tip with its Jacobian"] <= 3 * tip


@pytest.mark.parametrize("asset", ["excavator", "four_bar", "turret_arm", "loader_by_stroke", "delta_robot"])
def test_a_closed_loop_takes_a_bounded_time(asset):
    assert 0 < run_images("bench-firmware")[asset]["instructions in the worst pose"] <= 2500
