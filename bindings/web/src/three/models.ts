import * as THREE from "three";

import type { Image, Mesh, Model, ModelPart } from "../generated/values.js";
import type { InstanceLook } from "../look.js";
import { dataTexture, geometryOf, repeating, type Values } from "./meshes.js";

/** What one draw call shows of a model. */
export interface DrawnPart {
  geometry: THREE.BufferGeometry;
  material: THREE.ShaderMaterial;
  values: Values;
}

type ModelMaterials = Record<"instance" | "model", THREE.ShaderMaterial>;

/** The models of a world's instance types. */
export class Models {
  /** By type, and then by detail. */
  readonly parts: DrawnPart[][][];
  /** By type: how far it reaches from its origin at scale 1. */
  readonly reaches: number[];
  readonly #owned: { dispose: () => void }[] = [];

  constructor(types: InstanceLook[], materials: ModelMaterials) {
    this.parts = types.map(({ models, ownModel, isLeafy }) =>
      ownModel
        ? this.#partsOf(ownModel, materials.model)
        : models.map((mesh) => [
            {
              geometry: this.#geometry(mesh),
              material: materials.instance,
              values: { leafy: Number(isLeafy) },
            },
          ]),
    );
    this.reaches = this.parts.map((details) =>
      details.flat().reduce((reach, part) => Math.max(reach, reachOf(part)), 0),
    );
  }

  dispose(): void {
    for (const each of this.#owned) each.dispose();
  }

  #partsOf(model: Model, material: THREE.ShaderMaterial): DrawnPart[][] {
    const textures = model.images.map((image) => this.#texture(image));
    const white = this.#texture({ rgba: Uint8Array.of(255, 255, 255, 255), width: 1, height: 1 });
    const level = this.#texture({ rgba: Uint8Array.of(128, 128, 255, 255), width: 1, height: 1 });
    const values = model.materials.map((own) => ({
      factor: own.colour,
      roughness: own.roughness,
      cutoff: own.alphaCutoff,
      leafy: Number(own.alphaCutoff > 0),
      albedos: textures[own.albedoImage] ?? white,
      normals: textures[own.normalImage] ?? level,
      surfaces: textures[own.surfaceImage] ?? white,
    }));
    return [0, 1, 2, 3].map((detail) =>
      model.parts
        .filter((part) => part.detail === detail)
        .map((part) => ({
          geometry: this.#geometry(part),
          material,
          values: values[part.material],
        })),
    );
  }

  #geometry(mesh: Mesh | ModelPart): THREE.BufferGeometry {
    const colours =
      mesh.colours.length > 0 ? mesh.colours : new Float32Array(mesh.positions.length).fill(1);
    const geometry = geometryOf(mesh).setAttribute("albedo", new THREE.BufferAttribute(colours, 3));
    this.#owned.push(geometry);
    return geometry;
  }

  #texture({ rgba, width, height }: Pick<Image, "rgba" | "width" | "height">): THREE.Texture {
    const texture = dataTexture(new THREE.DataTexture(rgba, width, height), repeating);
    this.#owned.push(texture);
    return texture;
  }
}

function reachOf({ geometry }: DrawnPart): number {
  geometry.computeBoundingSphere();
  const { center, radius } = geometry.boundingSphere ?? new THREE.Sphere();
  return center.length() + radius;
}
