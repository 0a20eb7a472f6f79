"""usage: time_python.py RIGC MAP

Times 100,000 poses through the Python package and through the C batch, interleaved. Both are built with the
same options, and fill memory that is new.
"""

import ctypes
import importlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

COUNT, ROUNDS = 100_000, 7


def build(rigc, path, folder):
    asset = json.loads(Path(path).read_text())["asset"]
    subprocess.run([rigc, "build", path, "--for=python", "-o", folder], check=True)
    subprocess.run([rigc, "gen", path, "-o", folder, "--with-runtime"], check=True)
    entry = f"void batch(const double *in, double *out) {{ {asset}_evaluate_batch(in, out, {COUNT}); }}"
    (folder / "entry.c").write_text(f'#include "{asset}.batch.h"\n{entry}\n')
    flags = ["-O2", "-ffp-contract=off", "-shared", "-fPIC", "-o", folder / "batch.so"]
    subprocess.run(["cc", *flags, *folder.glob("*.c")], check=True)
    sys.path.insert(0, str(folder))
    return importlib.import_module(asset), ctypes.CDLL(str(folder / "batch.so")).batch


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(rigc, path):
    with tempfile.TemporaryDirectory() as folder:
        rig, batch = build(rigc, path, Path(folder))
    rows = np.random.default_rng(1).uniform(*rig.RANGES.T, (COUNT, len(rig.CONTROLS)))
    blocks = rows.reshape(-1, 16, len(rig.CONTROLS)).transpose(0, 2, 1).copy()
    rivals = (
        lambda: rig.evaluate(rows),
        lambda: batch(blocks.ctypes, np.empty(COUNT * len(rig.BONES) * 7).ctypes),
    )
    python, c = np.min([[seconds(each) for each in rivals] for _ in range(ROUNDS)], axis=0) / COUNT * 1e9
    print(f"Python {python:.0f} ns a pose, the C batch {c:.0f} ns: {python / c:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
