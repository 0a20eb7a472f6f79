"""B-Bones, vertex parents and vertex groups as targets. Each feature draws its own options."""

from functools import partial

from .features import register

FOLLOWERS = ("COPY_LOCATION", "COPY_TRANSFORMS", "COPY_TRANSFORMS", "DAMPED_TRACK", "STRETCH_TO")
SHAPES = {"ease{}": 0.4, "roll{}": 0.5, "curve{}x": 0.15, "curve{}z": 0.15}
# An open roof: no two faces are level, and no three points in line.
POINTS = [(0, 0, 0), (0.3, 0.02, 0.1), (0.6, 0, -0.1), (0.03, 0.4, 0.2), (0.3, 0.45, 0.35), (0.62, 0.4, 0.15)]
FACES = [(0, 1, 4, 3), (1, 2, 5, 4)]


def coin(draft, share=0.5):
    return draft.rng.random() < share


def add_gentle_bone(draft, parent, head, tail, *, connected=False):
    """It moves too little to fold a curve back on itself."""
    import bpy

    traits, draft.traits = (
        draft.traits,
        draft.traits - {"several_armatures", "resting_channels", "negative_scale"},
    )
    part = draft.add_part(
        kind="bone", parent=parent, motion="still", scaled=coin(draft, 0.3), head=head, tail=tail
    )
    draft.traits = traits
    bpy.ops.object.mode_set(mode="EDIT")
    part.object.data.edit_bones[part.bone_name].use_connect = connected
    bpy.ops.object.mode_set(mode="OBJECT")
    for axis in draft.rng.sample(range(3), 2):
        draft.turn(part.holder, axis, (-0.25, 0.25))
    if not connected:
        draft.drive(part.holder, "location", (-0.1, 0.12), draft.rng.randrange(3))
    return part


def shape(draft, part):
    rng, bone = draft.rng, part.bone
    bone.bbone_segments = rng.choice((2, 3, 5))
    bone.use_endroll_as_inroll, bone.use_scale_easing = coin(draft), coin(draft)
    for holder in (bone, part.holder):
        for way in ("in", "out"):
            for pattern, reach in SHAPES.items():
                name = "bbone_" + pattern.format(way)
                middle = getattr(holder, name)
                if coin(draft, 0.1):
                    draft.drive(holder, name, (middle - reach, middle + reach))
                elif coin(draft, 0.3):
                    setattr(holder, name, middle + rng.uniform(-reach, reach))
            if coin(draft, 0.4):
                setattr(holder, f"bbone_scale{way}", [rng.uniform(0.7, 1.4) for _ in range(3)])
            if coin(draft, 0.15):
                draft.drive(holder, f"bbone_scale{way}", (0.7, 1.4), rng.randrange(3))
    if coin(draft, 0.2):
        bone.bbone_easein = part.holder.bbone_easein = 0


def add_bbone(draft, base=None, *, is_automatic):
    """The middle one of three bones in a row, whose neighbours are its handles."""
    rng, base = draft.rng, base or draft.pick_or_add(kind="bone")
    start, step = draft.vector(0.5), draft.vector(1).normalized() * 0.6
    points = [start + step * at + draft.vector(0.1) for at in range(4)]
    row = []
    for at in range(3):
        is_tied = is_automatic and at > 0
        gap = draft.vector(0 if is_tied else 0.05)
        parent = row[-1] if is_tied else base
        row.append(add_gentle_bone(draft, parent, points[at] + gap, points[at + 1], connected=is_tied))
    bbone = row[1]
    shape(draft, bbone)
    for side, handle in (("start", row[0]), ("end", row[2])):
        if coin(draft, 0.4):
            handle.bone.bbone_segments, handle.bone.bbone_rollout, handle.bone.use_deform = 2, 0.2, False
        if not is_automatic:
            setattr(bbone.bone, f"bbone_handle_type_{side}", rng.choice(("ABSOLUTE", "RELATIVE", "TANGENT")))
            setattr(bbone.bone, f"bbone_custom_handle_{side}", handle.bone if coin(draft, 0.9) else None)
        setattr(bbone.bone, f"bbone_handle_use_scale_{side}", [coin(draft) for _ in range(3)])
        setattr(bbone.bone, f"bbone_handle_use_ease_{side}", coin(draft))
    for each in row[:2]:
        draft.parts.remove(each)  # a connected child of a later feature would become a handle
    return bbone


def add_mesh(draft, parent=None):
    import bpy

    data = bpy.data.meshes.new("roof")
    data.from_pydata(POINTS, [], FACES)
    mesh = draft.new_object("roof", data)
    mesh.location, mesh.rotation_euler = draft.vector(0.3), draft.vector(2)
    mesh.scale = draft.rng.choice(((1, 1, 1), (1, 1, 1), (0.8, 0.8, 0.8), (0.8, 1, 1.2)))
    if parent:
        draft.attach(mesh, parent)
    return mesh


