// Places an instance's vertices. Foliage thins out with distance, and what stays widens to keep a wood dense.

#include "site.gdshaderinc"

uniform float thins;
// Of full density, and of any instance.
uniform vec2 distances;

varying vec3 offset;
varying vec3 normal;
varying vec3 tint;

void vertex() {
  float rank = INSTANCE_CUSTOM.x;
  float away = distance(MODEL_MATRIX[3].xyz, MAIN_CAM_INV_VIEW_MATRIX[3].xyz);
  float share = mix(1.0, min(INSTANCE_CUSTOM.y, pow(distances.x / max(distances.x, away), 2.0)), thins);
  VERTEX.xz *= inversesqrt(share);
  VERTEX *= step(rank, share * min(1.0, 5.0 * (1.0 - away / distances.y)));
  offset = berm_from_godot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
  normal = berm_from_godot(mat3(MODEL_MATRIX) * NORMAL);
  // Each plant has a shade of its own, which comes of how it is turned.
  tint = COLOR.rgb * mix(1.0, 0.87 + 0.26 * fract(normalize(MODEL_MATRIX[0].xyz).x * 171.3), thins);
}
