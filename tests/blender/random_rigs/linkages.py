"""IK chains whose free joints match their goals, and so have exact solutions.

A chain is spelled with a letter a bone. Each bone is bent from the last about X, unless its letter is a
capital. The goal rides on a twin of the chain, whose joints are driven, so that the chain can reach it.
"""

from functools import partial

from .features import register
from .ik import add_link, set_joint

FREE_AXES = {
    **{axis: axis for axis in "xyz"},
    "m": "x",  # with a limit
    "s": "xz",
    "c": "xz",  # with limits
    "b": "xyz",
    "f": "xyz",  # in a chain that stays flat
    "d": "x",  # driven before IK
    "l": "",
    "p": "",  # it stretches
    "v": "",  # a driver slides it
}


def add_limb(draft, parent, frame, length):
    """A bone with this rest frame, in its parent's armature."""
    import bpy
    from mathutils import Vector

    traits, draft.traits = draft.traits, set()
    tail = frame @ Vector((0, length, 0))
    limb = draft.add_part(kind="bone", parent=parent, motion="still", head=frame.translation, tail=tail)
    draft.traits = traits
    bpy.ops.object.mode_set(mode="EDIT")
    limb.object.data.edit_bones[limb.bone_name].align_roll(frame.col[2].xyz)
    bpy.ops.object.mode_set(mode="OBJECT")
    return limb


def set_pair(draft, link, twin, letter, travel):
    free, span = FREE_AXES[letter], (-travel, travel)
    set_joint(draft, link, set("xyz") - set(free), free if letter in "mc" else "", stretch=letter == "p")
    for axis in "x" if letter == "f" else free:
        draft.drive(twin.holder, "rotation_euler", span, "xyz".index(axis))
    if letter == "m":
        link.holder.ik_min_x, link.holder.ik_max_x = -0.7 * travel, 0.8 * travel
    if letter == "d":
        draft.drive(link.holder, "rotation_euler", span, 0)
    if letter in "pv":
        draft.drive((twin if letter == "p" else link).holder, "location", (-travel / 2, travel / 2), 1)


def linkage(draft, letters, *, base=None, pole=False, travel=0.25, **settings):
    """Returns its last bone."""
    from mathutils import Euler, Matrix

    rng = draft.rng
    link = twin = base = base or add_link(draft, None, "hinge")
    frame = Matrix.LocRotScale(draft.vector(0.5), Euler(draft.vector(1.2)), None)
    for at, letter in enumerate(letters):
        length, bend = rng.uniform(0.7, 1), rng.uniform(1, 1.3) * (1 if at % 3 else -1)
        frame = frame @ Matrix.Rotation(bend if letter.islower() else 0, 4, "X")
        twin, link = add_limb(draft, twin, frame, length), add_limb(draft, link, frame, length)
        set_pair(draft, link, twin, letter.lower(), travel)
        frame = frame @ Matrix.Translation((0, length, 0))
    goal = add_limb(draft, twin, frame, 0.2)
    constraint = draft.constrain(link, "IK", goal, chain_count=len(letters), **settings)
    if pole:
        side = add_link(draft, base, "slide", head=draft.vector(1).normalized() * 9)
        draft.aim(constraint, side, "pole_target", "pole_subtarget")
        constraint.pole_angle = rng.uniform(-3, 3)
    return link


def loop_on_loop(draft):
    linkage(draft, "xxV", base=linkage(draft, "xxV"))


TO_A_POSITION = "x m b sl c p xx xlxl xxV xvx mx xm dd ff ffV fx yx xP xlP pLxL sP xs sx yxx ylxm yxP"
LINKAGES = {
    **{letters: {} for letters in TO_A_POSITION.split()},
    **{f"{letters},pole": {"pole": True} for letters in ("b", "bb", "bx")},
    **{f"{letters},rotation": {"use_rotation": True} for letters in ("b", "xxx", "yxxb", "yxxYxY")},
    "xx,influence": {"influence": 0.6},
    "xx,iterations": {"iterations": 30},
}
EXACT_FEATURES = [*(f"linkage:{name}" for name in LINKAGES), "loop_on_loop"]
for name, options in LINKAGES.items():
    register(f"linkage:{name}", partial(linkage, letters=name.split(",")[0], **options), stacks=False)
register("loop_on_loop", loop_on_loop, stacks=False)

# These go far enough for Blender to jump between branches, and to stop short.
for name in ("xx", "xxV", "mm", "xs", "yxx"):
    register(f"linkage:{name},far", partial(linkage, letters=name, travel=1.5), stacks=False)
