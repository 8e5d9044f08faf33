// Runs in the worker. It answers each request in turn, and keeps the handles that it has given out.

import { encodeEdits, listEdits } from "../edits.js";
import { BermError } from "../errors.js";
import { disposedError, Handle } from "../handle.js";
import { init } from "../memory.js";
import { Repair } from "../multiplayer.js";
import { World } from "../world.js";
import { isReference, type Reference, type Reply, type Request } from "./messages.js";

const functions = {
  init,
  encodeEdits,
  listEdits,
  create: World.create.bind(World),
  fromSamples: World.fromSamples.bind(World),
  fromBytes: World.fromBytes.bind(World),
  ofBlocks: World.ofBlocks.bind(World),
  loadGame: World.loadGame.bind(World),
  startRepair: Repair.start.bind(Repair),
};
export type WorkerFunctions = Omit<typeof functions, "init">;

const handles = new Map<number, Handle>();
let lastHandle = 0;

function handleOf({ bermHandle, kind }: Reference): Handle {
  const handle = handles.get(bermHandle);
  if (!handle) throw disposedError(kind);
  return handle;
}

function invoke(target: object, method: string, values: unknown[]): unknown {
  const body: unknown = Reflect.get(target, method);
  if (typeof body !== "function") throw new BermError(`there is no method "${method}"`);
  return body.apply(
    target,
    values.map((value) => (isReference(value) ? handleOf(value) : value)),
  );
}

function perform({ target, ofGround, method, values }: Request): unknown {
  if (!target) return invoke(functions, method, values);
  if (method === "dispose") {
    handles.get(target.bermHandle)?.dispose();
    handles.delete(target.bermHandle);
    return undefined;
  }
  const handle = handleOf(target);
  if (!ofGround || !(handle instanceof World)) return invoke(handle, method, values);
  const ground = handle.snapshot();
  try {
    return invoke(ground, method, values);
  } finally {
    ground.dispose();
  }
}

async function answer(request: Request): Promise<Reply> {
  const { id } = request;
  try {
    const value = await perform(request);
    if (!(value instanceof Handle)) return { id, value };
    handles.set(++lastHandle, value);
    return { id, value: { bermHandle: lastHandle, kind: value.kind } satisfies Reference };
  } catch (error) {
    const { message, code } = error instanceof BermError ? error : new BermError(String(error));
    return { id, error: { message, code } };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => {
    postMessage(reply);
  });
});
