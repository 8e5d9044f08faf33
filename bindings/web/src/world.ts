import {
  address,
  callback,
  counter,
  later,
  lent,
  lentBytes,
  listed,
  one,
  packed,
  run,
} from "./calls.js";
import { indexIn, onlyKeys, wholeBigUint64, wholeUint16 } from "./checks.js";
import { applySettings, exactly, jsonOf, withEdits } from "./edits.js";
import type { ApplySettings, Edits } from "./edits.js";
import * as layout from "./generated/layouts.js";
import { Changed } from "./generated/values.js";
import type {
  Applied,
  Change,
  Step,
  StreamSettings,
  Surface,
  Vec2,
  WorldHistory,
} from "./generated/values.js";
import { Handle } from "./handle.js";
import { c, textAt, view, type Scratch } from "./memory.js";
import { Prediction } from "./multiplayer.js";
import { Snapshot, snapshotPointer } from "./snapshot.js";
import { Streamer } from "./streamer.js";

export type Bytes = Uint8Array | ArrayBuffer;

/** Endless ground from a recipe. */
export interface WorldSettings {
  /** A preset's name, such as "hills" or "alpine", or a recipe. Null for blocks and no ground. */
  recipe?: string | object | null;
  seed?: number | bigint;
  /** Between posts, in metres. By default 1. */
  spacing?: number;
  /** Whether trees, bushes and rocks grow on it. */
  withFoliage?: boolean;
}

/** Finite ground from a grid of measured heights. */
export interface SampleSettings {
  /** From west to east, and then from south to north. A height may be `noData`. */
  heightsMm: Int32Array;
  columns: number;
  rows: number;
  /** Of the south-west sample. */
  origin?: Vec2;
  /** Between samples, and between posts, in metres. */
  sampleSpacing?: number;
  spacing?: number;
  crs?: string;
  /** Details, paints and plants the samples. */
  recipe?: object;
  seed?: number | bigint;
}

/** None of it changes the ground. */
export interface HostSettings {
  /** In bytes: for tiles, and for undo steps. */
  memory?: number;
  historyBytes?: number;
  journalEntries?: number;
  /** Is told of guesses, warnings and damage, until the world is disposed of. */
  log?: (line: string) => void;
}

export interface BytesSettings {
  /** Whether undo steps are kept, with their labels and authors. By default they are. */
  history?: boolean;
}

function keepsHistory(settings: BytesSettings): boolean {
  onlyKeys(settings, ["history"]);
  return settings.history ?? true;
}

/** A height in millimetres where there is no ground. */
export const noData = -(2 ** 31);

const logs = new Map<number, (line: string) => void>();
let lastLog = 0;
const tellLog = callback("vpp", (user, at) => {
  const line = textAt(at);
  later(() => {
    try {
      logs.get(user)?.(line);
    } catch (error) {
      // The call has succeeded, and must not seem to have been refused.
      console.error(error);
    }
  });
});

