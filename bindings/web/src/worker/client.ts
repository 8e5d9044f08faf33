// The page's side of a worker. Each handle is a proxy, whose methods post a request.

import { BermError } from "../errors.js";
import type { Handle } from "../handle.js";
import type { Snapshot } from "../snapshot.js";
import type { World } from "../world.js";
import type { WorkerFunctions } from "./main.js";
import { isReference, type Reference, type Reply, type Request } from "./messages.js";

type Crossing<T> = T extends Handle ? Remote<T> : T;
type Arguments<T extends unknown[]> = { [Index in keyof T]: Crossing<T[Index]> };
type Methods<T> = {
  [Name in keyof T & string]: T[Name] extends (...values: infer Values) => infer Result
    ? (...values: Arguments<Values>) => Promise<Crossing<Result>>
    : never;
};

/**
 * A world, a snapshot or a streamer in a worker. It has the same methods, and each gives a promise.
 * A world's `ground` is its newest snapshot at the time of each call.
 */
export type Remote<T> = Methods<T> &
  (T extends World ? { ground: Omit<Methods<Snapshot>, "dispose"> } : unknown);

/** `create`, `fromBytes` and the like make worlds, as those of `World` do. */
export type BermWorker = Methods<WorkerFunctions> & {
  /** Ends the worker, with all that is in it. */
  dispose: () => void;
};

class Connection {
  readonly #worker = new Worker(new URL("./main.js", import.meta.url), { type: "module" });
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #references = new WeakMap<object, Reference>();
  readonly #forgotten = new FinalizationRegistry((target: Reference) => {
    if (!this.#ended) void this.ask({ target, method: "dispose", values: [] });
  });
  #lastId = 0;
  #ended?: BermError;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const promise = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("error" in data) promise?.reject(new BermError(data.error.message, data.error.code));
      else promise?.resolve(isReference(data.value) ? this.#remote(data.value) : data.value);
    };
    this.#worker.onerror = ({ message }) => {
      this.end(`Berm's worker failed: ${message || "its script could not be loaded"}`);
    };
  }

  async ask(request: Omit<Request, "id">): Promise<unknown> {
    if (this.#ended) throw this.#ended;
    const values = request.values.map((value) => this.#references.get(value as object) ?? value);
    const id = ++this.#lastId;
    try {
      this.#worker.postMessage({ ...request, id, values } satisfies Request);
    } catch {
      throw new BermError(
        `"${request.method}" was given a function, or a handle from elsewhere; a worker takes neither`,
      );
    }
    const promise = Promise.withResolvers();
    this.#waiting.set(id, promise);
    return promise.promise;
  }

  end(why: string): void {
    this.#ended ??= new BermError(why, "unavailable");
    this.#worker.terminate();
    for (const promise of this.#waiting.values()) promise.reject(this.#ended);
    this.#waiting.clear();
  }

  /** It has `own` members, and a method for every other name but `then`, which promises look for. */
  proxy(request: Pick<Request, "target" | "ofGround">, own: object = {}): object {
    return new Proxy(own, {
      get: (_, method) =>
        method in own || method === "then" || typeof method === "symbol"
          ? (Reflect.get(own, method) as unknown)
          : (...values: unknown[]) => this.ask({ ...request, method, values }),
    });
  }

  #remote(target: Reference): object {
    const own = target.kind === "World" ? { ground: this.proxy({ target, ofGround: true }) } : {};
    const remote = this.proxy({ target }, own);
    this.#references.set(remote, target);
    // Every method holds the target, so it is in use for as long as any of them is.
    this.#forgotten.register(target, { ...target });
    return remote;
  }
}

/** Starts Berm in a worker of its own, so that the page never waits for it. */
export async function startWorker(settings: { wasmUrl?: string } = {}): Promise<BermWorker> {
  if (typeof Worker === "undefined") {
    throw new BermError(
      "there are no web workers here; call `init()`, and use `World` itself",
      "unavailable",
    );
  }
  const connection = new Connection();
  const dispose = (): void => {
    connection.end("Berm's worker has been disposed, and cannot be used again");
  };
  const wasmUrl = settings.wasmUrl && new URL(settings.wasmUrl, location.href).href;
  await connection.ask({ method: "init", values: [{ wasmUrl }] }).catch((error: unknown) => {
    dispose();
    throw error;
  });
  return connection.proxy({}, { dispose }) as BermWorker;
}
