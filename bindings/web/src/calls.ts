// The ways in which the C library answers: a status, a struct, a list, or values that it lends.

import { BermError } from "./errors.js";
import { errorCodeNames, statusNames } from "./generated/layouts.js";
import { arrayAt, c, listAt, Scratch, textAt, view } from "./memory.js";
import type { ArrayType, Reader } from "./memory.js";

type Status = number;

/** What waits for the call to return, so that a user's code never runs in the middle of one. */
const afterCall: (() => void)[] = [];
let isInCall = false;
let escaped: { error: unknown } | undefined;

export function later(work: () => void): void {
  afterCall.push(work);
}

export function withScratch<T>(work: (s: Scratch) => T): T {
  if (isInCall) throw new BermError("a progress callback may not use Berm", "busy");
  const scratch = new Scratch();
  try {
    isInCall = true;
    return work(scratch);
  } finally {
    isInCall = false;
    scratch.free();
    for (const waiting of afterCall.splice(0)) waiting();
  }
}

export function check(status: Status): void {
  const thrown = escaped;
  escaped = undefined;
  if (thrown) throw thrown.error;
  if (statusNames[status] === "ok") return;
  throw new BermError(textAt(c._berm_last_error()), errorCodeNames[c._berm_last_error_code()]);
}

/** Gives a getter of a function pointer. What the body throws is kept from unwinding the C++. */
export function callback(signature: string, body: (...values: number[]) => unknown): () => number {
  let pointer: number | undefined;
  const guarded = (...values: number[]): unknown => {
    try {
      return body(...values);
    } catch (error) {
      escaped ??= { error };
      return false;
    }
  };
  return () => (pointer ??= c.addFunction(guarded, signature));
}

export function run(call: (s: Scratch) => Status): void {
  withScratch((s) => {
    check(call(s));
  });
}

export function many<T>(
  type: Reader<T>,
  count: number,
  call: (out: number, s: Scratch) => Status,
): T[] {
  return withScratch((s) => {
    const out = s.sized(type, count);
    check(call(out, s));
    const memory = view();
    return listAt(out, count, type.size, (at) => type.read(memory, at));
  });
}

export function one<T>(type: Reader<T>, call: (out: number, s: Scratch) => Status): T {
  return many(type, 1, call)[0];
}

export const address: Reader<number> = { size: 4, read: (m, at) => m.getUint32(at, true) };
export const truth: Reader<boolean> = { size: 4, read: (m, at) => m.getUint8(at) !== 0 };
export const counter: Reader<number> = {
  size: 8,
  read: (m, at) => Number(m.getBigUint64(at, true)),
};

type Fill = (buffer: number, capacity: number, count: number, s: Scratch) => Status;

/** Most lists fit in this, and are made only once. */
const firstTryBytes = 2 << 20;

function filled<T>(size: number, call: Fill, read: (at: number, count: number) => T): T {
  return withScratch((s) => {
    const countAt = s.room(4);
    for (let capacity = Math.floor(firstTryBytes / size); ;) {
      const buffer = s.sized({ size }, capacity);
      const status = call(buffer, capacity, countAt, s);
      capacity = address.read(view(), countAt);
      if (statusNames[status] === "short_buffer") continue;
      check(status);
      return read(buffer, capacity);
    }
  });
}

export function listed<T>(type: Reader<T>, call: Fill): T[] {
  return filled(type.size, call, (first, count) =>
    listAt(first, count, type.size, (at) => type.read(view(), at)),
  );
}

/** Each of the list's values takes `each` of the array's. */
export function packed<T>(type: ArrayType<T>, call: Fill, each = 1): T {
  return filled(type.BYTES_PER_ELEMENT * each, call, (at, count) =>
    arrayAt(type, at, count * each),
  );
}

type Lend = (take: number, s: Scratch) => Status;

let receive: (at: number, count: number) => void;
const takeValue = callback("vpp", (_, at) => {
  receive(at, 1);
});
const takeBytes = callback("vppp", (_, at, count) => {
  receive(at, count);
});

function gathered<T>(take: () => number, call: Lend, read: (at: number, count: number) => T): T[] {
  const all: T[] = [];
  run((s) => {
    receive = (at, count) => all.push(read(at, count));
    return call(take(), s);
  });
  return all;
}

export function lent<T>(type: Reader<T>, call: Lend): T[] {
  return gathered(takeValue, call, (at) => type.read(view(), at));
}

export function lentTexts(call: Lend): string[] {
  return gathered(takeValue, call, (at) => (at === 0 ? "" : textAt(at)));
}

export function lentBytes(call: Lend): Uint8Array<ArrayBuffer> {
  return gathered(takeBytes, call, (at, count) => arrayAt(Uint8Array<ArrayBuffer>, at, count))[0];
}

let watcher: ((done: number) => unknown) | undefined;
const tellWatcher = callback("ipd", (_, done) => watcher?.(done) !== false);

/**
 * Tells `progress` the share that is done of each long call that `work` makes. If it returns false,
 * that call fails as "cancelled", and changes nothing.
 */
export function withProgress<T>(progress: (done: number) => unknown, work: () => T): T {
  const outer = watcher;
  c._berm_set_progress(tellWatcher(), 0);
  try {
    watcher = progress;
    return work();
  } finally {
    watcher = outer;
    if (!outer) c._berm_set_progress(0, 0);
  }
}
