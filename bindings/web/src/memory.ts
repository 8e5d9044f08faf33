// The module, and copying to and from its memory. Nothing that a user gets points into that.

import { byteArray, listOf, plainText } from "./checks.js";
import { BermError } from "./errors.js";
import load, { type Module } from "./wasm/berm.js";

export let c = new Proxy({} as Module, {
  get() {
    throw new BermError("Berm is not loaded yet; call `await init()` first", "unavailable");
  },
});
let loading: Promise<void> | undefined;

/** Loads the module, once. By default berm.wasm is beside the package's scripts. */
export function init(settings: { wasmUrl?: string } = {}): Promise<void> {
  const { wasmUrl } = settings;
  loading ??= load(wasmUrl === undefined ? {} : { locateFile: () => wasmUrl }).then(
    (module) => void (c = module),
    (cause: unknown) => {
      loading = undefined;
      throw new BermError(
        "could not load berm.wasm, which must be served with the page, " +
          `to a browser that has WebAssembly with SIMD: ${String(cause)}`,
        "unavailable",
      );
    },
  );
  return loading;
}

export interface Reader<T> {
  size: number;
  read: (memory: DataView, at: number) => T;
}

export interface Writer<T> {
  size: number;
  write: (memory: DataView, at: number, value: T) => void;
}

export interface ArrayType<T> {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): T;
}

let viewed: Uint8Array | undefined;
let cachedView: DataView;

/** Any allocation may move the memory, so ask again after one. */
export function view(): DataView {
  if (viewed !== c.HEAPU8) cachedView = new DataView((viewed = c.HEAPU8).buffer);
  return cachedView;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function textAt(at: number): string {
  return decoder.decode(c.HEAPU8.subarray(at, c.HEAPU8.indexOf(0, at)));
}

/** Empty for a null pointer. */
export function arrayAt<T>(type: ArrayType<T>, at: number, length: number): T {
  return new type(c.HEAPU8.slice(at, at && at + length * type.BYTES_PER_ELEMENT).buffer);
}

export function listAt<T>(at: number, length: number, step: number, read: (at: number) => T): T[] {
  const list = new Array<T>(length);
  for (let i = 0; i < length; ++i) list[i] = read(at + i * step);
  return list;
}

export function orNull<T>(at: number, read: (at: number) => T): T | null {
  return at === 0 ? null : read(at);
}

/** Holds the arguments of one call. Each method gives an address. */
export class Scratch {
  private readonly blocks: number[] = [];

  room(bytes: number): number {
    const at = bytes < 2 ** 31 ? c._malloc(bytes || 1) : 0;
    if (at === 0) throw new BermError("out of memory; the module has 2 GiB at most", "limit");
    this.blocks.push(at);
    return at;
  }

  /** For structs that a call fills in, the first of which tells it their size. */
  sized(type: { size: number }, count = 1): number {
    const at = this.room(type.size * Math.max(count, 1));
    view().setUint32(at, type.size, true);
    return at;
  }

  bytes(values: ArrayBufferView): number {
    const at = this.room(values.byteLength);
    c.HEAPU8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), at);
    return at;
  }

  /** The address of a user's bytes, and their count. */
  counted(bytes: Uint8Array | ArrayBuffer): [number, number] {
    const own = byteArray(bytes, "bytes");
    return [this.bytes(own), own.length];
  }

  text(text: string, name = "name"): number {
    return this.bytes(encoder.encode(plainText(text, name) + "\0"));
  }

  optionalText(text: string | undefined, name?: string): number {
    return text === undefined ? 0 : this.text(text, name);
  }

  values<T>(type: Writer<T>, values: readonly T[]): number {
    const at = this.room(type.size * listOf(values, "values").length);
    const memory = view();
    for (let i = 0; i < values.length; ++i) type.write(memory, at + i * type.size, values[i]);
    return at;
  }

  value<T>(type: Writer<T>, value: T): number {
    return this.values(type, [value]);
  }

  optional<T>(type: Writer<T>, value: T | undefined): number {
    return value === undefined ? 0 : this.value(type, value);
  }

  free(): void {
    for (const at of this.blocks) c._free(at);
  }
}