/** Ground that can be changed. Ask questions of its `snapshot()`. */
export class World extends Handle {
  static #make(host: HostSettings, make: (host: number, out: number, s: Scratch) => number): World {
    onlyKeys(host, ["memory", "historyBytes", "journalEntries", "log"]);
    const user = ++lastLog;
    const pointer = one(address, (out, s) =>
      make(s.value(layout.host, { ...host, user, log: host.log ? tellLog() : 0 }), out, s),
    );
    if (host.log) logs.set(user, host.log);
    return new World("World", pointer, (world) => {
      logs.delete(user);
      c._berm_world_destroy(world);
    });
  }

  static create(settings: WorldSettings = {}, host: HostSettings = {}): World {
    onlyKeys(settings, ["recipe", "seed", "spacing", "withFoliage"]);
    const { recipe = "flat" } = settings;
    return World.#make(host, (own, out, s) => {
      const text =
        recipe === null ? 0 : s.text(typeof recipe === "string" ? recipe : jsonOf(recipe));
      return c._berm_world_create(
        s.value(layout.worldSettings, { ...settings, recipe: text }),
        own,
        out,
      );
    });
  }

  static fromSamples(settings: SampleSettings, host: HostSettings = {}): World {
    return World.#make(host, (own, out, s) => {
      const { heightsMm, columns, rows, crs, recipe } = settings;
      const given = {
        ...settings,
        heightsMm: exactly(s, heightsMm, Int32Array, columns * rows, "heightsMm"),
        crs: s.optionalText(crs, "crs"),
        recipe: s.optionalText(recipe && jsonOf(recipe)),
        read: 0,
      };
      return c._berm_world_from_samples(s.value(layout.sampleSettings, given), own, out);
    });
  }

  /** Opens a copy of a .berm file's bytes. */
  static fromBytes(bytes: Bytes, host: HostSettings = {}): World {
    return World.#make(host, (own, out, s) =>
      c._berm_world_from_bytes(...s.counted(bytes), own, out),
    );
  }

  /** A world with no ground, and all of another's blocks. */
  static ofBlocks(source: Snapshot, host: HostSettings = {}): World {
    return World.#make(host, (own, out) =>
      c._berm_world_of_blocks(snapshotPointer(source), own, out),
    );
  }

  /** A new world, as it was at a `saveGame` of that same shipped one. */
  static loadGame(shipped: Snapshot, saved: Bytes, host: HostSettings = {}): World {
    return World.#make(host, (own, out, s) =>
      c._berm_world_load_game(snapshotPointer(shipped), ...s.counted(saved), own, out),
    );
  }

  /** The bytes of a .berm file. */
  toBytes(settings: BytesSettings = {}): Uint8Array<ArrayBuffer> {
    const history = keepsHistory(settings);
    return lentBytes((take) => c._berm_world_to_bytes(this.pointer, history, take, 0));
  }

  /** Only what differs from the world that was shipped. */
  saveGame(shipped: Snapshot, settings: BytesSettings = {}): Uint8Array<ArrayBuffer> {
    const history = keepsHistory(settings);
    return lentBytes((take) =>
      c._berm_world_save_game(this.pointer, snapshotPointer(shipped), history, take, 0),
    );
  }

  /** The world as it is now. */
  snapshot(surface: Surface = "modified"): Snapshot {
    const which = indexIn(layout.surfaceNames, surface, "surface");
    return Snapshot.from((out) => c._berm_world_snapshot(this.pointer, which, out));
  }

  /** Equal worlds have equal hashes, on every machine. */
  hash(): string {
    const ground = this.snapshot();
    try {
      return ground.info().hash;
    } finally {
      ground.dispose();
    }
  }

  /** Makes all of the edits as one undo step, or throws and makes none. */
  apply(edits: Edits, settings: ApplySettings = {}): Applied {
    return one(layout.applied, (out, s) =>
      withEdits(s, edits, (list) =>
        c._berm_world_apply_with(this.pointer, list, applySettings(s, settings), out),
      ),
    );
  }

  /** Edits from here to the stroke's end each show at once, and together are one undo step. */
  beginStroke(label: string, author = ""): void {
    run((s) => c._berm_world_begin_stroke_by(this.pointer, s.text(label), s.text(author)));
  }

  endStroke(): void {
    run(() => c._berm_world_end_stroke(this.pointer));
  }

  /** Ends the stroke by taking all of it back. */
  cancelStroke(): void {
    run(() => c._berm_world_cancel_stroke(this.pointer));
  }

  undo(): void {
    run(() => c._berm_world_undo(this.pointer));
  }

  redo(): void {
    run(() => c._berm_world_redo(this.pointer));
  }

  history(): WorldHistory {
    return lent(layout.history, (take) => c._berm_world_history(this.pointer, take, 0))[0];
  }

  /** Those that can be undone, the newest first. */
  steps(oldest = 0): Step[] {
    const id = wholeBigUint64(oldest, "oldest");
    return lent(layout.step, (take) => c._berm_world_steps(this.pointer, id, take, 0));
  }

  /** The later steps that keep one from being reverted. */
  stepsOverlapping(step: number): Step[] {
    const id = wholeBigUint64(step, "step");
    return lent(layout.step, (take) => c._berm_world_steps_overlapping(this.pointer, id, take, 0));
  }

  /** Takes back any one step, in a new step. */
  revert(step: number, settings: ApplySettings = {}): Applied {
    const id = wholeBigUint64(step, "step");
    return one(layout.applied, (out, s) =>
      c._berm_world_revert(this.pointer, id, applySettings(s, settings), out),
    );
  }

  /** The journal's entries after a sequence number, and the number to ask from next. */
  changesSince(
    sequence: number,
    bits: number = Changed.anything,
  ): { changes: Change[]; sequence: number } {
    const changes = listed(layout.change, (buffer, capacity, count, s) => {
      const cursor = s.bytes(BigUint64Array.of(wholeBigUint64(sequence, "sequence")));
      const status = c._berm_world_changes_since(
        this.pointer,
        cursor,
        wholeUint16(bits, "bits"),
        buffer,
        capacity,
        count,
      );
      sequence = counter.read(view(), cursor);
      return status;
    });
    return { changes, sequence };
  }

  /** What a replica needs that has this world as it was at a sequence number. */
  patchSince(sequence: number): Uint8Array<ArrayBuffer> {
    const since = wholeBigUint64(sequence, "sequence");
    return packed(Uint8Array<ArrayBuffer>, (buffer, capacity, count) =>
      c._berm_world_patch_since(this.pointer, since, buffer, capacity, count),
    );
  }

  applyPatch(patch: Bytes): void {
    run((s) => c._berm_world_apply_patch(this.pointer, ...s.counted(patch)));
  }

  /** The source's sequence number at the end of the last patch; 0 before the first. */
  sourceSequence(): number {
    return one(counter, (out) => c._berm_world_source_sequence(this.pointer, out));
  }

  /** For a replica, which is the server's world as it was at the server's `sequence`. */
  predict(sequence: number): Prediction {
    return Prediction.of(this, sequence);
  }

  /** Follows this world for some viewers. By default it gives all that can be seen. */
  stream(settings: StreamSettings = {}): Streamer {
    return Streamer.of(this, settings);
  }
}
