import type { Vec3, World } from "camrig";
import { MathUtils, Vector3 } from "three";
import { Figure } from "./figure";

const [WALK_SPEED, RUN_SPEED, JUMP_SPEED, GRAVITY] = [3, 6, 5.5, 18];
/** The body is two spheres, which float above any step that it can climb. */
const RADIUS = 0.28;
const HEIGHTS = [0.68, 1.45];
const FOOT_RADIUS = 0.15;
const STEP = 0.35;
const SKIN = 0.01;
const UP = new Vector3(0, 1, 0);

/** A character that walks by sweeping spheres through the camera's own world. */
export class Player {
  readonly figure = new Figure();
  readonly feet = this.figure.root.position;
  isOnGround = true;
  readonly #velocity = new Vector3();
  readonly #from = new Vector3();
  readonly #to = new Vector3();
  #rise = 0;

  constructor(private readonly world: () => World) {}

  place(feet: Vector3, heading: number): void {
    this.feet.copy(feet);
    this.figure.root.rotation.y = heading;
    this.#velocity.set(0, 0, 0);
    this.#rise = 0;
    this.isOnGround = true;
  }

  jump(): void {
    if (this.isOnGround) this.#rise = JUMP_SPEED;
  }

  walk(dt: number, way: Readonly<Vec3>, isRunning: boolean): void {
    const wish = new Vector3().copy(way).multiplyScalar(isRunning ? RUN_SPEED : WALK_SPEED);
    this.#velocity.lerp(wish, 1 - Math.exp(-12 * dt));
    const before = this.feet.clone();
    this.#slide(this.#velocity.clone().multiplyScalar(dt));
    this.#fall(dt);
    if (wish.lengthSq() > 0) {
      const { rotation } = this.figure.root;
      const turn = MathUtils.euclideanModulo(Math.atan2(wish.x, wish.z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
      rotation.y += turn * (1 - Math.exp(-14 * dt));
    }
    this.figure.animate(dt, before.sub(this.feet).setY(0).length(), this.isOnGround);
  }

  /** How far a sphere at this height can go along `step`, and the normal of what stops it. */
  #cast(height: number, radius: number, step: Vector3): { distance: number; normal: Vector3 } | undefined {
    this.#from.copy(this.feet).addScaledVector(UP, height);
    this.#to.copy(this.#from).add(step);
    let hit = this.world().sweep(this.#from, this.#to, radius);
    // A step up or a door can leave the sphere overlapping. A thinner one gets it out, and still stops at walls.
    if (hit?.atStart) hit = this.world().sweep(this.#from, this.#to, radius / 3);
    return hit && !hit.atStart ? { distance: hit.distance, normal: new Vector3().copy(hit.normal) } : undefined;
  }

  #slide(step: Vector3): void {
    for (let bounce = 0; bounce < 3 && step.lengthSq() > 1e-10; bounce++) {
      const hits = HEIGHTS.flatMap((height) => this.#cast(height, RADIUS, step) ?? []);
      const [first] = hits.sort((a, b) => a.distance - b.distance);
      const free = step.clone().clampLength(0, first ? Math.max(0, first.distance - SKIN) : Infinity);
      this.feet.add(free);
      if (!first) return;
      const away = first.normal.setY(0).normalize();
      step.sub(free).addScaledVector(away, -1.01 * step.dot(away));
    }
  }

  #fall(dt: number): void {
    this.#rise -= GRAVITY * dt;
    const lift = this.#rise * dt;
    if (lift > 0) {
      const ceiling = this.#cast(HEIGHTS[1], RADIUS, new Vector3(0, lift, 0));
      this.feet.y += ceiling ? Math.max(0, ceiling.distance - SKIN) : lift;
      if (ceiling) this.#rise = 0;
      this.isOnGround = false;
      return;
    }
    const reach = Math.max(-lift, this.isOnGround ? STEP : 0);
    const ground = this.#cast(STEP + FOOT_RADIUS, FOOT_RADIUS, new Vector3(0, -STEP - reach, 0));
    this.feet.y += ground ? STEP - ground.distance : lift;
    this.isOnGround = ground !== undefined;
    if (ground) this.#rise = 0;
  }
}
