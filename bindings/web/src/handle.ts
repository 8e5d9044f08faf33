/// <reference lib="esnext.disposable" preserve="true" />

import { withScratch } from "./calls.js";
import { BermError } from "./errors.js";

const forgotten = new FinalizationRegistry((destroy: () => void) => {
  withScratch(destroy);
});

export function disposedError(kind: string): BermError {
  return new BermError(`this ${kind} has been disposed, and cannot be used again`);
}

/**
 * Something in the module's memory. The garbage collector frees it in the end, but cannot see how
 * large it is, so dispose of it once you are done.
 */
export class Handle {
  #pointer: number;
  readonly #destroy: () => void;

  /** @internal */
  constructor(
    readonly kind: string,
    pointer: number,
    destroy: (pointer: number) => void,
  ) {
    this.#pointer = pointer;
    this.#destroy = destroy.bind(null, pointer);
    forgotten.register(this, this.#destroy, this);
  }

  /** @internal */
  static pointerOf(handle: Handle, kind: string): number {
    if (!(handle instanceof Handle) || handle.kind !== kind) {
      throw new BermError(`that is not a ${kind}`);
    }
    return handle.pointer;
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw disposedError(this.kind);
    return this.#pointer;
  }

  /** Handles may be disposed of in any order, and more than once. */
  dispose(): void {
    if (this.#pointer === 0) return;
    withScratch(this.#destroy);
    this.#pointer = 0;
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
