@tool
extends Object
## Makes a chunk of blocks.

const Models := preload("models.gd")
const SHADERS: Dictionary[String, Shader] = {
	"solid": preload("../shaders/block.gdshader"),
	"blended": preload("../shaders/blended_block.gdshader"),
}


static func make(blocks: Dictionary) -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	var tiles := _layers_of(blocks.textures)
	for surface: Dictionary in blocks.surfaces:
		for kind in SHADERS:
			if surface[kind].is_empty():
				continue
			var arrays := Models.arrays_of(surface, surface[kind])
			arrays[Mesh.ARRAY_CUSTOM0] = surface.glows
			var format := Mesh.ARRAY_CUSTOM_R_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
			var material := ShaderMaterial.new()
			material.shader = SHADERS[kind]
			material.set_shader_parameter(&"tiles", tiles)
			mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.position = blocks.position
	return node


## A layer for each texture, all as large as the largest.
static func _layers_of(textures: Array) -> Texture2DArray:
	var side := 1
	for texture: Dictionary in textures:
		side = maxi(side, texture.width)
	var images: Array[Image] = []
	for texture: Dictionary in textures:
		var image := Image.create_from_data(texture.width, texture.height, false, Image.FORMAT_RGBA8, texture.rgba)
		image.resize(side, side, Image.INTERPOLATE_NEAREST)
		image.generate_mipmaps()
		images.append(image)
	var layers := Texture2DArray.new()
	if images:
		layers.create_from_images(images)
	return layers
