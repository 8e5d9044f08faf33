// Places a tile's vertices. Include it in a ground material of your own; the terrain sets its uniforms.

#include "site.gdshaderinc"
#include "ground_vertex.gdshaderinc"
#include "ground_cover.gdshaderinc"

uniform sampler2D berm_heights : filter_nearest, repeat_disable;
uniform sampler2D berm_normals : filter_linear, repeat_disable;
uniform sampler2D berm_classes : filter_nearest, repeat_disable;
uniform sampler2D berm_holes : filter_nearest, repeat_disable;
uniform sampler2D berm_layers : filter_nearest, repeat_disable;
uniform sampler2D berm_earthworks : filter_linear, repeat_disable;
uniform sampler2DArray berm_paint : filter_linear, repeat_disable;
uniform float berm_spacing;
uniform float berm_inside;
uniform vec4 berm_edges;

// In metres, with z up: from berm_origin, and in the world.
varying vec3 berm_offset;
varying vec3 berm_position;
varying vec2 berm_post;
varying float berm_has_data;

void vertex() {
  BermVertex own = berm_ground_vertex(berm_heights, berm_spacing, berm_inside, berm_edges, VERTEX_ID);
  VERTEX = berm_to_godot(own.position);
  berm_offset = own.position;
  berm_position = berm_origin + own.position;
  berm_post = own.post;
  berm_has_data = own.has_data;
}

// For fragment(): whether to discard it, its normal with z up, and what covers it.
#define BERM_IS_HOLE berm_is_hole(berm_holes, berm_post, berm_has_data)
#define BERM_NORMAL berm_ground_normal(berm_normals, berm_post, berm_inside)
#define BERM_COVER berm_ground_cover(berm_classes, berm_earthworks, berm_layers, berm_paint, berm_palette, berm_post)
