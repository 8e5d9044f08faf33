import type { ErrorCode } from "./generated/values.js";

/** A call that Berm refused. Nothing has changed. */
export class BermError extends Error {
  override readonly name = "BermError";

  constructor(
    message: string,
    readonly code: ErrorCode = "bad_input",
  ) {
    super(message);
  }
}
