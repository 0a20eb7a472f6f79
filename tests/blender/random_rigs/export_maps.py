"""Builds recipes and exports them. Run in Blender: -- FOLDER POSES

Reads FOLDER/recipes.json. Writes FOLDER/rig_<index>.json for each, and FOLDER/exports.json, which says what
was refused and what was left out as ill-conditioned in Blender. The rules for that:

1. The exporter redraws a pose that moves when its controls are nudged by a step of a float. One that it
   finds no steady draw for counts as lost too.
2. In a stacked rig, a pose is dropped if it moves by a quarter of the tolerance when every rotation channel
   is nudged by SHAKE. This finds ties that no control disturbs, such as an angle of exactly half a turn.
3. A rig that loses over a quarter of its poses to these is drawn again.
"""

import dataclasses
import json
import random
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
runpy.run_path(str(HERE.parents[2] / "gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE.parent))

from rigc_exporter.export import Options, RefusalError, Report, map_text, open_rig  # noqa: E402

from random_rigs.draft import build  # noqa: E402
from random_rigs.dressing import check_scenery, dress  # noqa: E402
from random_rigs.features import Recipe  # noqa: E402

SHAKE = 5e-7  # four steps of a float at 1
MOST_ATTEMPTS = 5


def unsteady_poses(rig, poses):
    """The indices of the poses that fall under rule 2."""
    rng, poser = random.Random(0), rig.poser
    channels = [each for node in rig.layout.bones for each in node.channel(node.channel_name("rotation"))]
    starts = [(each, each.number(), rng.uniform(0.5, 1) * rng.choice((-SHAKE, SHAKE))) for each in channels]
    values = [[pose["controls"].get(each.name, each.default) for each in rig.controls] for pose in poses]
    answers = []
    for sign in (1, -1):
        for channel, start, shift in starts:
            channel.set(start + sign * shift)
        answers.append([poser.evaluate(each) for each in values])
    return {
        at for at, pair in enumerate(zip(*answers, strict=True)) if poser.reader.difference(*pair) / 2 > 0.25
    }


def export_once(recipe, options):
    """The map, and how many of its poses were redrawn or dropped."""
    scenery = dress(build(recipe), recipe)
    with open_rig(options, Report()) as rig:
        rig_map = rig.map
        poses = rig_map["test_poses"]
        dropped = unsteady_poses(rig, poses) if recipe.stacked else set()
    rig_map["test_poses"] = [pose for at, pose in enumerate(poses) if at not in dropped]
    check_scenery(scenery, rig_map)
    return rig_map, len(dropped) + len(rig_map.get("redrawn_poses", [])) + rig.unsteady_poses


def export(recipe, path, poses):
    for attempt in range(MOST_ATTEMPTS):
        try:
            again = dataclasses.replace(recipe, seed=recipe.seed + "+" * attempt)
            rig_map, left_out = export_once(again, Options(asset=path.stem, poses=poses, rigid_links=True))
        except RefusalError as refusal:
            return {"refusal": str(refusal)}
        if left_out <= poses / 4:
            path.write_text(map_text(rig_map), encoding="utf-8")
            return {"poses": len(rig_map["test_poses"]), "poses_left_out": left_out, "rigs_left_out": attempt}
    return {"refusal": "Blender is ill-conditioned in every rig drawn from this recipe"}


def main(folder, poses):
    recipes = [Recipe(**entry) for entry in json.loads((folder / "recipes.json").read_text())]
    results = [export(recipe, folder / f"rig_{index}.json", poses) for index, recipe in enumerate(recipes)]
    (folder / "exports.json").write_text(json.dumps(results))


main(Path(sys.argv[-2]), int(sys.argv[-1]))
