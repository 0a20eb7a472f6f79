import json
import re

import numpy as np
from engine import GODOT, HERE, complaints
from harness import RIGC


def test_the_tractor_drives_and_lifts_its_sprayer(expected, quick_cc, root, run, tmp_path):
    folders = [f"GODOT_EXAMPLE={tmp_path}", f"GODOT_EXAMPLE_MODELS={expected['maxxum_150'].blend.parent}"]
    built = run("make", "example-godot", *folders, f"TOOL={RIGC}", "-o", RIGC, cwd=root, env=quick_cc)
    options = ["--headless", "--fixed-fps", 60, "--quit-after", 2000]
    result = run(GODOT, *options, "--path", tmp_path, "--script", HERE / "watch_example.gd")
    assert not complaints(built) + complaints(result)
    (start, lowered), (end, lifted) = np.array(json.loads(re.search("SEEN (.*)", result.stdout)[1]))
    assert np.linalg.norm(end - start) > 7
    assert np.linalg.norm(lifted - end) < 2
    assert lifted[1] - lowered[1] > 0.3
