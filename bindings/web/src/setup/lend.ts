import { CamrigError } from "../error.js";
import { check, lend, type Pointer } from "../wasm.js";
import { encode } from "./encode.js";
import { parseText } from "./text.js";

/** Hands a setup to a call. If it is text, a refusal gains the line of the field that it begins with. */
export function lendSetup(setup: unknown, call: (tree: Pointer, length: number) => number): void {
  const text = typeof setup === "string" ? parseText(setup) : undefined;
  try {
    lend(encode(text ? text.tree : setup), (pointer, bytes) => check(call(pointer, bytes)));
  } catch (error) {
    if (!(text && error instanceof CamrigError && error.code === "text")) throw error;
    const steps = error.message
      .split(": ")[0]
      .split(/[.[\]]/)
      .filter(Boolean);
    const line = steps.length > 0 ? text.lineOf(steps) : undefined;
    throw line === undefined ? error : new CamrigError("text", `line ${line}: ${error.message}`);
  }
}
