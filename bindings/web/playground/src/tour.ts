import type { Rig } from "camrig";
import { MathUtils, Vector3 } from "three";
import type { Player } from "./player";

/** A scenario's tracks. */
export interface Walk {
  duration: number;
  subject: { t: number; position: [number, number, number]; facing?: number }[];
  orbit: { t: number; yaw: number; pitch: number; distance: number }[];
}

/** The keys on each side of a time, and how far it is between them. */
function about<Key extends { t: number }>(keys: readonly Key[], time: number): [Key, Key, number] {
  const index = Math.max(
    0,
    keys.findLastIndex((key) => key.t <= time),
  );
  const [before, after = before] = keys.slice(index, index + 2);
  return [before, after, after === before ? 0 : MathUtils.inverseLerp(before.t, after.t, time)];
}

/** Plays the walk through the house, with the turns that a player would give the camera. */
export class Tour {
  #time = 0;

  constructor(private readonly walk: Walk) {
    let facing = 0;
    for (const key of walk.subject) facing = key.facing ??= facing;
  }

  get start(): Vector3 {
    return new Vector3(...this.walk.subject[0].position);
  }

  rewind(rig: Rig): void {
    this.#time = 0;
    rig.teleport();
  }

  advance(dt: number, player: Player, rig: Rig, turnsCamera: boolean): void {
    this.#time += dt;
    if (this.#time > this.walk.duration) this.rewind(rig);
    const [from, to, share] = about(this.walk.subject, this.#time);
    const feet = new Vector3(...from.position).lerp(new Vector3(...to.position), share);
    player.figure.animate(dt, feet.distanceTo(player.feet), true);
    // A scenario faces −Z at 0, and the figure faces +Z.
    player.place(feet, MathUtils.degToRad(180 + MathUtils.lerp(from.facing ?? 0, to.facing ?? 0, share)));
    if (!turnsCamera) return;
    const [before, after, turned] = about(this.walk.orbit, this.#time);
    rig.setYaw(MathUtils.lerp(before.yaw, after.yaw, turned));
    rig.setPitch(MathUtils.lerp(before.pitch, after.pitch, turned));
  }
}
