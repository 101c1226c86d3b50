import { imports } from "./custom-world.js";
import { attach, type Exports } from "./wasm.js";

let started: Promise<void> | undefined;

/**
 * Loads the WebAssembly. Await it once, before anything else; more calls do no harm.
 *
 * @param source Where to find `camrig.wasm`, or its bytes, if it is not beside this module.
 */
export function init(source?: URL | string | BufferSource): Promise<void> {
  started ??= start(source ?? new URL("./camrig.wasm", import.meta.url)).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

async function start(source: URL | string | BufferSource): Promise<void> {
  const bytes = source instanceof URL || typeof source === "string" ? await read(source) : source;
  const { instance } = await WebAssembly.instantiate(bytes, { camrig: imports });
  attach(instance.exports as unknown as Exports);
}

async function read(url: URL | string): Promise<BufferSource> {
  // Not an import, which a bundler would try to follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && url instanceof URL && url.protocol === "file:") return new Uint8Array(await files.readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`could not load ${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
