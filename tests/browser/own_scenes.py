"""Inside Blender: saves the scenes that only this suite needs, in the folder that its argument names."""

import runpy
import sys
from pathlib import Path

import bpy

TESTS = Path(__file__).resolve().parent.parent
runpy.run_path(str(TESTS.parent / "gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(TESTS / "blender/exporter"))

from kit import add, armature, box, configure, constrain, custom, drive, modify  # noqa: E402

RED, BLUE = (0.8, 0.1, 0.0, 1), (0.0, 0.1, 0.8, 1)


def node(tree, kind, *links, **values):
    """`links` are pairs of an input and the node whose first output feeds it."""
    made = tree.nodes.new(kind if kind.startswith("Node") else f"ShaderNode{kind}")
    for socket, source in links:
        tree.links.new(source.outputs[0], made.inputs[socket])
    for socket, value in values.items():
        made.inputs[socket].default_value = value
    return made


def ramp(tree):
    made = node(tree, "ValToRGB", (0, node(tree, "TexNoise")))
    made.color_ramp.elements[0].color, made.color_ramp.elements[1].color = RED, BLUE
    return node(tree, "BsdfPrincipled", ("Base Color", made))


def group(tree):
    inner = bpy.data.node_groups.new("Enamel", "ShaderNodeTree")
    for name, side, kind in (("Tint", "INPUT", "NodeSocketColor"), ("Surface", "OUTPUT", "NodeSocketShader")):
        if hasattr(inner, "interface"):
            inner.interface.new_socket(name, in_out=side, socket_type=kind)
        else:
            getattr(inner, f"{side.lower()}s").new(kind, name)
    node(inner, "NodeGroupOutput", (0, node(inner, "BsdfDiffuse", (0, node(inner, "NodeGroupInput")))))
    made = configure(node(tree, "Group"), node_tree=inner)
    made.inputs["Tint"].default_value = BLUE
    return made


def mix(tree):
    made = node(
        tree,
        "MixShader",
        *((at, node(tree, "BsdfDiffuse", Color=each)) for at, each in ((1, RED), (2, BLUE))),
    )
    made.inputs[0].default_value = 0.25
    return made


def picture(tree):
    image = configure(bpy.data.images.new("Decal", 4, 4), generated_color=RED)
    return node(tree, "BsdfDiffuse", (0, configure(node(tree, "TexImage"), image=image)))


def diffuse(tree):
    return node(tree, "BsdfDiffuse", Color=RED)


def meter():
    """A needle in a case that stands still, with a stud for each way to make a material."""
    case = box("Housing", size=0.4)
    needle = box("Pointer", size=0.1, location=(0.1, 0, 0.25))
    drive(needle, "rotation_euler", 2, "-v/4", v=custom(case, "load", 0.0, 0.0, 8.0))
    add("Tip", parent=needle, location=(0.15, 0, 0))
    box("Bench", size=1, location=(0, 0, -0.25), scale=(6, 6, 0.1))
    for at, shader in enumerate((diffuse, ramp, group, mix, picture)):
        material = configure(bpy.data.materials.new(shader.__name__), use_nodes=True)
        tree = material.node_tree
        tree.links.new(shader(tree).outputs[0], tree.nodes["Material Output"].inputs["Surface"])
        box(shader.__name__, case, size=0.05, location=(0.07 * at - 0.14, -0.2, 0)).data.materials.append(
            material
        )


def handles():
    """An arm with an IK target, and a handle in each way of turning. Its only mesh stands still."""
    bones = {
        "upper": None,
        "lower": "upper",
        "Goal.L": None,
        "euler": None,
        "hinge": None,
        "ball": None,
        "keyed": None,
    }
    rig, upper, lower, goal, euler, hinge, ball, keyed = armature(bones)
    constrain(lower, "IK", goal, chain_count=2)
    goal["rigc_handle"], euler["rigc_handle"], ball["rigc_handle"] = "location", "rotation.z", "rotation"
    hinge["rigc_handle"], keyed["rigc_handle"] = "rotation.x", "rotation"
    hinge.rotation_mode = ball.rotation_mode = keyed.rotation_mode = "QUATERNION"
    for frame, turn in ((1, (1, 0, 0, 0)), (25, (0.5, 0.5, 0.5, 0.5))):
        keyed.rotation_quaternion = turn
        keyed.keyframe_insert("rotation_quaternion", frame=frame)
    upper.rotation_euler.x = 0.3
    box("Foot", rig)


def webbed():
    """A skin with a shape key, whose vertices have more bones than three.js skins with."""
    rig, *ribs = armature({f"rib {number}": None for number in range(7)})
    spread = custom(rig, "spread")
    skin = box("Membrane", rig, size=1.5)
    modify(skin, "ARMATURE", object=rig)
    for number, rib in enumerate(ribs):
        drive(rib, "rotation_euler", number % 3, v=spread)
        skin.vertex_groups.new(name=rib.name).add(range(number, 8), 0.1 + 0.1 * number, "REPLACE")
    skin.shape_key_add(name="Basis")
    bulge = skin.shape_key_add(name="Bulge")
    bulge.data[7].co.z += 0.3
    drive(bulge, "value", -1, "v*v", v=spread)


def dense():
    """510,000 vertices, and a small mesh beside them."""
    hinge = add("Hinge")
    drive(hinge, "rotation_euler", 0, v=custom(hinge, "tilt"))
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=99, y_subdivisions=99)
    sheet = configure(bpy.context.object, name="Sheet", parent=hinge)
    modify(sheet, "ARRAY", count=51)
    box("Knob", hinge)


for build in (meter, handles, webbed, dense):
    bpy.ops.wm.read_homefile(use_empty=True)
    build()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1], f"{build.__name__}.blend")))
