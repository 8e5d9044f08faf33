// WebAssembly turns any value into a number in silence, so each is checked on its way there.

import { BermError } from "./errors.js";

function refuse(name: string, value: unknown, wanted: string): never {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new BermError(`"${name}" must be ${wanted}, not ${shown}`);
}

export function real(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, value, "a number");
}

function whole(least: bigint, most: bigint): (value: unknown, name: string) => bigint {
  return (value, name) => {
    const exact = Number.isSafeInteger(value) ? BigInt(value as number) : value;
    return typeof exact === "bigint" && exact >= least && exact <= most
      ? exact
      : refuse(name, value, `a whole number from ${least} to ${most}`);
  };
}

function narrow(least: bigint, most: bigint): (value: unknown, name: string) => number {
  const check = whole(least, most);
  return (value, name) => Number(check(value, name));
}

export const wholeUint8 = narrow(0n, 255n);
export const wholeUint16 = narrow(0n, 65535n);
export const wholeInt32 = narrow(-(2n ** 31n), 2n ** 31n - 1n);
export const wholeBigInt64 = whole(-(2n ** 63n), 2n ** 63n - 1n);
export const wholeBigUint64 = whole(0n, 2n ** 64n - 1n);

export function indexIn<Name extends string>(names: Name[], value: Name, name: string): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(name, value, `one of ${names.join(", ")}`);
}

/** A misspelt setting would otherwise be left at its default. */
export function onlyKeys(settings: object, known: string[]): void {
  const stray = Object.keys(settings).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw new BermError(`there is no setting "${stray}"; there are ${known.join(", ")}`);
  }
}

/** C would take a zero in it for its end. */
export function plainText(value: unknown, name: string): string {
  return typeof value === "string" && !value.includes("\0")
    ? value
    : refuse(name, value, "a string with no zero character");
}

export function byteArray(value: unknown, name: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(name, value, "a Uint8Array or an ArrayBuffer");
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}
