// Writes a parsed setup as the bytes that the C crate's tree.rs reads.
import { CamrigError } from "../error.js";

/** As for any document, in docs/formats.md. The nesting also stops a cycle. */
const MOST_VALUES = 1_500_000;
const MOST_NESTING = 32;

export function encode(tree: unknown): Uint8Array {
  const writer = new Writer();
  writer.value(tree, []);
  return Uint8Array.from(writer.bytes);
}

class Writer {
  readonly bytes: number[] = [];
  readonly #number = new DataView(new ArrayBuffer(8));
  readonly #encoder = new TextEncoder();
  #values = 0;

  value(value: unknown, steps: readonly string[]): void {
    if (++this.#values > MOST_VALUES) refuse([], `holds over the limit of ${MOST_VALUES} values`);
    if (steps.length > MOST_NESTING) refuse(steps, `nested deeper than the limit of ${MOST_NESTING}`);
    if (value === null) {
      this.#kind("0");
    } else if (typeof value === "boolean") {
      this.#kind(value ? "y" : "n");
    } else if (typeof value === "number") {
      if (!Number.isFinite(value)) refuse(steps, `${value} is not a finite number`);
      this.#kind(Number.isSafeInteger(value) && !Object.is(value, -0) ? "w" : "f");
      this.#float(value);
    } else if (typeof value === "string") {
      this.#kind("s");
      this.#text(value);
    } else if (typeof value !== "object" || value instanceof Date) {
      refuse(steps, "expected a number, a text, a list or a table");
    } else if (Array.isArray(value)) {
      this.#kind("l");
      this.#float(value.length);
      for (const [index, item] of value.entries()) this.value(item, [...steps, `[${index}]`]);
    } else {
      const fields = Object.entries(value).filter(([, item]) => item !== undefined);
      this.#kind("t");
      this.#float(fields.length);
      for (const [key, item] of fields) {
        this.#text(key);
        this.value(item, [...steps, `.${key.slice(0, 64)}`]);
      }
    }
  }

  #kind(letter: string): void {
    this.bytes.push(letter.charCodeAt(0));
  }

  #float(value: number): void {
    this.#number.setFloat64(0, value, true);
    for (let index = 0; index < 8; index++) this.bytes.push(this.#number.getUint8(index));
  }

  #text(text: string): void {
    const utf8 = this.#encoder.encode(text);
    this.#float(utf8.length);
    for (const byte of utf8) this.bytes.push(byte);
  }
}

function refuse(steps: readonly string[], cause: string): never {
  const place = steps.join("").replace(/^\./, "");
  throw new CamrigError("text", place ? `${place}: ${cause}` : cause);
}
