export { CustomWorld, type Answer, type Queries, type Query } from "./custom-world.js";
export { CamrigError, type ErrorCode } from "./error.js";
export type { Frame, Status, Probe } from "./frame.js";
export type { Hit } from "./hit.js";
export { init } from "./init.js";
export { Rig, type Actor, type Kick, type Setup } from "./rig.js";
export type { Subject } from "./subject.js";
export type { Quat, Vec3 } from "./vector.js";
export { Collider, MeshWorld, World, type Solid } from "./world.js";
