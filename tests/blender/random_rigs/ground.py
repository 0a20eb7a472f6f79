"""Wheels that Shrinkwrap drops on uneven ground."""

import math
from functools import partial

from .features import register

MODES = ("ON_SURFACE", "INSIDE", "OUTSIDE", "OUTSIDE_SURFACE", "ABOVE_SURFACE")
AXES = [f"{sign}_{axis}" for sign in ("POS", "NEG") for axis in "XYZ"]
CELLS = 8


def terrain(draft, level):
    import bpy

    rng, side = draft.rng, range(CELLS + 1)
    points = [(x - CELLS / 2, y - CELLS / 2, rng.uniform(-0.1, 0.1)) for x in side for y in side]
    corners = [x * len(side) + y for x in range(CELLS) for y in range(CELLS)]
    mesh = bpy.data.meshes.new("ground")
    mesh.from_pydata(points, [], [(at, at + len(side), at + len(side) + 1, at + 1) for at in corners])
    for face in mesh.polygons:
        face.use_smooth = bpy.app.version < (4, 3)  # there, the normals of flat faces are refused
    ground = draft.new_object("ground", mesh)
    ground.location.z, ground.rotation_euler.z, ground.scale = (
        level,
        rng.uniform(0, 6),
        [rng.uniform(1, 2)] * 3,
    )
    return ground


def rocking_part(draft, parent, is_bone):
    """It slides freely, and turns so little that its ray keeps pointing down."""
    from .draft import Part

    if is_bone:
        # The draft's own armature may tumble.
        theirs, traits = draft.armatures, draft.traits
        draft.armatures, draft.traits = [], {"rolls"}
        part = draft.add_bone(parent)
        draft.armatures, draft.traits = theirs, traits
        if not parent:
            part.object.rotation_euler = draft.vector(0.5)
    else:
        part = Part(draft.new_object("empty"))
        part.object.location, part.object.rotation_euler = draft.vector(0.4), draft.vector(0.5)
        part.object.parent = parent and parent.object
    part.holder.rotation_mode = "XYZ"
    draft.drive(part.holder, "rotation_euler", (-0.1, 0.1), draft.rng.randrange(3))
    draft.drive(part.holder, "location", (-0.5, 0.5), draft.rng.randrange(3))
    draft.parts.append(part)
    return part


def point_down(constraint, part):
    """Chooses the axis by trial, since Blender's spaces turn it in ways of their own."""
    import bpy

    def head(axis):
        constraint.project_axis = axis
        bpy.context.view_layer.update()
        world = part.object.matrix_world
        return (world @ part.holder.matrix if part.bone_name else world).translation.copy()

    constraint.influence = 0
    start = head(AXES[0])
    constraint.influence = 1
    head(min(AXES, key=lambda axis: (head(axis) - start).normalized().z))


def wheel(mode, draft):
    rng = draft.rng
    is_bone = rng.random() < 0.5
    owner = rocking_part(draft, rocking_part(draft, None, is_bone) if rng.random() < 0.7 else None, is_bone)
    spaces = ("WORLD", "LOCAL", *(("POSE", "LOCAL_WITH_PARENT") if is_bone else ()))
    constraint = draft.constrain(owner, "SHRINKWRAP", shrinkwrap_type="PROJECT")
    constraint.project_axis_space, constraint.target = rng.choice(spaces), terrain(draft, -2.5)
    point_down(constraint, owner)

    constraint.wrap_mode, constraint.distance = mode, rng.uniform(0, 0.4)
    constraint.use_project_opposite = mode in ("INSIDE", "OUTSIDE") or rng.random() < 0.3
    if constraint.use_project_opposite:
        constraint.target.location.z = rng.uniform(-0.5, 0.5)
    elif rng.random() < 0.4:
        constraint.project_limit = rng.uniform(1.5, 2.5)
    if rng.random() < 0.3:
        constraint.use_track_normal = True
        constraint.track_axis = f"TRACK_{rng.choice(('', 'NEGATIVE_'))}{rng.choice('XYZ')}"
    for setting, span in (("distance", (0, 0.5)), ("influence", (0.2, 1))):
        if rng.random() < 0.25:
            draft.drive(constraint, setting, span)
    if not is_bone and rng.random() < 0.3:
        owner.holder.scale = [math.exp(rng.uniform(-0.4, 0.4))] * 3


for each in MODES:
    register(f"SHRINKWRAP:{each}", partial(wheel, each))
