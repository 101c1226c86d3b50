import { CamrigError } from "./error.js";
import { newHit, readHit, type Hit } from "./hit.js";
import * as layout from "./layout.js";
import type { Quat, Vec3 } from "./vector.js";
import * as wasm from "./wasm.js";
import { c, error, f32, filled, given, out, u32, u8, type Pointer } from "./wasm.js";

/** What a camera collides with: a {@link MeshWorld}, or a `CustomWorld`. */
export abstract class World {
  #pointer: Pointer;
  readonly #hit = newHit();

  protected constructor(make: (world: number) => number) {
    wasm.requireReady();
    wasm.check(make(out));
    this.#pointer = u32[out >>> 2];
  }

  /** @internal */
  get pointer(): Pointer {
    if (this.#pointer === 0) throw new CamrigError("disposed", "this world has been disposed");
    return this.#pointer;
  }

  /** @internal Checks the result of a call that queried this world. */
  check(result: number): void {
    wasm.check(result);
  }

  /** The first solid that a moving sphere meets. Foliage is skipped. The next sweep reuses the hit. */
  sweep(from: Readonly<Vec3>, to: Readonly<Vec3>, radius: number): Readonly<Hit> | undefined {
    const query = wasm.blank(given, layout.Query);
    wasm.writeVec3(query + layout.Query.from, from);
    wasm.writeVec3(query + layout.Query.to, to);
    f32[(query + layout.Query.radius) >>> 2] = radius;
    this.check(c.camrig_world_sweep(this.pointer, query, out, wasm.blank(filled.hit, layout.Hit), error));
    return u8[out] ? readHit(filled.hit, this.#hit) : undefined;
  }

  /** Frees the world and its colliders. */
  dispose(): void {
    c.camrig_world_free(this.#pointer);
    this.#pointer = 0;
  }
}

/** A shape, centred on its position. Boxes, spheres and capsules have an inside. Triangles are solid from both sides. */
export type Solid = (
  | { shape: "box"; size: Readonly<Vec3> }
  | { shape: "sphere"; radius: number }
  /** Upright. `length` is between the centres of its round ends. */
  | { shape: "capsule"; radius: number; length: number }
  /** Three numbers for each vertex. With no indices, each three vertices are a triangle. */
  | { shape: "mesh"; vertices: ArrayLike<number>; indices?: ArrayLike<number> }
) & {
  position?: Readonly<Vec3>;
  rotation?: Readonly<Quat>;
  /** One bit a layer. The default is 1. */
  layers?: number;
  /** Whose it is, for `Rig.setOwners`: a whole number from 1. */
  owner?: number;
  /** Foliage never moves the camera, and is listed for fading. */
  isFoliage?: boolean;
  /** Whether frames list it for fading when it hides the subject. */
  canFade?: boolean;
};

/** In the order of CamrigShape. */
const shapes: readonly Solid["shape"][] = ["box", "sphere", "capsule", "mesh"];

/** A world of shapes and triangles, which needs no physics engine. */
export class MeshWorld extends World {
  constructor() {
    super((world) => c.camrig_world_new(0, world, error));
  }

  /** Adds a copy of a solid. */
  add(solid: Solid): Collider {
    if (!shapes.includes(solid.shape)) throw new CamrigError("value", `\`shape\` must be one of ${shapes.join(", ")}`);
    const vertices = new Float32Array(solid.shape === "mesh" ? solid.vertices : []);
    const indices = new Uint32Array(solid.shape === "mesh" ? (solid.indices ?? []) : []);
    if (vertices.length % 3 !== 0) throw new CamrigError("value", "`vertices` must have three numbers for each vertex");
    const at = layout.Collider;
    wasm.lend(vertices, (vertexPointer) =>
      wasm.lend(indices, (indexPointer) => {
        const collider = writeSolid(solid);
        u32[(collider + at.vertices) >>> 2] = vertexPointer;
        u32[(collider + at.vertex_count) >>> 2] = vertices.length / 3;
        u32[(collider + at.indices) >>> 2] = indexPointer;
        u32[(collider + at.index_count) >>> 2] = indices.length;
        wasm.check(c.camrig_world_add(this.pointer, collider, out, error));
      }),
    );
    return new Collider(this, wasm.readId(out));
  }
}

function writeSolid(solid: Solid): Pointer {
  const at = layout.Collider;
  const to = wasm.blank(given, at);
  u32[(to + at.shape) >>> 2] = shapes.indexOf(solid.shape);
  if (solid.shape === "box") wasm.writeVec3(to + at.box_size, solid.size);
  if (solid.shape === "sphere" || solid.shape === "capsule") f32[(to + at.radius) >>> 2] = solid.radius;
  if (solid.shape === "capsule") f32[(to + at.length) >>> 2] = solid.length;
  if (solid.position) wasm.writeVec3(to + at.position, solid.position);
  if (solid.rotation) wasm.writeQuat(to + at.rotation, solid.rotation);
  u32[(to + at.layers) >>> 2] = solid.layers ?? 1;
  u8[to + at.is_foliage] = solid.isFoliage ? 1 : 0;
  u8[to + at.can_fade] = solid.canFade ? 1 : 0;
  wasm.writeId(to + at.owner, solid.owner ?? 0);
  return to;
}

/** A solid in a {@link MeshWorld}. */
export class Collider {
  /** What hits and `Frame.occluders` call it. */
  readonly id: number;
  readonly #world: World;
  /** Made once, since a BigInt is an allocation. */
  readonly #wideId: bigint;

  /** @internal */
  constructor(world: World, id: number) {
    this.id = id;
    this.#world = world;
    this.#wideId = BigInt(id);
  }

  /** Puts it where it is drawn in this frame. It counts as moving until it gets the same pose twice running. */
  move(position: Readonly<Vec3>, rotation: Readonly<Quat>): void {
    wasm.refresh();
    wasm.writeVec3(given, position);
    wasm.writeQuat(given + layout.Vec3.sizeof, rotation);
    wasm.check(c.camrig_world_move(this.#world.pointer, this.#wideId, given, given + layout.Vec3.sizeof, error));
  }

  remove(): void {
    wasm.check(c.camrig_world_remove(this.#world.pointer, this.#wideId, error));
  }
}
