"""Gives a rig meshes, and stands it in a scene with scenery. Runs inside Blender."""

import random

import bpy

CORNERS = [(x, y, z) for x in (-0.1, 0.1) for y in (-0.2, 0.2) for z in (-0.05, 0.05)]


def new_mesh(draft, stem):
    mesh = bpy.data.meshes.new(stem)
    mesh.from_pydata(CORNERS, [], [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)])
    return draft.new_object(stem, mesh)


def add_riders(draft, rng):
    for part in rng.sample(draft.parts, min(3, len(draft.parts))):
        rider = new_mesh(draft, "cover") if rng.random() < 0.7 else draft.new_object("socket")
        rider.location, rider.rotation_euler = draft.vector(0.3), draft.vector(2)
        draft.attach(rider, part)
        if hasattr(rider, "parent_bone_head_tail_factor"):
            rider.parent_bone_head_tail_factor = rng.choice((1, 0, rng.random()))


def add_skin(draft, rng):
    armature = rng.choice(draft.armatures)
    skin = new_mesh(draft, "skin")
    skin.parent = skin.modifiers.new("skin", "ARMATURE").object = armature
    for bone in armature.data.bones:
        skin.vertex_groups.new(name=bone.name).add(rng.sample(range(8), 3), rng.random(), "REPLACE")


def waving_flag(draft):
    flag = new_mesh(draft, "flag")
    flag.modifiers.new("wind", "WAVE").height = 2
    return flag


def dead_fan(draft):
    fan = new_mesh(draft, "fan")
    fan.driver_add("rotation_euler", 2).driver.expression = "spin(frame)"
    return fan


def tracked_bird(draft):
    bird = new_mesh(draft, "bird")
    bird.constraints.new("FOLLOW_TRACK")
    return bird


def dress(draft, recipe):
    """Gives the names of the scenery that cannot be compiled."""
    rng = random.Random(f"dressing/{recipe.seed}")
    add_riders(draft, rng)
    if draft.armatures and rng.random() < 0.5:
        add_skin(draft, rng)
    new_mesh(draft, "floor").scale = (100, 100, 1)
    makers = rng.sample((waving_flag, dead_fan, tracked_bird), rng.randint(0, 2))
    return {make(draft).name for make in makers}


def check_scenery(scenery, rig_map):
    """A part that was taken for scenery would escape the comparison."""
    left_out = {entry["name"] for entry in rig_map.get("left_out", [])}
    assert left_out == scenery, f"left out {sorted(left_out)}, and not {sorted(scenery)}"
