@tool
extends RefCounted
## Makes the ground of each tile: one shared grid, and a material with the tile's own images.

const SHADER := preload("../shaders/ground.gdshader")
const POSTS := 65

## The textures that every material has, by the names of their uniforms.
var textures: Dictionary[StringName, Texture] = {}

var _grid := ArrayMesh.new()
var _blank := _texture(PackedByteArray([0]), 1, 1, Image.FORMAT_R8)
var _blank_layers := _layers(PackedByteArray([0]), 1, Image.FORMAT_R8)
var _shader := SHADER
## The values that all tiles have, the user's included.
var _shared: Dictionary[StringName, Variant] = {}
## Gives the materials of all tiles.
var _living_materials: Callable


func _init(indices: PackedInt32Array, pattern: Dictionary, living_materials: Callable) -> void:
	_living_materials = living_materials
	var vertices := PackedVector3Array()
	vertices.resize(POSTS * POSTS)
	# The shader places them all.
	vertices.fill(Vector3.UP)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	_grid.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	textures[&"berm_patterns"] = _layers(pattern.rgba, pattern.width, Image.FORMAT_RGBA8, true)


func make(images: Dictionary, east: float, north: float) -> MeshInstance3D:
	var material := ShaderMaterial.new()
	material.shader = _shader
	var layers: PackedByteArray = images.layers
	var own := {
		&"berm_origin": Vector3(fposmod(east, 65536), fposmod(north, 65536), images.position.y),
		&"berm_spacing": images.spacing,
		&"berm_heights": _texture(images.heights, POSTS, POSTS, Image.FORMAT_RF),
		&"berm_normals": _texture(images.normals, POSTS, POSTS, Image.FORMAT_RG8),
		&"berm_classes": _texture(images.classes, POSTS + 1, POSTS + 1, Image.FORMAT_R8),
		&"berm_earthworks": _texture(images.earthworks, POSTS, POSTS, Image.FORMAT_RG8),
		&"berm_holes": _texture(images.holes, POSTS - 1, POSTS - 1, Image.FORMAT_R8),
		&"berm_layers": _texture(layers, layers.size(), 1, Image.FORMAT_R8),
		&"berm_paint": _layers(images.paint, POSTS, Image.FORMAT_R8) if layers else _blank_layers,
	}
	own.merge(_shared)
	for name: StringName in own:
		material.set_shader_parameter(name, own[name])
	var node := MeshInstance3D.new()
	node.mesh = _grid
	node.material_override = material
	node.position = images.position
	node.custom_aabb = images.box
	return node


func set_look(palette: Dictionary, art: Dictionary) -> void:
	textures[&"berm_palette"] = _texture(palette.rgba, palette.width, palette.height, Image.FORMAT_RGBAF)
	textures[&"berm_art"] = _layers(art.rgba, art.width, Image.FORMAT_RGBA8, true)
	for name in textures:
		share(name, textures[name])


func share(name: StringName, value: Variant) -> void:
	if is_same(_shared.get(name), value):
		return
	_shared[name] = value
	for material: ShaderMaterial in _living_materials.call():
		material.set_shader_parameter(name, value)


## Takes on the shader and the values of the user's material, which tells nobody when they change.
func follow(users: ShaderMaterial) -> void:
	var wanted := users.shader if users and users.shader else SHADER
	if wanted != _shader:
		_shader = wanted
		for material: ShaderMaterial in _living_materials.call():
			material.shader = wanted
	if wanted == SHADER:
		return
	for uniform: Dictionary in wanted.get_shader_uniform_list():
		if not uniform.name.begins_with("berm_"):
			share(uniform.name, users.get_shader_parameter(uniform.name))


static func morph(material: ShaderMaterial, inside: float, edges: Vector4) -> void:
	material.set_shader_parameter(&"berm_inside", inside)
	material.set_shader_parameter(&"berm_edges", edges)


func _texture(bytes: PackedByteArray, width: int, height: int, format: Image.Format) -> Texture2D:
	return ImageTexture.create_from_image(Image.create_from_data(width, height, false, format, bytes)) if bytes else _blank


static func _layers(bytes: PackedByteArray, side: int, format: Image.Format, has_mipmaps := false) -> Texture2DArray:
	var size := side * side * (4 if format == Image.FORMAT_RGBA8 else 1)
	var images: Array[Image] = []
	for first in range(0, bytes.size(), size):
		images.append(Image.create_from_data(side, side, false, format, bytes.slice(first, first + size)))
		if has_mipmaps:
			images[-1].generate_mipmaps()
	var texture := Texture2DArray.new()
	texture.create_from_images(images)
	return texture
