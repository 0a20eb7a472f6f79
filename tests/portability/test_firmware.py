"""The Cortex-M4F images. QEMU counts instructions, so the figures are the same on every run."""

import re

from harness import ROOT, run


def run_image(target):
    output = run("make", target, cwd=ROOT).stdout
    assert "ACRES_RIG_SELFTEST_DONE passed=1 of 1" in output
    return {label: int(number) for label, number in re.findall(r"^(.+): (\d+)$", output, re.M)}


def test_the_example_runs_its_loop():
    figures = run_image("firmware")
    assert figures["updates at 120 Hz"] == 120
    assert figures["hitch lifted, mm"] > 100


def test_the_benchmark_tractor_fits_a_microcontroller():
    figures = run_image("bench-firmware")
    assert 0 < figures["instructions a pose"] <= 1600
    assert 0 < figures["flash for evaluate, bytes"] <= 8192
    assert 0 < figures["stack for evaluate, bytes"] <= 256


def test_the_loader_holds_its_bucket_level():
    output = run("make", "firmware-loader", cwd=ROOT).stdout
    figures = {label: int(number) for label, number in re.findall(r"^(.+): (\d+)$", output, re.M)}
    assert figures["worst tilt, thousandths of a degree"] <= 1
    assert figures["tip height, mm"] > 1500
    assert figures["instructions with their Jacobian"] <= 3 * figures["instructions for the outputs"]
