import * as THREE from "three";

import type { BlockLook, BlockMesh, Chunk } from "../generated/values.js";
import type { BlockTexture } from "../streamer.js";
import type { Materials } from "./materials.js";
import { dataTexture, geometryOf, place } from "./meshes.js";

const blankFrame = -2;

/** A layer for each texture, all as large as the largest. */
function layersOf(textures: BlockTexture[]): THREE.DataArrayTexture {
  const sides = textures.map(({ rgba }) => Math.sqrt(rgba.length / 4));
  const side = Math.max(...sides);
  const pixels = new Uint32Array(side * side * textures.length);
  textures.forEach(({ rgba }, layer) => {
    const own = new Uint32Array(rgba.buffer);
    const from = (at: number) => Math.floor((at * sides[layer]) / side);
    for (let y = 0; y < side; ++y) {
      for (let x = 0; x < side; ++x)
        pixels[(layer * side + y) * side + x] = own[from(y) * sides[layer] + from(x)];
    }
  });
  return dataTexture(
    new THREE.DataArrayTexture(new Uint8Array(pixels.buffer), side, side, textures.length),
    {
      colorSpace: THREE.SRGBColorSpace,
      wrapS: THREE.RepeatWrapping,
      wrapT: THREE.RepeatWrapping,
      minFilter: THREE.NearestMipmapLinearFilter,
      generateMipmaps: true,
    },
  );
}

function attributesOf(
  mesh: BlockMesh,
  textures: BlockTexture[],
  looks: BlockLook[],
): Record<string, THREE.BufferAttribute> {
  const layers = new Map(textures.map(({ atlas, tile }, layer) => [atlas * 65536 + tile, layer]));
  const look = new Float32Array(3 * mesh.types.length);
  const tint = new Uint8Array(4 * mesh.types.length);
  mesh.types.forEach((type, vertex) => {
    const { colour, glow, frame } = looks[type];
    const layer =
      layers.get(mesh.textures[2 * vertex] * 65536 + mesh.textures[2 * vertex + 1]) ?? 0;
    look.set([layer, glow, mesh.light[vertex] / 255], 3 * vertex);
    if (frame !== blankFrame) tint.set(colour, 4 * vertex);
  });
  return {
    uv: new THREE.BufferAttribute(mesh.uvs, 2),
    look: new THREE.BufferAttribute(look, 3),
    tint: new THREE.BufferAttribute(tint, 4, true),
  };
}

/** One chunk of blocks. */
export class ChunkNode extends THREE.Group {
  readonly #owned: { dispose: () => void }[] = [];

  constructor(chunk: Chunk, textures: BlockTexture[], materials: Materials) {
    super();
    this.matrixAutoUpdate = false;
    const tiles = layersOf(textures);
    this.#owned.push(tiles);
    for (const mesh of chunk.meshes) {
      const attributes = attributesOf(mesh, textures, materials.look.blocks);
      const add = (indices: Uint32Array, material: THREE.Material, leastAlpha: number) => {
        if (indices.length === 0) return;
        const geometry = geometryOf({ ...mesh, indices });
        Object.assign(geometry.attributes, attributes);
        this.#owned.push(geometry);
        this.add(
          place(new THREE.Mesh(geometry, material), mesh.origin, {
            tiles,
            least_alpha: leastAlpha,
          }),
        );
      };
      const [opaque, cutOut] = mesh.counts;
      add(mesh.indices.subarray(0, opaque), materials.block, 0.001);
      add(mesh.indices.subarray(opaque, opaque + cutOut), materials.block, 0.5);
      add(mesh.indices.subarray(opaque + cutOut), materials.blendedBlock, 0.001);
    }
  }

  release(): void {
    for (const each of this.#owned) each.dispose();
  }
}
