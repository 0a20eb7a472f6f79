"""Features of outputs: driven settings, and measurements that nothing reads."""

from .drivers import SPACES, add_variable
from .features import feature


@feature
def driven_settings(draft):
    import bpy

    from .dressing import new_mesh

    mesh, lamp = new_mesh(draft, "bellows"), draft.new_object("lamp", bpy.data.lights.new("lamp", "POINT"))
    for each in (mesh, lamp):
        draft.attach(each, draft.pick_or_add())
    mesh.shape_key_add()
    key = mesh.shape_key_add()
    key.data[0].co += draft.vector(0.2)
    key.slider_min = draft.rng.choice((0, -0.4))
    draft.drive(key, "value", (-0.6, 1.3))
    draft.drive(lamp.data, "energy", (0, 800))
    draft.drive(mesh, draft.rng.choice(("hide_render", "hide_viewport")), (0.2, 1.7))


@feature
def measurements(draft):
    ends = [draft.pick_or_add(), draft.add_part(motion="hinge")]
    holder = ends[1].holder
    holder["length_m"] = holder["height"] = 0.0
    length, height = (holder.driver_add(f'["{name}"]') for name in ("length_m", "height"))
    length.driver.type = height.driver.type = "SUM"
    add_variable(length, "LOC_DIFF", ends)
    add_variable(
        height, "TRANSFORMS", ends[:1], transform_type="LOC_Z", transform_space=draft.rng.choice(SPACES)
    )
