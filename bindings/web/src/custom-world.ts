import { newHit, readHit, writeHit, type Hit } from "./hit.js";
import { Query as at } from "./layout.js";
import { vec3, type Vec3 } from "./vector.js";
import * as wasm from "./wasm.js";
import { c, error, f32, u32, u8, type Pointer } from "./wasm.js";
import { World } from "./world.js";

/**
 * A sphere to move along a line, or a place to search round. The next query reuses it.
 *
 * Skip foliage, a collider that shares no bit with `layers`, and one that belongs to any of `owners`.
 */
export interface Query {
  readonly from: Vec3;
  /** It may equal `from`, and does for `nearest`. */
  readonly to: Vec3;
  radius: number;
  layers: number;
  readonly owners: number[];
  /** Asks to pass over moving solids. A world may ignore it. */
  stillOnly: boolean;
}

/** Whether `hit` was filled in, or that the world cannot tell, as in a chunk that is not loaded. */
export type Answer = boolean | "unavailable";

/** A game's own collision. Triangles are solid from both sides, and distances may be off by 2.5 mm. */
export interface Queries {
  /** Finds the first solid met. A sphere that only touches a surface, and moves along it or away, misses it. */
  sweep(query: Readonly<Query>, hit: Hit): Answer;
  /** Finds the surface nearest to `from`, within `radius`. Inside a volume that is its nearest face, however far. */
  nearest(query: Readonly<Query>, hit: Hit): Answer;
  /** The ids of the colliders that the sphere touches on its way and that the game can fade, foliage too. */
  occluders?(query: Readonly<Query>): readonly number[];
}

/** The values of CamrigAnswer. */
const FAILED = -1;
const UNAVAILABLE = 2;

interface Asked {
  queries: Queries;
  query: Query;
  hit: Hit;
  /** What a query threw, which must not unwind through WebAssembly. */
  thrown?: { error: unknown };
}

const worlds = new Map<number, Asked>();
let lastKey = 0;

/** A world that asks a physics engine. What a query throws comes out of the update that asked it. */
export class CustomWorld extends World {
  readonly #key: number;

  constructor(queries: Queries) {
    const key = ++lastKey;
    super((world) => c.camrig_world_from_imports(key, world, error));
    this.#key = key;
    const query = { from: vec3(), to: vec3(), radius: 0, layers: 0, owners: [], stillOnly: false };
    worlds.set(key, { queries, query, hit: newHit() });
  }

  /** @internal */
  override check(result: number): void {
    const asked = worlds.get(this.#key);
    const thrown = asked?.thrown;
    if (thrown) {
      asked.thrown = undefined;
      throw thrown.error;
    }
    super.check(result);
  }

  override dispose(): void {
    super.dispose();
    worlds.delete(this.#key);
  }
}

type Respond = (asked: Asked, to: Pointer, capacity: number) => number;

function imported(respond: Respond) {
  return (key: number, query: Pointer, to: Pointer, capacity: number): number => {
    const asked = worlds.get(key);
    if (!asked) return FAILED;
    try {
      readQuery(query, asked.query);
      return respond(asked, to, capacity);
    } catch (error) {
      asked.thrown ??= { error };
      return FAILED;
    }
  };
}

function finder(name: "sweep" | "nearest"): Respond {
  return ({ queries, query, hit }, to) => {
    // The library's hit starts as zeros, so this clears the last answer.
    const answer = queries[name](query, readHit(to, hit));
    if (answer === "unavailable") return UNAVAILABLE;
    wasm.refresh();
    if (answer) writeHit(to, hit);
    return answer ? 1 : 0;
  };
}

function listOccluders({ queries, query }: Asked, to: Pointer, capacity: number): number {
  const ids = queries.occluders?.(query);
  if (!ids) return 0;
  wasm.refresh();
  const count = Math.min(ids.length, capacity);
  for (let index = 0; index < count; index++) wasm.writeId(to + 8 * index, ids[index]);
  return count;
}

function readQuery(from: Pointer, query: Query): void {
  wasm.refresh();
  wasm.readVec3(from + at.from, query.from);
  wasm.readVec3(from + at.to, query.to);
  query.radius = f32[(from + at.radius) >>> 2];
  query.layers = u32[(from + at.layers) >>> 2];
  query.stillOnly = u8[from + at.still_only] !== 0;
  query.owners.length = u32[(from + at.owner_count) >>> 2];
  const owners = u32[(from + at.owners) >>> 2];
  for (let index = 0; index < query.owners.length; index++) query.owners[index] = wasm.readId(owners + 8 * index);
}

/** @internal */
export const imports = {
  sweep: imported(finder("sweep")),
  nearest: imported(finder("nearest")),
  occluders: imported(listOccluders),
};
