"""Writes maps in tests/lower again, which hold Blender's poses for the tests that run without it.

PYTHONPATH=tests python3 tests/blender/save_maps.py [saved/track_to...]

The features were chosen by the branches of lowering that they reach.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import harness
from random_rigs import features, trial

POSES = 4
MAPS = {
    "ik/joints": "IK:one_lock_each,limits IK:ball_limits IK:one_limit IK:stiffness IK:offsets",
    "ik/influence": "IK:influence IK:driven_influence IK:pole,driven_influence ik_switch",
    "ik/shared": "ik_fork ik_through_a_tip ik_locked_base IK:use_tail=False",
    "ik/scaled": "IK:non_uniform_scale driven_armature stretched_armature",
    "ik/one_bone": """IK:one_bone IK:one_hinge IK:one_bone,no_twist IK:one_bone,pole IK:slider
        IK:hinged_slider""",
    "ik/two_bones": "IK:two_bones IK:two_bones,pole IK:two_hinges IK:two_hinges,limits IK:crank_and_rod",
    "ik/long_chains": "IK:three_bones IK:rigid_link IK:stretch IK:use_rotation",
    "ik/splines": "SPLINE_IK:FIT_CURVE SPLINE_IK:NONE SPLINE_IK:BONE_ORIGINAL",
    "saved/paths": "FOLLOW_PATH:POLY FOLLOW_PATH:many CLAMP_TO",
    "saved/shapes": """FOLLOW_PATH:reshaped,BEZIER,open FOLLOW_PATH:reshaped,POLY,closed
        FOLLOW_PATH:many,reshaped links:faces,reshaped links:copies,reshaped""",
    "saved/gentle_bends": "FOLLOW_PATH:long FOLLOW_PATH:long,reshaped",
    "saved/links": "links:faces links:copies",
    "saved/armature": "ARMATURE ARMATURE.weight=0 ARMATURE.influence",
    "saved/action": "ACTION",
    "saved/bbones": "B_BONE:automatic B_BONE:handles",
    "saved/bbone_targets": "B_BONE:followed B_BONE:armature",
    "saved/vertices": "vertex_parent vertex_group",
    "saved/blends": "ARMATURE:several,preserve_volume ARMATURE:several switched_armature",
    "saved/curve_modifiers": "curve_modifiers",
    "saved/floor_pivot_volume": "FLOOR PIVOT MAINTAIN_VOLUME",
    "saved/ground": """SHRINKWRAP:ON_SURFACE SHRINKWRAP:INSIDE SHRINKWRAP:OUTSIDE SHRINKWRAP:OUTSIDE_SURFACE
        SHRINKWRAP:ABOVE_SURFACE""",
    "saved/child_of": """CHILD_OF CHILD_OF.influence CHILD_OF:objects CHILD_OF.use_location_x=False
        CHILD_OF.use_rotation_x=False CHILD_OF.use_scale_x=False""",
    "saved/copy_location": """COPY_LOCATION.use_x=False COPY_LOCATION.invert_x=True
        COPY_LOCATION.use_offset=True COPY_LOCATION.head_tail:driven COPY_LOCATION.owner_space=POSE
        COPY_LOCATION.owner_space=LOCAL_WITH_PARENT""",
    "saved/copy_rotation": """COPY_ROTATION:hinges COPY_ROTATION:objects.spaces=LOCAL
        COPY_ROTATION.use_x=False COPY_ROTATION.mix_mode=OFFSET COPY_ROTATION.mix_mode=BEFORE
        COPY_ROTATION.mix_mode=AFTER""",
    "saved/copy_scale": """COPY_SCALE.use_x=False COPY_SCALE.power=0.5 COPY_SCALE.use_make_uniform=True
        COPY_SCALE.use_make_uniform=True,use_y=False COPY_SCALE.use_offset=True,use_add=False
        COPY_SCALE.use_offset=True,use_add=True COPY_SCALE.influence""",
    "saved/copy_transforms": """COPY_TRANSFORMS COPY_TRANSFORMS.mix_mode=BEFORE
        COPY_TRANSFORMS.mix_mode=AFTER_SPLIT COPY_TRANSFORMS.remove_target_shear=True""",
    "saved/limits": """LIMIT_LOCATION LIMIT_ROTATION LIMIT_ROTATION:hinges LIMIT_SCALE LIMIT_DISTANCE
        LIMIT_DISTANCE.limit_mode=LIMITDIST_OUTSIDE LIMIT_DISTANCE.limit_mode=LIMITDIST_ONSURFACE""",
    "saved/tracks": """DAMPED_TRACK.track_axis=TRACK_NEGATIVE_X TRACK_TO.use_target_z=True
        TRACK_TO.track_axis=TRACK_X,up_axis=UP_Y LOCKED_TRACK.track_axis=TRACK_NEGATIVE_X,lock_axis=LOCK_Y""",
    "saved/stretch_to": """STRETCH_TO.influence STRETCH_TO.keep_axis=PLANE_X STRETCH_TO.keep_axis=PLANE_Z
        STRETCH_TO.volume=VOLUME_X STRETCH_TO.volume=VOLUME_Z STRETCH_TO.bulge:driven
        STRETCH_TO.use_bulge_min=True,bulge_min=0.8,bulge_smooth=0
        STRETCH_TO.use_bulge_max=True,bulge_max=1.2,bulge_smooth=0""",
    "saved/transformation": """TRANSFORM.target_space=LOCAL_OWNER_ORIENT
        TRANSFORM.map_from=SCALE,map_to=ROTATION TRANSFORM.map_from=LOCATION,map_to=SCALE
        TRANSFORM.map_from=ROTATION,from_rotation_mode=SWING_TWIST_Y
        TRANSFORM.map_from=ROTATION,from_rotation_mode=YXZ
        TRANSFORM.map_from=ROTATION,from_rotation_mode=QUATERNION
        TRANSFORM.map_to=ROTATION,mix_mode_rot=BEFORE TRANSFORM.map_to=ROTATION,mix_mode_rot=AFTER
        TRANSFORM.map_from=LOCATION,map_to=ROTATION""",
    "saved/inheritance": """inherit_flags inherit_scale=FIX_SHEAR,use_inherit_rotation=False
        inherit_scale=ALIGNED,use_inherit_rotation=False""",
    "saved/functions": """expression:python_functions expression:trigonometry expression:exponentials
        expression:power expression:units expression:extremes expression:blends""",
    "saved/steps": """expression:python_rounding expression:rounding expression:modulo expression:logic
        expression:comparisons""",
    "saved/drivers": """driver.type=SUM driver.type=AVERAGE driver.type=MIN driver.type=MAX
        curve:LINEAR,LINEAR curve:CONSTANT,CONSTANT curve:BEZIER,LINEAR channel_variable driven_property""",
    "saved/rotation_variables": """variable:ROT,TRANSFORM_SPACE variable:ROT,LOCAL_SPACE
        variable:ROT,QUATERNION variable:ROT,SWING_TWIST_X rotation_difference""",
    "saved/other_variables": """variable:LOC,WORLD_SPACE variable:LOC,TRANSFORM_SPACE
        variable:SCALE,WORLD_SPACE variable:SCALE,TRANSFORM_SPACE variable:distance,LOCAL_SPACE
        variable:distance,TRANSFORM_SPACE""",
}


def main(names):
    # a stacked rig draws the options that are left open, but only one expression of each kind
    recipes = [
        features.Recipe(name, tuple(MAPS[name].split()), Path(name).name, stacked=name.startswith("ik/"))
        for name in names
    ]
    with tempfile.TemporaryDirectory() as folder:
        for outcome in trial.export(recipes, Path(folder), POSES):
            assert not outcome.refusal, outcome
            shutil.copyfile(outcome.path, harness.ROOT / f"tests/lower/{outcome.name}.json")


if __name__ == "__main__":
    main(sys.argv[1:] or MAPS)
