import { address, callback, one, run } from "./calls.js";
import { real } from "./checks.js";
import * as layout from "./generated/layouts.js";
import type * as v from "./generated/values.js";
import { Handle } from "./handle.js";
import { lookOf, signatureOf, type Look } from "./look.js";
import { c, view, type Scratch } from "./memory.js";
import { Snapshot, snapshotPointer } from "./snapshot.js";

/** One texture of blocks: a square of RGBA pixels. */
export interface BlockTexture {
  atlas: number;
  tile: number;
  rgba: Uint8Array;
}

export type SceneChange =
  | { kind: "create"; tile: v.Tile }
  | { kind: "remove"; key: v.TileKey }
  | { kind: "morph"; key: v.TileKey; morph: v.TileMorph }
  | { kind: "create_chunk"; chunk: v.Chunk; textures: BlockTexture[] }
  | { kind: "remove_chunk"; key: v.ChunkKey };

/** Make all of its changes, in order, before you draw again. */
export interface SceneUpdate {
  /** Before the first tile, and whenever it changes. */
  look?: Look;
  changes: SceneChange[];
  figures: v.StreamFigures;
  /** Within this many metres, foliage is at its full density; and within this, it is shown. */
  instanceRange: [full: number, shown: number];
}

const visible = {
  ground: "images",
  instanceFullDistance: 800,
  instanceDistance: 6000,
  structureDistance: 6000,
  water: true,
  // The module has one thread, so ticks build the tiles too.
  budgetSeconds: 0.008,
} satisfies v.StreamSettings;

/** Of the streamer that is ticking. One that is being destroyed tells nobody. */
let changes: SceneChange[] | undefined;

function note(change: SceneChange): true {
  changes?.push(change);
  return true;
}

const host = {
  createTile: callback("ipp", (_, at) =>
    note({ kind: "create", tile: layout.tile.read(view(), at) }),
  ),
  remove: callback("vpp", (_, at) =>
    note({ kind: "remove", key: layout.tileKey.read(view(), at) }),
  ),
  morph: callback("vppp", (_, key, morph) =>
    note({
      kind: "morph",
      key: layout.tileKey.read(view(), key),
      morph: layout.tileMorph.read(view(), morph),
    }),
  ),
  createWholeChunk: callback("ipp", (_, at) =>
    note({ kind: "create_chunk", chunk: layout.chunk.read(view(), at), textures: [] }),
  ),
  removeChunk: callback("vpp", (_, at) =>
    note({ kind: "remove_chunk", key: layout.chunkKey.read(view(), at) }),
  ),
};

/** The first frame of each animation takes the place of its blocks' own tiles. */
function texturesOf(chunk: v.Chunk, ground: Snapshot, look: Look): BlockTexture[] {
  const used = new Map<number, BlockTexture>();
  for (const { textures, types } of chunk.meshes) {
    types.forEach((type, vertex) => {
      const { frame } = look.blocks[type];
      if (frame >= 0) textures[2 * vertex + 1] = frame;
      const [atlas, tile] = [textures[2 * vertex], textures[2 * vertex + 1]];
      if (used.has(atlas * 65536 + tile)) return;
      used.set(atlas * 65536 + tile, { atlas, tile, rgba: ground.blockTexture(atlas, tile) });
    });
  }
  return [...used.values()];
}

/** Keeps a host supplied with the scene that its viewers see. It keeps its world alive. */
export class Streamer extends Handle {
  #instanceRange: SceneUpdate["instanceRange"] = [0, 0];
  #untold: SceneChange[] = [];
  #told?: { signature: string; look: Look };

  /** @internal */
  static of(world: Handle, given: v.StreamSettings): Streamer {
    const settings = { ...visible, ...given };
    const pointer = one(address, (out, s) => {
      const calls = Object.fromEntries(Object.entries(host).map(([name, get]) => [name, get()]));
      return c._berm_streamer_create(
        world.pointer,
        s.value(layout.meshHost, calls),
        s.value(layout.streamSettings, settings),
        out,
      );
    });
    const streamer = new Streamer("Streamer", pointer, c._berm_streamer_destroy);
    streamer.#instanceRange = [settings.instanceFullDistance, settings.instanceDistance];
    return streamer;
  }

  /**
   * Works for a few milliseconds. `seconds` is the time since the last tick. If it throws, the scene
   * is still whole, and the next tick gives what this one had done.
   */
  tick(viewers: v.Viewer | readonly v.Viewer[], seconds: number): SceneUpdate {
    const all = [viewers].flat();
    return this.#update((out, s) =>
      c._berm_streamer_tick(
        this.pointer,
        s.values(layout.viewer, all),
        all.length,
        real(seconds, "seconds"),
        out,
      ),
    );
  }

  /** Builds all of the view before it returns. */
  finish(viewers: v.Viewer | readonly v.Viewer[]): SceneUpdate {
    const all = [viewers].flat();
    return this.#update((out, s) =>
      c._berm_streamer_finish(this.pointer, s.values(layout.viewer, all), all.length, out),
    );
  }

  /** Shows a preview, which may then be disposed of; or with null, follows the world again. */
  show(snapshot: Snapshot | null): void {
    run(() => c._berm_streamer_show(this.pointer, snapshot ? snapshotPointer(snapshot) : 0));
  }

  /** The world as the tiles show it. */
  snapshot(): Snapshot {
    return Snapshot.from((out) => c._berm_streamer_snapshot(this.pointer, out));
  }

  /** Tiles in these want colliders too. */
  setCollisionAreas(areas: readonly v.Area[]): void {
    run((s) =>
      c._berm_streamer_set_collision_areas(
        this.pointer,
        s.values(layout.area, areas),
        areas.length,
      ),
    );
  }

  #update(call: (figures: number, s: Scratch) => number): SceneUpdate {
    const figures = one(layout.streamFigures, (out, s) => {
      try {
        changes = this.#untold;
        return call(out, s);
      } finally {
        changes = undefined;
      }
    });
    const update = { changes: this.#untold, figures, instanceRange: this.#instanceRange };
    const look = update.changes.some(({ kind }) => kind.startsWith("create"))
      ? this.#dress()
      : undefined;
    this.#untold = [];
    return { look, ...update };
  }

  /** Gives new chunks their textures, and gives the look if it has changed. */
  #dress(): Look | undefined {
    const ground = this.snapshot();
    try {
      const signature = signatureOf(ground);
      const isNew = signature !== this.#told?.signature;
      const look = isNew || !this.#told ? lookOf(ground, !this.#told) : this.#told.look;
      for (const change of this.#untold) {
        if (change.kind === "create_chunk")
          change.textures = texturesOf(change.chunk, ground, look);
      }
      this.#told = { signature, look };
      return isNew ? look : undefined;
    } finally {
      ground.dispose();
    }
  }
}
