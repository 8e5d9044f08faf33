// What a host needs, beside the tiles themselves, to draw them as Berm does.

import { one, packed } from "./calls.js";
import * as layout from "./generated/layouts.js";
import type { BlockLook, Mesh, Vec3 } from "./generated/values.js";
import { c } from "./memory.js";
import type { Snapshot } from "./snapshot.js";

export interface InstanceLook {
  name: string;
  /** Foliage thins out with distance. */
  isFoliage: boolean;
  isLeafy: boolean;
  /** At scale 1, in metres. */
  height: number;
  /** From the finest to the coarsest. */
  models: Mesh[];
}

export interface Look {
  /** The index buffer of every tile of images. */
  grid: Uint16Array;
  /** For the shipped shaders, as RGBA: three rows, and two square layers. */
  palette: Uint8Array;
  patterns: Uint8Array;
  /** The colour of each material of structures, in the order of the shaders' numbers for them. */
  structures: Record<string, Vec3>;
  instances: InstanceLook[];
  blocks: BlockLook[];
}

const structureMaterials = [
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
  return JSON.stringify([ground.names("paint_layers"), ground.definitions()]);
}

let patterns: Uint8Array | undefined;

export function lookOf(ground: Snapshot): Look {
  const types = ground.definitions().filter((type) => type.op === "instance_type");
  return {
    grid: packed(Uint16Array, (buffer, capacity, count) =>
      c._berm_tile_grid(0, buffer, capacity, count),
    ),
    palette: packed(Uint8Array, (buffer, capacity, count) =>
      c._berm_snapshot_palette_texture(ground.pointer, buffer, capacity, count),
    ),
    patterns: (patterns ??= packed(Uint8Array, (buffer, capacity, count) =>
      c._berm_pattern_texture(buffer, capacity, count),
    )).slice(),
    structures: Object.fromEntries(structureMaterials.map((name) => [name, albedoOf(name)])),
    instances: types.map(({ name, kind = "foliage", model, height }, type) => ({
      name,
      isFoliage: kind === "foliage",
      isLeafy: model !== "rock" && model !== "post",
      height: height ?? 1,
      models: [0, 1, 2, 3].map((detail) => ground.instanceModel(type, detail)),
    })),
    blocks: ground.names("block_types").map((_, type) => ground.blockLook(type)),
  };
}
