@tool
extends RefCounted
## How one piece of one machine looks: its visibility, shape keys and materials.

const Asset := preload("asset.gd")

# Places among a material's values, whose colours are linear.
const COLOUR := 0
const ALPHA := 3
const METALLIC := 4
const ROUGHNESS := 5
const EMISSION := 6
const STRENGTH := 9

var node: MeshInstance3D
var part: int

var _asset: Asset
var _piece: Dictionary
var _outputs: PackedInt32Array  # all that it depends on
var _shown: Array = []  # the variant, opacity and outputs that it was last drawn with
var _copies: Dictionary[int, Array] = {}  # by surface: a material's index, and this piece's own copy of it
var _overrides: Dictionary[int, Material] = {}  # by surface; any other override is the user's


func _init(asset: Asset, piece: Dictionary, mesh_node: MeshInstance3D) -> void:
	_asset = asset
	_piece = piece
	node = mesh_node
	part = piece.part
	_outputs.append_array(piece.hidden_by)
	for key: Dictionary in piece.shape_keys:
		_outputs.append(key.output)
	for index: int in piece.materials:
		for variant: String in [""] + asset.variants.keys() if asset.is_driven(index) else []:
			_outputs.append_array(asset.materials[asset.material_in(variant, index)].outputs)
	while _outputs.has(-1):
		_outputs.remove_at(_outputs.find(-1))


## Whether anything but the variant changes it.
func varies() -> bool:
	return part >= 0 or not _outputs.is_empty()


## The machine's outputs start at `first`.
func draw(variant: String, opacity: float, outputs: PackedFloat64Array, first: int) -> void:
	var state: Array = [variant, opacity]
	for output: int in _outputs:
		state.append(outputs[first + output])
	if state == _shown or not is_instance_valid(node):
		return
	_shown = state
	var own: PackedFloat64Array = outputs.slice(first, first + _asset.outputs.size())
	if part >= 0 or _piece.hidden_by:
		node.visible = opacity > 0 and _piece.hidden_by.all(func(at: int) -> bool: return own[at] == 0)
	for index: int in _piece.shape_keys.size():
		var key: Dictionary = _piece.shape_keys[index]
		node.set_blend_shape_value(index, own[key.output] if key.output >= 0 else key.weight)
	for surface: int in _piece.materials.size():
		if node.get_surface_override_material(surface) == _overrides.get(surface):
			_overrides[surface] = _material(surface, variant, opacity if opacity > 0 else 1.0, own)
			node.set_surface_override_material(surface, _overrides[surface])


## Takes off what it set, so that a saved scene holds no copy of it.
func undress() -> void:
	if not is_instance_valid(node):
		return
	var is_edited: bool = false
	for surface: int in node.get_surface_override_material_count():
		if node.get_surface_override_material(surface) == _overrides.get(surface):
			node.set_surface_override_material(surface, null)
		else:
			is_edited = true
	node.skin = null
	if not is_edited:  # Godot loads an override only onto a mesh
		node.mesh = null


# Null for the mesh's own. Fading by the material works on every renderer, unlike a node's transparency.
func _material(surface: int, variant: String, opacity: float, outputs: PackedFloat64Array) -> Material:
	var index: int = _asset.material_in(variant, _piece.materials[surface])
	var source: Material = _asset.material_of(index) if index >= 0 else null
	var is_driven: bool = index >= 0 and _asset.materials[index].outputs.max() >= 0
	if source is ShaderMaterial:
		node.transparency = 1 - opacity
	if source is ShaderMaterial or (opacity == 1 and not is_driven):
		return source if index != _piece.materials[surface] else null
	var plain: BaseMaterial3D = source if source else StandardMaterial3D.new()
	if not _copies.has(surface) or _copies[surface][0] != index:
		_copies[surface] = [index, plain.duplicate()]
	var copy: BaseMaterial3D = _copies[surface][1]
	copy.albedo_color = plain.albedo_color
	if is_driven:
		_drive(copy, _asset.materials[index], outputs)
	copy.albedo_color.a *= opacity
	copy.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA if opacity < 1 else plain.transparency
	return copy


static func _drive(copy: BaseMaterial3D, material: Dictionary, outputs: PackedFloat64Array) -> void:
	var sources: Array = material.outputs
	var values: PackedFloat64Array = material.values
	for at: int in values.size():
		if sources[at] >= 0:
			values[at] = outputs[sources[at]]
	if sources.slice(COLOUR, METALLIC).max() >= 0:
		copy.albedo_color = _colour(values, COLOUR)
		copy.albedo_color.a = clampf(values[ALPHA], 0, 1)
	if sources[METALLIC] >= 0:
		copy.metallic = clampf(values[METALLIC], 0, 1)
	if sources[ROUGHNESS] >= 0:
		copy.roughness = clampf(values[ROUGHNESS], 0, 1)
	if sources.slice(EMISSION).max() >= 0:
		copy.emission_enabled = true
		copy.emission = _colour(values, EMISSION)
		copy.emission_energy_multiplier = maxf(values[STRENGTH], 0)
		if copy.emission_texture:
			copy.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY


static func _colour(values: PackedFloat64Array, first: int) -> Color:
	return Color(values[first], values[first + 1], values[first + 2]).linear_to_srgb()
