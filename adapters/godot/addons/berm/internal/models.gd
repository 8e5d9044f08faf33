@tool
extends Object
## The meshes that stand for instances.

## A model has its next detail once it is under so many pixels tall.
const DETAIL_PIXELS: Array[float] = [200.0, 60.0, 16.0]


static func arrays_of(surface: Dictionary, indices: PackedInt32Array) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = surface.vertices
	arrays[Mesh.ARRAY_NORMAL] = surface.normals
	arrays[Mesh.ARRAY_COLOR] = surface.get("colours")
	arrays[Mesh.ARRAY_TEX_UV] = surface.get("uv")
	arrays[Mesh.ARRAY_TEX_UV2] = surface.get("uv2")
	arrays[Mesh.ARRAY_INDEX] = indices
	return arrays


## A surface's details are Godot's own levels of detail, each of which is keyed by its error in metres.
static func add_surface(mesh: ArrayMesh, surface: Dictionary, height: float, material: Material) -> void:
	var levels := {}
	for level in DETAIL_PIXELS.size():
		levels[height / DETAIL_PIXELS[level]] = surface.details[level + 1]
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays_of(surface, surface.details[0]), [], levels)
	mesh.surface_set_material(mesh.get_surface_count() - 1, material)


static func texture_of(pixels: Dictionary) -> Texture2D:
	var image := Image.create_from_data(pixels.width, pixels.height, false, Image.FORMAT_RGBA8, pixels.rgba)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## Each visible mesh of a scene, with its materials, where it stands in that scene.
static func of_scene(scene: PackedScene) -> Array[Mesh]:
	var root := scene.instantiate()
	var meshes: Array[Mesh] = []
	if root:
		_gather(root, Transform3D.IDENTITY, meshes)
		root.free()
	if meshes.is_empty():
		push_error("Berm: %s has no MeshInstance3D to draw, so the world's model stands for it" % scene.resource_path)
	return meshes


static func _gather(node: Node, place: Transform3D, meshes: Array[Mesh]) -> void:
	if node is Node3D:
		if not node.visible:
			return
		place *= node.transform
	if node is MeshInstance3D and node.mesh:
		meshes.append(_baked(node, place))
	for child in node.get_children():
		_gather(child, place, meshes)


## A mesh that need not be moved keeps its levels of detail. One that is moved gets new ones.
static func _baked(node: MeshInstance3D, place: Transform3D) -> Mesh:
	var mesh: Mesh
	if node.mesh is ArrayMesh and place == Transform3D.IDENTITY:
		mesh = node.mesh.duplicate()
	else:
		var moved := ImporterMesh.new()
		for surface in node.mesh.get_surface_count():
			var builder := SurfaceTool.new()
			builder.append_from(node.mesh, surface, place)
			moved.add_surface(Mesh.PRIMITIVE_TRIANGLES, builder.commit_to_arrays())
		moved.generate_lods(60, 0, [])
		mesh = moved.get_mesh()
	for surface in mesh.get_surface_count():
		mesh.surface_set_material(surface, node.get_active_material(surface))
	return mesh
