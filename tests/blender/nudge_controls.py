"""Run in Blender, with a rig open: -- RESULT.json

Records each bone's matrix in a few poses, with each control in turn a step down, in place and a step up.
"""

import json
import random
import runpy
import sys
from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parents[2] / "gen/blender/headless.py"))["load_package"]()

from rigc_exporter.export import Options, Report, open_rig  # noqa: E402

POSES = 3
STEP = 1e-3  # of a control's range; Blender's floats would drown a much smaller one

rng, nudges = random.Random(1), []
with open_rig(Options(asset="machine", poses=1), Report()) as rig:
    for _ in range(POSES):
        values = [rng.uniform(*each.range) if each.kind == "float" else each.default for each in rig.controls]
        for at, control in enumerate(rig.controls):
            if control.kind != "float":
                continue
            step = STEP * min(control.range[1] - control.range[0], 1 if control.name.endswith("_m") else 180)
            moved = [[*values[:at], values[at] + way * step, *values[at + 1 :]] for way in (-1, 0, 1)]
            nudges.append(
                {
                    "controls": dict(zip((each.name for each in rig.controls), values, strict=True)),
                    "rates": {control.name: step},
                    "matrices": [rig.poser.evaluate(each).tolist() for each in moved],
                }
            )
    names = [rig.layout.names.get(part) for part in rig.poser.reader.parts]
Path(sys.argv[-1]).write_text(json.dumps({"names": names, "nudges": nudges}))
