import { Hit as at } from "./layout.js";
import { vec3, type Vec3 } from "./vector.js";
import { f32, readId, readVec3, u8, writeId, writeVec3, type Pointer } from "./wasm.js";

/** The solid that a query found. */
export interface Hit {
  /** The collider's id. */
  collider: number;
  /** For a sweep, how far the centre moved. For `nearest`, how far the surface is: negative inside a volume. */
  distance: number;
  /** On the solid's surface. */
  readonly point: Vec3;
  /** Of unit length, away from the solid. */
  readonly normal: Vec3;
  /** The sphere overlapped the solid before it moved. There is then no distance, point or normal. */
  atStart: boolean;
  isMoving: boolean;
}

export function newHit(): Hit {
  return { collider: 0, distance: 0, point: vec3(), normal: vec3(), atStart: false, isMoving: false };
}

export function readHit(from: Pointer, hit: Hit): Hit {
  hit.collider = readId(from + at.collider);
  hit.distance = f32[(from + at.distance) >>> 2];
  readVec3(from + at.point, hit.point);
  readVec3(from + at.normal, hit.normal);
  hit.atStart = u8[from + at.at_start] !== 0;
  hit.isMoving = u8[from + at.is_moving] !== 0;
  return hit;
}

export function writeHit(to: Pointer, hit: Hit): void {
  writeId(to + at.collider, hit.collider);
  f32[(to + at.distance) >>> 2] = hit.distance;
  writeVec3(to + at.point, hit.point);
  writeVec3(to + at.normal, hit.normal);
  u8[to + at.at_start] = hit.atStart ? 1 : 0;
  u8[to + at.is_moving] = hit.isMoving ? 1 : 0;
}
