/**
 * - `value`: a number or a name was refused.
 * - `text`: a setup was refused. The message has the line and the field.
 * - `callback`: a custom world answered with a number that cannot be right.
 * - `busy`: a custom world's query called the rig that was asking it.
 * - `disposed`: the rig, world or collider is gone.
 * - `not-ready`: `init` has not finished.
 * - `internal`: a bug in camrig.
 */
export type ErrorCode = "value" | "text" | "callback" | "busy" | "disposed" | "not-ready" | "internal";

/** A call that camrig refused. It changed nothing. */
export class CamrigError extends Error {
  override readonly name = "CamrigError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
