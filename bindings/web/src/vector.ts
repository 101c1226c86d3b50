/** A point or a direction. Lengths are metres, and space is right-handed with +Y up. Any engine's vector will do. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a quaternion. */
export interface Quat extends Vec3 {
  w: number;
}

export function vec3(): Vec3 {
  return { x: 0, y: 0, z: 0 };
}
