"""Every setting that the running Blender has, on the structures that a rig is made of, has been looked at.

HANDLED settings are exported or refused. HARMLESS ones move nothing that a bone carries, or only restate a
handled one. A new Blender fails here until each of its new settings is on a list.
"""

from fnmatch import fnmatchcase

import bpy
from kit import same
from rigc_exporter.read.constraint_types import CONSTRAINT_TYPES

CHANNELS = "location rotation_euler rotation_quaternion rotation_axis_angle rotation_mode scale"
LOCKS = "lock_location lock_rotation lock_rotation_w lock_rotations_4d lock_scale"
SLOT = "action action_slot action_slot_handle"
# Envelopes and the kinds of instance move only geometry, where the witness judges them.
B_BONE = "bbone_curve{in,out}{x,z} bbone_{ease,roll,scale}{in,out}"

HANDLED = {
    "ID": "name use_fake_user",
    "Object": f"""{CHANNELS} {LOCKS} delta_{{location,rotation_euler,rotation_quaternion,scale}} data
        parent parent_{{type,vertices,bone,bone_head_tail_factor}} use_parent_final_indices
        matrix_parent_inverse track_axis up_axis hide_viewport hide_render instance_{{type,collection}}
        instance_faces_scale use_instance_{{vertices_rotation,faces_scale}} show_only_shape_key""",
    "Armature": "pose_position",
    "Bone": f"""name use_inherit_rotation inherit_scale use_local_location use_relative_parent use_deform
        {B_BONE} bbone_segments bbone_mapping_mode bbone_{{handle_type,custom_handle}}_{{start,end}}
        bbone_handle_use_{{scale,ease}}_{{start,end}} use_endroll_as_inroll use_scale_easing
        envelope_{{distance,weight}} use_envelope_multiply {{head,tail}}_radius""",
    "Pose": "ik_solver",
    "KinematicConstraint": "lock_{location,rotation}_{x,y,z} ik_type",
    "PoseBone": f"""name {CHANNELS} {LOCKS} {B_BONE} custom_shape ik_stretch use_ik_rotation_control
        {{lock_ik,use_ik_limit,ik_min,ik_max,ik_stiffness}}_{{x,y,z}}""",
    "Constraint": """name owner_space target_space space_object space_subtarget mute enabled influence
        target subtarget pole_target pole_subtarget head_tail use_bbone_shape set_inverse_pending""",
    "HookModifier": "object subtarget strength falloff_{type,radius} matrix_inverse",
    "CurveModifier": "object deform_axis vertex_group",
    "ConstraintTargetBone": "target subtarget weight",
    "Driver": "type expression use_self is_valid",
    "DriverVariable": "name type",
    "DriverTarget": """id id_type data_path bone_target transform_type rotation_mode transform_space
        context_property use_fallback_value fallback_value""",
    "Curve": """path_duration use_path use_path_{follow,clamp} use_radius eval_time resolution_u dimensions
        twist_{mode,smooth} use_stretch use_deform_bounds""",
    "FCurve": "extrapolation group data_path array_index mute is_valid",
    "Keyframe": "co handle_left handle_right interpolation easing back amplitude period",
    "FModifier": "mute use_restricted_range frame_start frame_end blend_in blend_out use_influence influence",
    "FModifierCycles": "{mode,cycles}_{before,after}",
    "FModifierGenerator": "use_additive mode poly_order coefficients",
    "FModifierFunctionGenerator": """use_additive function_type amplitude phase_{multiplier,offset}
        value_offset""",
    "FModifierEnvelope": "reference_value default_{min,max}",
    "FModifierLimits": "{,use_}{min,max}_{x,y}",
    "FModifierStepped": "frame_{step,offset} use_frame_{start,end}",
    "ActionConstraint": f"{SLOT} use_bone_object_action",
    "PivotConstraint": "offset",
    "ShrinkwrapConstraint": "shrinkwrap_type project_limit cull_face use_invert_cull",
    "Action": "use_frame_range frame_start frame_end frame_range id_root",
    "ActionGroup": "mute",
    "ActionSlot": "identifier target_id_type name_display",
    "AnimData": f"""{SLOT} action_{{extrapolation,blend_type,influence,tweak_storage}} use_nla use_tweak_mode
        action_slot_handle_tweak_storage""",
    "NlaTrack": "is_solo mute",
    "NlaStrip": f"""{SLOT} extrapolation blend_{{type,in,out}} {{,action_}}frame_{{start,end}} repeat scale
        mute influence strip_time use_animated_{{influence,time,time_cyclic}} use_reverse""",
}

