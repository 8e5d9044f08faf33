// From Berm's arrays to three.js's textures and meshes.

import * as THREE from "three";

import type { Vec3 } from "../generated/values.js";

export type Values = Record<string, unknown>;

export function dataTexture<Texture extends THREE.DataTexture | THREE.DataArrayTexture>(
  texture: Texture,
  settings: THREE.TextureParameters,
): Texture {
  texture.setValues(settings);
  texture.needsUpdate = true;
  return texture;
}

export const repeating = {
  wrapS: THREE.RepeatWrapping,
  wrapT: THREE.RepeatWrapping,
  magFilter: THREE.LinearFilter,
  minFilter: THREE.LinearMipmapLinearFilter,
  generateMipmaps: true,
};

export function geometryOf(mesh: {
  positions: Float32Array;
  normals: Float32Array;
  uvs?: Float32Array;
  indices: Uint16Array | Uint32Array;
}): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
    .setAttribute("position", new THREE.BufferAttribute(mesh.positions, 3));
  if (mesh.normals.length > 0)
    geometry.setAttribute("normal", new THREE.BufferAttribute(mesh.normals, 3));
  if (mesh.uvs?.length) geometry.setAttribute("uv", new THREE.BufferAttribute(mesh.uvs, 2));
  return geometry;
}

/**
 * Puts a mesh at an origin, and has it give its own values to the material that it shares just
 * before it is drawn. That costs far less than a material for each.
 */
export function place<Mesh extends THREE.Mesh>(
  mesh: Mesh,
  origin: Vec3,
  values: Values = {},
): Mesh {
  // The shaders' patterns need small coordinates.
  values.origin = [origin[0] % 65536, origin[1] % 65536, origin[2]];
  mesh.onBeforeRender = () => {
    const material = mesh.material as THREE.ShaderMaterial;
    for (const name in values) (material.uniforms[name] ??= { value: null }).value = values[name];
    material.uniformsNeedUpdate = true;
  };
  mesh.position.fromArray(origin);
  mesh.updateMatrix();
  mesh.matrixAutoUpdate = false;
  // Berm's own rays are exact, and three.js cannot see what the shaders do to the vertices.
  mesh.raycast = () => undefined;
  return mesh;
}
