"""usage: time_python.py RIGC RUNTIME.a MAP...

Times 100,000 rows through the Python package and through the C batch, interleaved. Both are built with the
same options, and fill memory that is new.
"""

import ctypes
import json
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

COUNT, ROUNDS, BLOCK = 100_000, 9, 16


def build(rigc, runtime, path, folder):
    rig_map = json.loads(Path(path).read_text())
    asset, functions = rig_map["asset"], ["evaluate", *(["outputs"] if rig_map.get("outputs") else [])]
    subprocess.run([rigc, "build", path, "--for=python", "-o", folder], check=True)
    subprocess.run([rigc, "gen", path, "-o", folder], check=True)
    entries = "".join(
        f"void {name}(const double *in, double *out) {{ {asset}_{name}_batch(in, out, {COUNT}); }}\n"
        for name in functions
    )
    (folder / "entry.c").write_text(f'#include "{asset}.batch.h"\n{entries}')
    sources = [folder / "entry.c", folder / f"{asset}.batch.c", runtime]
    flags = ["-O2", "-ffp-contract=off", "-shared", "-fPIC", "-Iruntime", "-o", folder / "batch.so"]
    subprocess.run(["cc", *flags, *sources], check=True)
    library = ctypes.CDLL(str(folder / "batch.so"))
    return runpy.run_path(str(folder / asset / "__init__.py")), {name: library[name] for name in functions}


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def fill(batch, blocks, width):
    batch(blocks.ctypes, np.empty(COUNT * width).ctypes)


def compare(rigc, runtime, path):
    with tempfile.TemporaryDirectory() as folder:
        rig, batches = build(rigc, runtime, path, Path(folder))
    rows = np.random.default_rng(1).uniform(*rig["RANGES"].T, (COUNT, len(rig["CONTROLS"])))
    blocks = rows.reshape(-1, BLOCK, len(rig["CONTROLS"])).transpose(0, 2, 1).copy()
    widths = {"evaluate": 7 * len(rig["BONES"]), "outputs": len(rig["OUTPUTS"]) + 1}
    print(f"\n{Path(path).stem} in Python, {COUNT:,} rows")
    for name, batch in batches.items():
        rounds = [
            (seconds(rig[name], rows), seconds(fill, batch, blocks, widths[name])) for _ in range(ROUNDS)
        ]
        python, c = np.min(rounds, axis=0) / COUNT * 1e9
        print(f"  {name:<20} {python:.1f} ns a row, the C batch {c:.1f} ns: {python / c:.2f} times")


for each in sys.argv[3:]:
    compare(*sys.argv[1:3], each)
