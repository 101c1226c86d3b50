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
  /** The normal of the ground under it. */
  groundNormal?: Readonly<Vec3>;
  airborne?: boolean;
  /** The point that the camera turns about, in place of the setup's `pivot_height`. */
  pivot?: Readonly<Vec3>;
  /** Its longest dimension, for a setup that has an `authored_span`. */
  span?: number;
  /** The point that a lock-on camera keeps on screen. */
  target?: Readonly<Vec3>;
  /** The lift, deck or vehicle that carries it. The id is any whole number from 1. */
  platform?: { id: number; position: Readonly<Vec3>; rotation: Readonly<Quat> };
}

/** @internal */
export function writeSubject(input: Pointer, subject: Readonly<Subject>): void {
  const { feet, facing, up, groundNormal, pivot, target, platform } = subject;
  writeVec3(input + at.feet, feet);
  if (facing) writeVec3(input + at.facing, facing);
  if (up) writeVec3(input + at.up, up);
  if (groundNormal) writeVec3(input + at.ground_normal, groundNormal);
  if (pivot) writeVec3(input + at.pivot, pivot);
  if (target) writeVec3(input + at.target, target);
  u8[input + at.airborne] = subject.airborne ? 1 : 0;
  u8[input + at.has_pivot] = pivot ? 1 : 0;
  u8[input + at.has_target] = target ? 1 : 0;
  f32[(input + at.span) >>> 2] = subject.span ?? 0;
  if (platform) {
    writeId(input + at.platform, platform.id);
    writeVec3(input + at.platform_position, platform.position);
    writeQuat(input + at.platform_rotation, platform.rotation);
  }
}