HARMLESS = {
    "ID": "use_extra_user tag is_runtime_data asset_data",
    "Object": """matrix_{world,local,basis} dimensions use_camera_lock_parent active_material{,_index} color
        empty_display_* empty_image_* *_empty_image_* add_rest_position_attribute pass_index pose_library
        hide_{select,surface_pick} hide_probe_* show_instancer_for_* visible_* is_{holdout,shadow_catcher}
        display_{type,bounds_type} show_{bounds,name,axis,texture_space,wire,all_edges,transparent,in_front}
        use_grease_pencil_lights use_shape_key_edit_mode active_shape_key_index use_mesh_mirror_* lightgroup
        use_simulation_cache shadow_terminator_*""",
    "Armature": """display_type layers layers_protected collections show_* axes_position use_mirror_x
        relation_line_position""",
    "Bone": """layers use_inherit_scale use_cyclic_offset bbone_{x,z} show_wire display_type hide hide_select
        select select_{head,tail}""",
    "Pose": "use_mirror_{x,relative} use_auto_ik",
    # iTaSC's rotation weight counts only under Control Rotation, and its linear settings do nothing.
    "PoseBone": """matrix matrix_basis use_ik_linear_control ik_{rotation,linear}_weight
        custom_shape_* use_custom_shape_bone_size use_transform_{at,around}_custom_shape hide select
        bone_group{,_index}""",
    "Constraint": "show_expanded active use_transform_limit",
    "ActionConstraint": "last_slot_identifier",
    "CopyRotationConstraint": "use_offset",
    "SplineIKConstraint": "joint_bindings",
    "Modifier": "name show_* use_apply_on_spline is_active use_pin_to_last",
    "HookModifier": "center use_falloff_uniform *vertex_group",
    "CurveModifier": "invert_vertex_group",
    "KinematicConstraint": "reference_axis limit_mode distance",
    "Curve": """bevel_* offset extrude resolution_v render_resolution_*
        taper_{object,radius_mode} use_map_taper fill_{mode,solver,rule} use_fill_caps *texspace*""",
    "FCurve": "color_mode color select lock hide auto_smoothing",
    "Keyframe": "select_* handle_{left,right}_type type co_ui",
    "FModifier": "name show_expanded active",
    "Action": "use_cyclic",
    "ActionGroup": "name select lock show_expanded{,_graph} use_pin color_set",
    "ActionSlot": "select show_expanded",
    "ActionLayer": "name",
    "ActionStrip": "",
    "ActionKeyframeStrip": "",
    "ActionChannelbag": "",
    "AnimData": "use_pin last_slot_identifier",
    "NlaTrack": "name select lock",
    "NlaStrip": "name select frame_{start,end}_{ui,raw} use_auto_blend use_sync_length last_slot_identifier",
}

REFUSED_CONSTRAINTS = "CAMERA_SOLVER FOLLOW_TRACK GEOMETRY_ATTRIBUTE OBJECT_SOLVER TRANSFORM_CACHE"
# These are refused on a driver and sampled in an action, whatever their settings.
OTHER_CURVE_MODIFIERS = ("NULL", "NOISE", "SMOOTH")


def _expand(pattern):
    """As a shell expands braces."""
    head, brace, rest = pattern.partition("{")
    choices, _, tail = rest.partition("}")
    return (
        [word for each in choices.split(",") for word in _expand(head + each + tail)] if brace else [pattern]
    )


def _unlisted(rna, known=()):
    lineage = [rna.identifier, *([rna.base.identifier] if rna.base else [])]
    text = " ".join(table.get(name, "") for table in (HANDLED, HARMLESS) for name in lineage)
    patterns = [*known, *(word for pattern in text.split() for word in _expand(pattern))]
    names = [each.identifier for each in rna.properties if not (each.is_readonly or each.is_runtime)]
    return [
        f"{rna.identifier}.{name}" for name in names if not any(fnmatchcase(name, each) for each in patterns)
    ]


def _types(struct):
    return {item.identifier for item in struct.bl_rna.properties["type"].enum_items}


def every_setting_is_on_a_list():
    names = [name for name in HANDLED | HARMLESS if name == "Constraint" or not name.endswith("Constraint")]
    own = [getattr(bpy.types, name) for name in names if hasattr(bpy.types, name)]
    same([name for struct in own for name in _unlisted(struct.bl_rna)], [])


def every_constraint_setting_is_on_a_list():
    owner = bpy.data.objects.new("owner", None)
    rows = CONSTRAINT_TYPES.items()
    same(
        [name for kind, row in rows for name in _unlisted(owner.constraints.new(kind).bl_rna, row.settings)],
        [],
    )


def every_type_is_on_a_list():
    same(_types(bpy.types.Constraint) - {*CONSTRAINT_TYPES, *REFUSED_CONSTRAINTS.split()}, [])
    same(
        _types(bpy.types.FModifier)
        - {"GENERATOR", "FNGENERATOR", "ENVELOPE", "LIMITS", "STEPPED", "CYCLES", *OTHER_CURVE_MODIFIERS},
        [],
    )
    variables = {"SINGLE_PROP", "CONTEXT_PROP", "TRANSFORMS", "LOC_DIFF", "ROTATION_DIFF"}
    same(_types(bpy.types.DriverVariable) - variables, [])


def a_setting_that_is_on_no_list_is_noticed():
    assert "PointLight.energy" in _unlisted(bpy.types.PointLight.bl_rna)
