"""Builds recipes and exports them. Run in Blender: -- FOLDER POSES

Reads FOLDER/recipes.json. Writes FOLDER/rig_<index>.json for each, and FOLDER/exports.json, which says what
was refused and how many poses were drawn again.
"""

import json
import re
import runpy
import sys
import traceback
from pathlib import Path

HERE = Path(__file__).resolve().parent
runpy.run_path(str(HERE.parents[2] / "gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE.parent))

from rigc_exporter.export import Options, RefusalError, Report, export_map, map_text  # noqa: E402

from random_rigs.draft import build  # noqa: E402
from random_rigs.features import Recipe  # noqa: E402


def export(recipe, path, poses):
    report = Report()
    try:
        build(recipe)
        rig_map = export_map(Options(asset=path.stem, poses=poses), report)
    except RefusalError as refusal:
        return {"refusal": str(refusal)}
    except Exception:
        return {"refusal": traceback.format_exc()}
    path.write_text(map_text(rig_map), encoding="utf-8")
    redrawn = re.search(r"(\d+) of \d+ redrawn", "\n".join(map(str, report.messages)))
    return {"poses": len(rig_map["test_poses"]), "redrawn": int(redrawn[1]) if redrawn else 0}


def main(folder, poses):
    recipes = [Recipe(**entry) for entry in json.loads((folder / "recipes.json").read_text())]
    results = [export(recipe, folder / f"rig_{index}.json", poses) for index, recipe in enumerate(recipes)]
    (folder / "exports.json").write_text(json.dumps(results))


main(Path(sys.argv[-2]), int(sys.argv[-1]))
