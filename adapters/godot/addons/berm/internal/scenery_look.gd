@tool
extends RefCounted
## Makes what stands on the ground: structures, water, instances and blocks.

const Blocks := preload("block_look.gd")
const Models := preload("models.gd")
const INSTANCE := preload("../shaders/instance.gdshader")
const MODEL := preload("../shaders/model.gdshader")
const STRUCTURE := preload("../shaders/structure.gdshader")
const WATER := preload("../shaders/water.gdshader")

var _terrain: BermTerrain
## The values that all of Berm's own materials have, and those materials while anything uses them.
var _shared := {}
var _own_materials: Array[WeakRef] = []
var _structures: Dictionary[String, Material] = {}
var _water: Material
## By the library's key: the meshes of a type, and how far they reach from its origin at scale 1.
var _meshes: Dictionary[int, Array] = {}
var _reaches: Dictionary[int, float] = {}


func _init(terrain: BermTerrain) -> void:
	_terrain = terrain
	_structures = terrain.structure_materials.duplicate()
	_water = terrain.water_material if terrain.water_material else _material(WATER, {})


## The shaders' patterns are fixed to the world, and need small coordinates.
func set_origin(east: float, north: float) -> void:
	share({berm_origin = Vector3(fposmod(east, 65536), fposmod(north, 65536), 0)})


func share(values: Dictionary) -> void:
	_shared.merge(values, true)
	_own_materials = _own_materials.filter(func(material: WeakRef) -> bool: return material.get_ref() != null)
	for material in _own_materials:
		for name: StringName in values:
			material.get_ref().set_shader_parameter(name, values[name])


func add_model(key: int, model: Dictionary) -> void:
	var scene: PackedScene = _terrain.instance_scenes.get(model.name)
	var meshes: Array[Mesh] = []
	if scene:
		meshes = Models.of_scene(scene)
	if meshes.is_empty():
		meshes.append(_mesh_of(model))
	_meshes[key] = meshes
	_reaches[key] = 0.0
	for mesh in meshes:
		var box := mesh.get_aabb()
		_reaches[key] = maxf(_reaches[key], box.position.abs().max(box.end.abs()).length())


func fill(part: Node3D, contents: Dictionary) -> void:
	for structure: Dictionary in contents.get("structures", []):
		if _structures.get(structure.material) == null:
			_structures[structure.material] = _material(STRUCTURE, {kind = structure.kind})
		part.add_child(_surface(structure, _structures[structure.material]))
	if contents.has("water"):
		var water := _surface(contents.water, _water)
		water.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		part.add_child(water)
	for batch: Dictionary in contents.get("batches", []):
		for mesh: Mesh in _meshes[batch.model]:
			part.add_child(_stand(batch, mesh))
	if contents.has("blocks"):
		part.add_child(Blocks.make(contents.blocks))


func _mesh_of(model: Dictionary) -> Mesh:
	var mesh := ArrayMesh.new()
	var textures: Array = model.get("images", []).map(Models.texture_of)
	var distances := Vector2(_terrain.instance_full_distance, _terrain.instance_distance)
	for surface: Dictionary in model.surfaces:
		var values: Dictionary = surface.get("uniforms", {leafy = float(model.is_leafy)})
		values.merge({thins = float(model.is_foliage), distances = distances})
		for name: String in ["albedos", "normals", "surfaces"]:
			var index: int = values.get(name, -1)
			values[name] = textures[index] if index >= 0 else null
		Models.add_surface(mesh, surface, model.height, _material(MODEL if surface.has("uniforms") else INSTANCE, values))
	return mesh


func _material(shader: Shader, values: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	values.merge(_shared)
	for name: StringName in values:
		material.set_shader_parameter(name, values[name])
	_own_materials.append(weakref(material))
	return material


func _stand(batch: Dictionary, mesh: Mesh) -> MultiMeshInstance3D:
	var many := MultiMesh.new()
	many.transform_format = MultiMesh.TRANSFORM_3D
	many.use_custom_data = true
	# Without colours, the Compatibility renderer takes some of that data for one.
	many.use_colors = true
	# With this, Godot need not go through them all to find it.
	many.custom_aabb = batch.box.grow(_reaches[batch.model] * batch.scale)
	many.instance_count = batch.count
	many.mesh = mesh
	many.buffer = batch.buffer
	var node := MultiMeshInstance3D.new()
	node.multimesh = many
	node.position = batch.position
	return node


static func _surface(surface: Dictionary, material: Material) -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, Models.arrays_of(surface, surface.indices))
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = material
	node.position = surface.position
	return node
