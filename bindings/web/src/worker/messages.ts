import type { ErrorCode } from "../generated/values.js";

/** Stands for a handle that lives in the worker. */
export interface Reference {
  bermHandle: number;
  kind: string;
}

export interface Request {
  id: number;
  /** None for the package's own functions. */
  target?: Reference;
  /** Whether the method is one of the newest snapshot of the target, which is a world. */
  ofGround?: boolean;
  method: string;
  values: unknown[];
}

export type Reply =
  { id: number; value: unknown } | { id: number; error: { message: string; code: ErrorCode } };

export function isReference(value: unknown): value is Reference {
  return typeof value === "object" && value !== null && "bermHandle" in value;
}
