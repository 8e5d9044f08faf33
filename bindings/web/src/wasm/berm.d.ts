// What Emscripten's loader, which is built beside berm.wasm, gives.

import type { Functions } from "../generated/functions.js";

export interface Module extends Functions {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc: (bytes: number) => number;
  _free: (at: number) => void;
  addFunction: (body: (...values: number[]) => unknown, signature: string) => number;
}

export default function load(options: { locateFile?: () => string }): Promise<Module>;
