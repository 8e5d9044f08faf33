import { address, counter, lentBytes, one, run, truth } from "./calls.js";
import { wholeBigUint64 } from "./checks.js";
import { applySettings, withEdits, type ApplySettings, type Edits } from "./edits.js";
import * as layout from "./generated/layouts.js";
import type { PredictionFigures } from "./generated/values.js";
import { Handle } from "./handle.js";
import { c } from "./memory.js";
import { Snapshot, snapshotPointer } from "./snapshot.js";

/** On a client: the server's world, with the player's own edits over it until they are answered. */
export class Prediction extends Handle {
  /** @internal */
  static of(replica: Handle, sequence: number): Prediction {
    const since = wholeBigUint64(sequence, "sequence");
    const pointer = one(address, (out) => c._berm_prediction_create(replica.pointer, since, out));
    return new Prediction("Prediction", pointer, c._berm_prediction_destroy);
  }

  /** Shows the edits at once, and gives the ticket to send with them. */
  add(edits: Edits, settings: ApplySettings = {}): number {
    return one(counter, (out, s) =>
      withEdits(s, edits, (list) =>
        c._berm_prediction_add(this.pointer, list, applySettings(s, settings), out),
      ),
    );
  }

  /** When the server made the patch, it had answered all tickets up to `answered`. */
  takePatch(patch: Uint8Array, answered: number): void {
    const ticket = wholeBigUint64(answered, "answered");
    run((s) => c._berm_prediction_take_patch(this.pointer, ...s.counted(patch), ticket));
  }

  /** What to show. */
  snapshot(): Snapshot {
    return Snapshot.from((out) => c._berm_prediction_snapshot(this.pointer, out));
  }

  figures(): PredictionFigures {
    return one(layout.predictionFigures, (out) =>
      c._berm_prediction_get_figures(this.pointer, out),
    );
  }
}

/** Finds where a replica has drifted from its source, in a few questions. */
export class Repair extends Handle {
  static start(replica: Snapshot): Repair {
    const pointer = one(address, (out) => c._berm_repair_create(snapshotPointer(replica), out));
    return new Repair("Repair", pointer, c._berm_repair_destroy);
  }

  /** The source's side. All of one repair's answers must come from one snapshot. */
  static answer(source: Snapshot, question: Uint8Array): Uint8Array<ArrayBuffer> {
    return lentBytes((take, s) =>
      c._berm_repair_answer(snapshotPointer(source), ...s.counted(question), take, 0),
    );
  }

  isDone(): boolean {
    return one(truth, (out) => c._berm_repair_done(this.pointer, out));
  }

  question(): Uint8Array<ArrayBuffer> {
    return lentBytes((take) => c._berm_repair_question(this.pointer, take, 0));
  }

  take(answer: Uint8Array): void {
    run((s) => c._berm_repair_take(this.pointer, ...s.counted(answer)));
  }

  /** Once it is done, for the replica's `applyPatch`. */
  patch(): Uint8Array<ArrayBuffer> {
    return lentBytes((take) => c._berm_repair_patch(this.pointer, take, 0));
  }
}
