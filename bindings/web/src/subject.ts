import { Input as at } from "./layout.js";
import type { Quat, Vec3 } from "./vector.js";
import { f32, u8, writeId, writeQuat, writeVec3, type Pointer } from "./wasm.js";

/** The character or vehicle that the camera follows, as it is drawn in this frame. */
export interface Subject {
  feet: Readonly<Vec3>;
  /** The default is −Z. */
  facing?: Readonly<Vec3>;
  /** The default is +Y. */
  up?: Readonly<Vec3>;
  /** A vehicle's roof, whose roll and pitch the `vehicle` preset takes a share of. */
  bodyUp?: Readonly<Vec3>;
  /** The normal of the ground under it. */
  groundNormal?: Readonly<Vec3>;
  airborne?: boolean;
  /** The point that the camera turns about, in place of the setup's `pivot_height`. */
  pivot?: Readonly<Vec3>;
  /** Its longest dimension, for a setup that has an `authored_span`. */
  span?: number;
  /** The point that a lock-on camera keeps on screen. */
  target?: Readonly<Vec3>;
  /** Any point on a level surface that the near plane must not straddle. Give it only at or in the water. */
  water?: Readonly<Vec3>;
  /** The lift, deck or vehicle that carries it. The id is any whole number from 1. */
  platform?: { id: number; position: Readonly<Vec3>; rotation: Readonly<Quat> };
}

/** @internal */
export function writeSubject(input: Pointer, subject: Readonly<Subject>): void {
  const { feet, facing, up, bodyUp, groundNormal, pivot, target, water, platform } = subject;
  writeVec3(input + at.feet, feet);
  if (facing) writeVec3(input + at.facing, facing);
  if (up) writeVec3(input + at.up, up);
  if (groundNormal) writeVec3(input + at.ground_normal, groundNormal);
  if (bodyUp) writeVec3(input + at.body_up, bodyUp);
  if (water) writeVec3(input + at.water, water);
  if (pivot) writeVec3(input + at.pivot, pivot);
  if (target) writeVec3(input + at.target, target);
  u8[input + at.airborne] = subject.airborne ? 1 : 0;
  u8[input + at.has_pivot] = pivot ? 1 : 0;
  u8[input + at.has_target] = target ? 1 : 0;
  u8[input + at.has_water] = water ? 1 : 0;
  f32[(input + at.span) >>> 2] = subject.span ?? 0;
  if (platform) {
    writeId(input + at.platform, platform.id);
    writeVec3(input + at.platform_position, platform.position);
    writeQuat(input + at.platform_rotation, platform.rotation);
  }
}
