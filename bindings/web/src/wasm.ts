// The C API, and the memory that values cross it in.
import { CamrigError, type ErrorCode } from "./error.js";
import * as layout from "./layout.js";
import type { Quat, Vec3 } from "./vector.js";

export type Pointer = number;

/** A function of camrig.h, or of the C crate's wasm.rs. */
type Call = (...args: (number | bigint)[]) => number;
export type Exports = Record<`camrig_${string}`, Call> & { memory: WebAssembly.Memory };

/** By the number of their CamrigResult. */
const codes: readonly ErrorCode[] = ["internal", "value", "value", "text", "callback", "busy"];

export let c: Exports;
/** Where every call puts its message, and a number that it returns. */
export let error: Pointer;
export let out: Pointer;
/** Room for any one struct that a call is given. The library copies it before it calls back. */
export let given: Pointer;
/** Room for each struct that a call fills. They are apart, since a custom world may make calls during an update. */
export let filled: Record<"frame" | "hit" | "probe", Pointer>;

export let u8: Uint8Array;
export let u32: Uint32Array;
export let f32: Float32Array;

export function attach(exports: Exports): void {
  c = exports;
  const largest = Math.max(...Object.values(layout).map((struct) => struct.sizeof));
  [error, out, given] = [layout.Error.sizeof, 8, largest].map(allocate);
  filled = { frame: allocate(largest), hit: allocate(largest), probe: allocate(largest) };
}

/** Any call may grow the memory, which empties the old views of it. */
export function refresh(): void {
  if (u8?.length) return;
  u8 = new Uint8Array(c.memory.buffer);
  u32 = new Uint32Array(c.memory.buffer);
  f32 = new Float32Array(c.memory.buffer);
}

export function requireReady(): void {
  if (!c) throw new CamrigError("not-ready", "call `await init()` first");
}

/** Throws unless a call succeeded. */
export function check(result: number): void {
  refresh();
  if (result !== 0) throw new CamrigError(codes[result] ?? "internal", readText(error));
}

export function allocate(bytes: number): Pointer {
  const pointer = bytes < 2 ** 31 ? c.camrig_allocate(bytes) >>> 0 : 0;
  refresh();
  if (pointer === 0) throw new CamrigError("value", `there is no memory for ${bytes} bytes`);
  return pointer;
}

/** Copies data in for the length of a call. A zero follows it, as C needs after text. */
export function lend<T>(data: ArrayBufferView | string, use: (pointer: Pointer, bytes: number) => T): T {
  const { pointer, bytes } = copyIn(data);
  try {
    return use(pointer, bytes);
  } finally {
    c.camrig_release(pointer, bytes + 1);
  }
}

export function copyIn(data: ArrayBufferView | string): { pointer: Pointer; bytes: number } {
  const view = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const pointer = allocate(view.byteLength + 1);
  u8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), pointer);
  return { pointer, bytes: view.byteLength };
}

/** Takes the answer of a function that fills a buffer, and says how long a buffer it needs. */
export function copyOut(fill: (buffer: Pointer, capacity: number, length: Pointer) => number): Uint8Array<ArrayBuffer> {
  check(fill(0, 0, out));
  return lend(new Uint8Array(u32[out >>> 2]), (buffer, bytes) => {
    check(fill(buffer, bytes, out));
    return u8.slice(buffer, buffer + bytes);
  });
}

export function readText(at: Pointer): string {
  return new TextDecoder().decode(u8.subarray(at, u8.indexOf(0, at)));
}

/** As CAMRIG_INIT. */
export function blank(at: Pointer, struct: { sizeof: number }): Pointer {
  refresh();
  u8.fill(0, at, at + struct.sizeof);
  u32[at >>> 2] = struct.sizeof;
  return at;
}

export function writeVec3(at: Pointer, value: Readonly<Vec3>): void {
  f32[at >>> 2] = value.x;
  f32[(at >>> 2) + 1] = value.y;
  f32[(at >>> 2) + 2] = value.z;
}

export function writeQuat(at: Pointer, value: Readonly<Quat>): void {
  writeVec3(at, value);
  f32[(at >>> 2) + 3] = value.w;
}

export function readVec3(at: Pointer, into: Vec3): void {
  into.x = f32[at >>> 2];
  into.y = f32[(at >>> 2) + 1];
  into.z = f32[(at >>> 2) + 2];
}

/** An id is 64 bits in C. Up to 2⁵³ it is exact as a number. */
export function writeId(at: Pointer, id: number): void {
  if (!Number.isSafeInteger(id) || id < 0) throw new CamrigError("value", `an id is a whole number from 0, not ${id}`);
  u32[at >>> 2] = id;
  u32[(at >>> 2) + 1] = id / 2 ** 32;
}

export function readId(at: Pointer): number {
  return u32[at >>> 2] + u32[(at >>> 2) + 1] * 2 ** 32;
}