def add_skin(draft, bones):
    """With one bone, every vertex follows it."""
    mesh = add_mesh(draft)
    mesh.parent = mesh.modifiers.new("skin", "ARMATURE").object = bones[0].object
    mesh.location += bones[0].bone.head_local
    for bone in bones:
        group = mesh.vertex_groups.new(name=bone.bone_name)
        for vertex in draft.rng.sample(range(len(POINTS)), 4 if bones[1:] else len(POINTS)):
            group.add([vertex], draft.rng.uniform(0.2, 1), "REPLACE")
    return mesh


def skinned_bbone(is_automatic, draft):
    bbone = add_bbone(draft, is_automatic=is_automatic)
    if hasattr(bbone.bone, "bbone_mapping_mode") and not bbone.object.data.animation_data and coin(draft):
        bbone.bone.bbone_mapping_mode = "CURVED"
    add_skin(draft, [bbone])


def followed_bbone(draft):
    rng, bbone = draft.rng, add_bbone(draft, is_automatic=coin(draft))
    bbone.bone.use_deform = False
    for kind in rng.sample(FOLLOWERS, 1 if draft.stacked else 3):
        space = rng.choice(("WORLD", "WORLD", "LOCAL")) if kind.startswith("COPY") else "WORLD"
        settings = {"head_tail": rng.choice((0, 0.5, 1, rng.random())), "target_space": space}
        constraint = draft.constrain(draft.add_part(), kind, bbone, use_bbone_shape=True, **settings)
        if coin(draft, 0.3):
            draft.drive(constraint, "head_tail", (-0.1, 1.1))


def armature_on_bbone(draft):
    bbone = add_bbone(draft, is_automatic=coin(draft))
    for _ in range(1 if draft.stacked else 2):
        place = bbone.bone.head_local.lerp(bbone.bone.tail_local, draft.rng.random()) + draft.vector(0.1)
        owner = draft.add_part(parent=None, head=place)
        if not owner.bone_name:
            owner.object.location = place
        settings = {"use_current_location": coin(draft), "use_deform_preserve_volume": coin(draft)}
        draft.constrain(owner, "ARMATURE", bbone, **settings)


def moving_mesh(draft, kind):
    if kind == "rigid":
        return add_mesh(draft, draft.pick_or_add(scaled=coin(draft)) if coin(draft, 0.8) else None)
    # in an armature of its own, as Blender has a cycle where a bone reads its own armature's skin
    parts, armatures, draft.armatures = draft.parts[:], draft.armatures, []
    bones = [draft.add_part(kind="bone", parent=None, motion="hinge")]
    if kind == "weighted" and coin(draft):
        bones = [add_bbone(draft, bones[0], is_automatic=True)]
    elif kind == "weighted":
        bones.append(add_gentle_bone(draft, bones[0], draft.vector(0.4), None))
    draft.parts, draft.armatures = parts, armatures
    return add_skin(draft, bones)


def vertex_parent(draft):
    rng = draft.rng
    for kind in rng.sample(("rigid", "weighted"), 1 if draft.stacked else 2):
        mesh = moving_mesh(draft, kind)
        for parent_type in rng.sample(("VERTEX", "VERTEX_3"), 1 if draft.stacked else 2):
            child = draft.add_part(kind="object", parent=None)
            child.object.parent, child.object.parent_type = mesh, parent_type
            child.object.parent_vertices = rng.sample(rng.choice(FACES), 3)
            if coin(draft, 0.3):
                draft.constrain(draft.add_part(), "COPY_LOCATION", child, target_space="LOCAL")


def vertex_group(draft):
    rng = draft.rng
    for kind in rng.sample(("rigid", "one_bone", "weighted"), 1 if draft.stacked else 3):
        mesh = moving_mesh(draft, kind)
        if kind == "one_bone":
            mesh.scale = [mesh.scale.x] * 3
        group = mesh.vertex_groups.new(name="seat")
        for vertex in rng.sample(range(len(POINTS)), rng.randint(1, 4)):
            group.add([vertex], rng.uniform(0.2, 1), "REPLACE")
        types = ("COPY_LOCATION", "DAMPED_TRACK") if kind == "weighted" else ("COPY_TRANSFORMS", "CHILD_OF")
        constraint = draft.constrain(draft.add_part(), rng.choice(types))
        constraint.target, constraint.subtarget = mesh, group.name


register("B_BONE:automatic", partial(skinned_bbone, True))
register("B_BONE:handles", partial(skinned_bbone, False))
register("B_BONE:followed", followed_bbone)
register("B_BONE:armature", armature_on_bbone)
register("vertex_parent", vertex_parent)
register("vertex_group", vertex_group)
