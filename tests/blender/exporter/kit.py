"""Inside Blender: builds small rigs, exports them, and looks at the result."""

from pathlib import Path

import bpy
import numpy as np
from rigc_exporter.export import Options, RefusalError, Report, export_map, map_text


def add(name, kind="EMPTY", parent=None, bone=None, **settings):
    makers = {
        "EMPTY": lambda: None,
        "MESH": lambda: bpy.data.meshes.new(name),
        "CAMERA": lambda: bpy.data.cameras.new(name),
        "LIGHT": lambda: bpy.data.lights.new(name, "POINT"),
        "CURVE": lambda: bpy.data.curves.new(name, "CURVE"),
        "ARMATURE": lambda: bpy.data.armatures.new(name),
    }
    made = bpy.data.objects.new(name, makers[kind]())
    if kind == "MESH":
        made.data.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
    bpy.context.scene.collection.objects.link(made)
    made.parent = parent
    if bone:
        made.parent_type, made.parent_bone = "BONE", bone
    return configure(made, **settings)


def box(name, parent=None, bone=None, size=0.2, **settings):
    made = add(name, "MESH", parent, bone, **settings)
    corners = [(x * size, y * size, z * size) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    made.data.clear_geometry()
    made.data.from_pydata(corners, [], faces)
    return made


def modify(mesh, kind, **settings):
    return configure(mesh.modifiers.new(kind.title(), kind), **settings)


def collect(name, *objects):
    """Moves the objects out of the scene, to a new collection."""
    collection = bpy.data.collections.new(name)
    for each in objects:
        collection.objects.link(each)
        bpy.context.scene.collection.objects.unlink(each)
    return collection


def instance(name, collection, parent=None, bone=None, **settings):
    return add(
        name, "EMPTY", parent, bone, instance_type="COLLECTION", instance_collection=collection, **settings
    )


def configure(struct, **settings):
    for name, value in settings.items():
        setattr(struct, name, value)
    return struct


def armature(parents, name="Rig", **settings):
    """`parents` maps each bone to its parent. The bones zigzag, tilted and rolled, in Euler mode."""
    rig = add(name, "ARMATURE", **settings)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    bones = rig.data.edit_bones
    for at, (bone_name, parent) in enumerate(parents.items()):
        bone = bones.new(bone_name)
        bone.parent = bones[parent] if parent else None
        bone.head = bone.parent.tail if parent else (0.7 * at, 0.1, 0.2)
        bone.tail = (bone.head.x + 0.6 * (-1) ** at, bone.head.y + 0.3 + 0.1 * at, bone.head.z + 0.5)
        bone.roll = 0.3 * at
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    return rig, *(rig.pose.bones[bone_name] for bone_name in parents)


def custom(holder, name, value=0.0, low=-1.0, high=1.0):
    """Adds a custom property. Returns it as `drive` takes a variable."""
    holder[name] = value
    if not isinstance(value, bool):
        holder.id_properties_ui(name).update(min=low, max=high)
    path = "" if holder == holder.id_data else holder.path_from_id()
    return holder.id_data, f'{path}["{bpy.utils.escape_identifier(name)}"]'


def drive(struct, path, index, expression="v", **variables):
    """A variable is a data-block and a path, or the settings of a Transform Channel variable's target."""
    curve = struct.driver_add(path, index)
    curve.driver.expression = expression
    for name, source in variables.items():
        variable = configure(curve.driver.variables.new(), name=name)
        if isinstance(source, dict):
            configure(configure(variable, type="TRANSFORMS").targets[0], **source)
        else:
            kind = source[0].bl_rna.identifier.upper() if source[0] else "OBJECT"
            configure(variable.targets[0], id_type=kind, id=source[0], data_path=source[1])
    return curve


def bare(curve):
    """A new driver's F-curve has a Generator or two keys, depending on the version. This removes them."""
    for modifier in list(curve.modifiers):
        curve.modifiers.remove(modifier)
    curve.keyframe_points.clear()
    return curve


def hinge():
    """An armature whose bone `arm` turns by the property `angle`."""
    rig, base, arm = armature({"base": None, "arm": "base"})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    return rig, base, arm


def crane(name="Crane"):
    """A mast and a jib, each with a mesh, moved by the properties `slew` and `luff`."""
    rig, mast, jib = armature({"mast": None, "jib": "mast"}, name)
    drive(mast, "rotation_euler", 1, v=custom(rig, "slew"))
    drive(jib, "rotation_euler", 0, v=custom(rig, "luff"))
    for bone in (mast, jib):
        box(f"{name} {bone.name}", rig, bone.name)
    return rig, mast, jib


def hook(mesh, bone):
    """Bends the mesh: one of its vertices follows the bone."""
    modify(mesh, "HOOK", object=bone.id_data, subtarget=bone.name).vertex_indices_set([0])
    return mesh


def constrain(owner, kind, target=None, **settings):
    constraint = owner.constraints.new(kind)
    if target:
        aim = constraint.targets.new() if kind == "ARMATURE" else constraint
        aim.target = target.id_data
        if target != target.id_data:
            aim.subtarget = target.name
    return configure(constraint, **settings)


def curves_of(action):
    """Of all its slots, in a Blender that has slots."""
    strips = [strip for layer in getattr(action, "layers", ()) for strip in layer.strips]
    holders = [bag for strip in strips for bag in strip.channelbags] or [action]
    return [curve for holder in holders for curve in getattr(holder, "fcurves", ())]


def key(struct, path, index, *values):
    """Keys the values ten frames apart, from frame 1. Returns the F-curve."""
    whole = path if struct == struct.id_data else struct.path_from_id(path)
    struct.keyframe_insert(path, index=index, frame=1)
    data = struct.id_data.animation_data
    slot = getattr(data, "action_slot", None)
    holder = data.action.layers[0].strips[0].channelbag(slot) if slot else data.action
    curve = holder.fcurves.find(whole, index=max(index, 0))
    for at, value in enumerate(values):
        curve.keyframe_points.insert(1 + 10 * at, value)
    curve.update()
    return curve


def _settings(struct):
    """Every plain setting and custom property."""
    names = [each.identifier for each in struct.bl_rna.properties if each.type in ("BOOLEAN", "ENUM", "INT")]
    names = [name for name in names if name not in ("is_valid", "preview", "tag")]
    values = {name: getattr(struct, name) for name in names}
    if isinstance(struct, bpy.types.ID | bpy.types.PoseBone):
        values |= {
            name: (type(value), str(value) if value != value else value) for name, value in struct.items()
        }
    for name in ("location", "rotation_euler", "rotation_quaternion", "scale", "influence"):
        if hasattr(struct, name):
            values[name] = (np.array(getattr(struct, name)) + 0.0).tolist()  # a driver may turn -0 into 0
    return {
        name: repr(value[:] if hasattr(value, "__len__") and not isinstance(value, set) else value)
        for name, value in values.items()
    }


def snapshot():
    bpy.context.view_layer.update()
    structs = [
        *bpy.data.scenes,
        *bpy.data.armatures,
        *(c for each in bpy.data.actions for c in curves_of(each)),
    ]
    for each in bpy.data.objects:
        nodes = [each, *(each.pose.bones if each.pose else [])]
        structs += [
            *nodes,
            *each.modifiers,
            *(constraint for node in nodes for constraint in node.constraints),
        ]
    state = {
        (repr(struct), at, name): value
        for at, struct in enumerate(structs)
        for name, value in _settings(struct).items()
    }
    return state | {each.name_full: (each.users_collection, each.select_get()) for each in bpy.data.objects}


class Exported:
    def __init__(self, rig_map, report):
        self.map = rig_map
        self.messages = "\n".join(map(str, report.messages))
        self.bones, self.riders, self.controls, self.sockets, self.sequences, self.left_out = (
            {entry["name"]: entry for entry in rig_map.get(key, [])}
            for key in ("bones", "riders", "controls", "sockets", "sequences", "left_out")
        )
        self.outputs = {entry["name"]: entry for entry in rig_map.get("outputs", [])}
        self.poses = rig_map.get("test_poses", [])

    def values(self, control):
        return [
            pose["controls"].get(control, self.controls[control].get("default", 0)) for pose in self.poses
        ]

    def readings(self, output):
        return [pose["outputs"][output] for pose in self.poses if output in pose.get("outputs", {})]

    def range(self, control):
        return self.controls[control].get("min", 0), self.controls[control].get("max", 1)

    def moves(self, bone):
        bone = self.riders[bone]["bone"] if bone in self.riders else bone
        rows = [pose["bones"][bone] for pose in self.poses]
        return any(abs(a - b) > 0.01 for row in rows for a, b in zip(row, rows[0], strict=False))


def export(poses=12, check=True, **options):
    """With `check`, the map is left for the compiler to reproduce."""
    report = Report()
    rig_map = export_map(Options(poses=poses, **options), report)
    if check:
        Path(f"{len(list(Path().glob('*.json')))}.json").write_text(map_text(rig_map), encoding="utf-8")
    return Exported(rig_map, report)


def refused(*expected, **options):
    """The export must fail with one problem for each tuple of phrases, and no others.

    Returns the names that it offers to leave out, with which it must then pass.
    """
    report = Report()
    try:
        export_map(Options(poses=8, **options), report)
    except RefusalError as refusal:
        problems = [str(problem) for problem in refusal.problems]
    else:
        raise AssertionError("the rig was exported")
    for phrases in expected:
        assert any(all(phrase in problem for phrase in phrases) for problem in problems), (phrases, problems)
    assert len(problems) == len(expected), problems
    if report.leave_out:
        assert set(report.leave_out) <= set(export(**options | {"leave_out": report.leave_out}).left_out)
    return report.leave_out


def same(actual, expected):
    """Asserts that two collections hold the same names."""
    actual, expected = sorted(actual, key=str), sorted(expected, key=str)
    assert actual == expected, f"{actual} is not {expected}"


def xyz(prefix):
    return [f"{prefix}.{axis}" for axis in "xyz"]


def reopen():
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("saved.blend").resolve()))
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
