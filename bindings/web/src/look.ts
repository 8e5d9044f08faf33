// What a host needs, beside the tiles themselves, to draw them as Berm does.

import { lent, one, packed } from "./calls.js";
import * as layout from "./generated/layouts.js";
import type { BlockLook, Image, Mesh, Model, Vec3 } from "./generated/values.js";
import { c } from "./memory.js";
import type { Snapshot } from "./snapshot.js";

export interface InstanceLook {
  name: string;
  /** Foliage thins out with distance. */
  isFoliage: boolean;
  isLeafy: boolean;
  /** At scale 1, in metres. */
  height: number;
  /** The built-in ones, from the finest to the coarsest. */
  models: Mesh[];
  /** The one that an edit gave it, which takes the place of those. */
  ownModel: Model | null;
}

export interface Look {
  /** The index buffer of every tile of images. */
  grid: Uint16Array;
  /** The shipped shaders' textures, as RGBA. The palette has three rows. */
  palette: Float32Array;
  art: Image;
  /** These never change, so only a streamer's first look has them. */
  patterns?: Image;
  instances: InstanceLook[];
  blocks: BlockLook[];
}

/** In the order of the shaders' numbers for them. */
export const structureMaterials = [
  "ballast",
  "sleeper",
  "rail",
  "asphalt",
  "marking",
  "masonry",
  "concrete",
  "lining",
];

/** Linear red, green and blue, for a ground class, a paint layer or a structure's material. */
export function albedoOf(name: string): Vec3 {
  return one(layout.vec3, (out, s) => c._berm_albedo_of(s.text(name), out));
}

/** It differs between two snapshots whose looks do. */
export function signatureOf(ground: Snapshot): string {
  const bits = { size: 8, read: (m: DataView, at: number) => m.getBigUint64(at, true) };
  const hash = one(bits, (out) => c._berm_snapshot_look_hash(ground.pointer, out));
  return JSON.stringify([hash.toString(), ground.definitions()]);
}

/** Textures are made smaller, if need be, to fit this many bytes. */
const artBytes = 64n << 20n;

export function lookOf(ground: Snapshot, isFirst: boolean): Look {
  const types = ground.definitions().filter((type) => type.op === "instance_type");
  return {
    grid: packed(Uint16Array, (buffer, capacity, count) =>
      c._berm_tile_grid(0, buffer, capacity, count),
    ),
    palette: packed(Float32Array, (buffer, capacity, count) =>
      c._berm_snapshot_palette_texture(ground.pointer, buffer, capacity, count),
    ),
    art: lent(layout.image, (take) =>
      c._berm_snapshot_art_texture(ground.pointer, artBytes, take, 0),
    )[0],
    patterns: isFirst
      ? lent(layout.image, (take) => c._berm_pattern_texture(take, 0))[0]
      : undefined,
    instances: types.map(({ name, kind = "foliage", model, height }, type) => ({
      name,
      isFoliage: kind === "foliage",
      isLeafy: model !== "rock" && model !== "post",
      height: height ?? 1,
      models: [0, 1, 2, 3].map((detail) => ground.instanceModel(type, detail)),
      ownModel: ground.ownModel(type),
    })),
    blocks: ground.names("block_types").map((_, type) => ground.blockLook(type)),
  };
}
