import { Matrix4, Quaternion, Vector3, type BufferGeometry, type Mesh, type Object3D } from "three";
import type { Collider, MeshWorld } from "../index.js";
import { appendTriangles, eachSolid, instanced } from "./meshes.js";

/** A mesh whose collider follows it. */
interface Follower {
  collider: Collider;
  /** What its triangles were made from. */
  geometry: BufferGeometry;
  revision: number;
  isFoliage: boolean;
  /** Its scale and shear, which a pose cannot hold, so they are in the triangles. */
  stretch: Matrix4;
  matrixWorld: Matrix4;
  isMoving: boolean;
  lastSync: number;
}

const UNIT = new Vector3(1, 1, 1);
const [position, rotation, scale, stretch] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()];

/** Keeps a world in step with three.js objects. */
export class Solids {
  readonly #roots: Object3D[] = [];
  readonly #followers = new Map<Mesh, Follower>();
  readonly #baked = new Map<Object3D, Collider[]>();
  readonly #meshes = new Map<number, Mesh>();
  #sync = 0;
  #seen = 0;

  constructor(
    private readonly world: MeshWorld,
    private readonly onLeave: (mesh: Mesh) => void,
  ) {}

  meshOf(collider: number): Mesh | undefined {
    return this.#meshes.get(collider);
  }

  follow(object: Object3D): void {
    this.remove(object);
    this.#roots.push(object);
  }

  bake(object: Object3D, target: Object3D): void {
    this.remove(object);
    object.updateWorldMatrix(true, true);
    const vertices: number[] = [];
    const colliders: Collider[] = [];
    eachSolid(object, target, (mesh, isFoliage) => {
      const own = appendTriangles(mesh, mesh.matrixWorld, isFoliage ? [] : vertices);
      if (isFoliage) colliders.push(this.#fading(mesh, this.world.add({ shape: "mesh", vertices: own, isFoliage })));
    });
    this.#baked.set(object, [...colliders, this.world.add({ shape: "mesh", vertices })]);
  }

  remove(object: Object3D): void {
    if (this.#roots.includes(object)) this.#roots.splice(this.#roots.indexOf(object), 1);
    this.#baked.get(object)?.forEach((collider) => this.#leave(collider));
    this.#baked.delete(object);
  }

  sync(target: Object3D): void {
    this.#sync++;
    this.#seen = 0;
    for (let index = 0; index < this.#roots.length; index++) {
      this.#roots[index].updateWorldMatrix(true, true);
      eachSolid(this.#roots[index], target, this.#visit);
    }
    if (this.#seen === this.#followers.size) return;
    for (const [mesh, follower] of this.#followers) {
      if (follower.lastSync === this.#sync) continue;
      this.#leave(follower.collider);
      this.#followers.delete(mesh);
    }
  }

  readonly #visit = (mesh: Mesh, isFoliage: boolean): void => {
    let follower = this.#followers.get(mesh);
    if (follower?.lastSync === this.#sync) return;
    const revision = revisionOf(mesh);
    const isSameShape =
      follower?.geometry === mesh.geometry && follower.revision === revision && follower.isFoliage === isFoliage;
    const hasMoved = !follower?.matrixWorld.equals(mesh.matrixWorld);
    // One more move, after it has stopped, tells the world that it is still.
    if (!follower || !isSameShape || hasMoved || follower.isMoving) {
      if (!split(mesh.matrixWorld)) return;
      if (follower && isSameShape && isNear(follower.stretch, stretch)) {
        follower.collider.move(position, rotation);
        follower.matrixWorld.copy(mesh.matrixWorld);
        follower.isMoving = hasMoved;
      } else {
        if (follower) this.#drop(follower.collider);
        follower = this.#build(mesh, revision, isFoliage);
      }
    }
    follower.lastSync = this.#sync;
    this.#seen++;
  };

  #build(mesh: Mesh, revision: number, isFoliage: boolean): Follower {
    const vertices = appendTriangles(mesh, stretch, []);
    const collider = this.world.add({ shape: "mesh", vertices, position, rotation, isFoliage, canFade: true });
    const follower = {
      collider: this.#fading(mesh, collider),
      geometry: mesh.geometry,
      revision,
      isFoliage,
      stretch: stretch.clone(),
      matrixWorld: mesh.matrixWorld.clone(),
      isMoving: false,
      lastSync: 0,
    };
    this.#followers.set(mesh, follower);
    return follower;
  }

  /** Instances share a material, so one cannot fade alone. */
  #fading(mesh: Mesh, collider: Collider): Collider {
    if (!instanced(mesh)) this.#meshes.set(collider.id, mesh);
    return collider;
  }

  #leave(collider: Collider): void {
    const mesh = this.#meshes.get(collider.id);
    if (mesh) this.onLeave(mesh);
    this.#drop(collider);
  }

  #drop(collider: Collider): void {
    this.#meshes.delete(collider.id);
    collider.remove();
  }
}

/** It changes when a game sets `needsUpdate` on the vertices or the instances. */
function revisionOf(mesh: Mesh): number {
  const positions = mesh.geometry.attributes.position;
  const edits = positions && ("data" in positions ? positions.data.version : positions.version);
  return (edits ?? 0) + (instanced(mesh)?.instanceMatrix.version ?? 0);
}

/** Splits a transform into `position`, `rotation` and `stretch`. It is false for one that is not finite. */
function split(matrix: Matrix4): boolean {
  matrix.decompose(position, rotation, scale);
  if (!Number.isFinite(position.lengthSq() + scale.lengthSq())) return false;
  // A scale of 0 leaves no rotation to find. The stretch then holds all of it.
  if (!Number.isFinite(rotation.lengthSq())) rotation.identity();
  stretch.compose(position, rotation.normalize(), UNIT).invert().multiply(matrix);
  return true;
}

function isNear(a: Matrix4, b: Matrix4): boolean {
  for (let index = 0; index < 12; index++) {
    if (Math.abs(a.elements[index] - b.elements[index]) > 1e-6) return false;
  }
  return true;
}
