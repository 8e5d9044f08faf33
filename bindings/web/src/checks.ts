// WebAssembly turns any value into a number in silence, so each is checked on its way there.

import { BermError } from "./errors.js";

function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.slice(0, 8).map(shown).join(", ")}]`;
  if (typeof value === "object" && value !== null)
    return `{ ${Object.keys(value).slice(0, 8).join(", ")} }`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function refuse(name: string, value: unknown, wanted: string): never {
  throw new BermError(`"${name}" must be ${wanted}, not ${shown(value)}`);
}

export function listOf<T>(values: readonly T[], name: string): readonly T[] {
  const isList = Array.isArray(values) || ArrayBuffer.isView(values);
  return isList ? values : refuse(name, values, "an array");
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
export function onlyKeys(settings: unknown, known: string[]): void {
  if (typeof settings !== "object" || settings === null || Array.isArray(settings)) {
    throw new BermError(`${shown(settings)} must be an object, with keys of ${known.join(", ")}`);
  }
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
