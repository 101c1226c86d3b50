import { Frame as at } from "./layout.js";
import { vec3, type Quat, type Vec3 } from "./vector.js";
import { f32, readId, readText, readVec3, u32, u8, type Pointer } from "./wasm.js";

/** In the order of CamrigStatus. */
const statuses = [
  "clear",
  "obstructed",
  "pushed-out",
  "near-plane-in",
  "reseated",
  "at-body",
  "unsafe",
  "bad-input",
] as const;

/** The gravest step that it took to keep the near plane clear. */
export type Status = (typeof statuses)[number];

/** The camera for one frame. Draw with all of `eye`, `rotation`, `fovDegrees` and `near`. */
export interface Frame {
  readonly eye: Vec3;
  /** The camera looks down its own −Z. */
  readonly rotation: Quat;
  /** The same rotation as two directions, for a look-at matrix. */
  readonly forward: Vec3;
  readonly up: Vec3;
  /** The vertical field of view. */
  fovDegrees: number;
  /** The distance to the near plane. It is less than the setup's only where that does not fit. */
  near: number;
  /** For depth of field: how far along the view the subject is. It is 0 from the subject's own eyes. */
  focusDistance: number;
  status: Status;
  /** Whether the near plane is known to cross no solid. */
  isSafe: boolean;
  /** Whether the view jumped: reset temporal anti-aliasing and motion blur. */
  isCut: boolean;
  /** The live camera's name. */
  camera: string;
  /** Whether that differs from the last frame's, as it does on the first. */
  isNewCamera: boolean;
  /** Whether a shot has any part in the view. Give the player their controls back when it turns false. */
  isDirected: boolean;
  /** Whether the eye is under the subject's `water`. */
  isUnderwater: boolean;
  /** The point on the subject that the camera turns about. */
  readonly pivot: Vec3;
  /** From 1 down to 0. Apply it to the subject and to all that it carries. */
  subjectOpacity: number;
  /** The level directions of the view. `Rig.moveDirection` also holds them through a cut. */
  readonly moveRight: Vec3;
  readonly moveForward: Vec3;
  /** The line under the crosshair, free of shake, from where it draws level with the subject. */
  readonly aimOrigin: Vec3;
  readonly aimDirection: Vec3;
  /** The player's chosen view. Collision never changes it. */
  yawDegrees: number;
  pitchDegrees: number;
  distance: number;
  /** The first `occluderCount` are the ids of colliders between the eye and the subject, which the game should fade. */
  readonly occluders: Float64Array;
  occluderCount: number;
  /** How many queries the frame made of the world. */
  queryCount: number;
  /** How many sweeps `Rig.probe` can give. */
  probeCount: number;
}

/** A sweep that the rig made, for debug drawing. */
export interface Probe {
  readonly from: Vec3;
  /** Where the sphere's centre stopped. */
  readonly to: Vec3;
  radius: number;
  isBlocked: boolean;
}

/** @internal */
export function newFrame(): Frame {
  return {
    eye: vec3(),
    rotation: { x: 0, y: 0, z: 0, w: 1 },
    forward: { x: 0, y: 0, z: -1 },
    up: { x: 0, y: 1, z: 0 },
    fovDegrees: 60,
    near: 0.1,
    focusDistance: 0,
    status: "unsafe",
    isSafe: false,
    isCut: true,
    camera: "",
    isNewCamera: false,
    isDirected: false,
    isUnderwater: false,
    pivot: vec3(),
    subjectOpacity: 1,
    moveRight: { x: 1, y: 0, z: 0 },
    moveForward: { x: 0, y: 0, z: -1 },
    aimOrigin: vec3(),
    aimDirection: { x: 0, y: 0, z: -1 },
    yawDegrees: 0,
    pitchDegrees: 0,
    distance: 0,
    occluders: new Float64Array(16),
    occluderCount: 0,
    queryCount: 0,
    probeCount: 0,
  };
}

/** @internal */
export function readFrame(from: Pointer, frame: Frame): void {
  readVec3(from + at.eye, frame.eye);
  readVec3(from + at.rotation, frame.rotation);
  frame.rotation.w = f32[((from + at.rotation) >>> 2) + 3];
  readVec3(from + at.forward, frame.forward);
  readVec3(from + at.up, frame.up);
  frame.fovDegrees = f32[(from + at.fov_degrees) >>> 2];
  frame.near = f32[(from + at.near_plane) >>> 2];
  frame.focusDistance = f32[(from + at.focus_distance) >>> 2];
  frame.status = statuses[u32[(from + at.status) >>> 2]];
  frame.isSafe = u8[from + at.is_safe] !== 0;
  frame.isCut = u8[from + at.is_cut] !== 0;
  const isNewCamera = u8[from + at.is_new_camera] !== 0;
  frame.isNewCamera = isNewCamera;
  if (isNewCamera || !frame.camera) frame.camera = readText(u32[(from + at.camera) >>> 2]);
  frame.isDirected = u8[from + at.is_directed] !== 0;
  frame.isUnderwater = u8[from + at.is_underwater] !== 0;
  readVec3(from + at.pivot, frame.pivot);
  frame.subjectOpacity = f32[(from + at.subject_opacity) >>> 2];
  readVec3(from + at.move_right, frame.moveRight);
  readVec3(from + at.move_forward, frame.moveForward);
  readVec3(from + at.aim_origin, frame.aimOrigin);
  readVec3(from + at.aim_direction, frame.aimDirection);
  frame.yawDegrees = f32[(from + at.yaw_degrees) >>> 2];
  frame.pitchDegrees = f32[(from + at.pitch_degrees) >>> 2];
  frame.distance = f32[(from + at.distance) >>> 2];
  frame.queryCount = u32[(from + at.query_count) >>> 2];
  frame.probeCount = u32[(from + at.probe_count) >>> 2];
  frame.occluderCount = u32[(from + at.occluder_count) >>> 2];
  for (let index = 0; index < frame.occluderCount; index++) {
    frame.occluders[index] = readId(from + at.occluders + 8 * index);
  }
}
