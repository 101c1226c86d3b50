import { CamrigError } from "./error.js";
import { newFrame, readFrame, type Frame, type Probe } from "./frame.js";
import * as layout from "./layout.js";
import { lendSetup } from "./setup/lend.js";
import { writeSubject, type Subject } from "./subject.js";
import { vec3, type Vec3 } from "./vector.js";
import * as wasm from "./wasm.js";
import { c, check, error, f32, filled, given, out, u32, u8, type Pointer } from "./wasm.js";
import type { World } from "./world.js";

/** A setup or a settings file: its text in TOML or JSON, or the same fields as an object. */
export type Setup = string | { readonly [field: string]: unknown };

/** Someone whom a camera frames beside the subject, as a sphere. */
export interface Actor {
  center: Readonly<Vec3>;
  radius: number;
  /** Fade it toward 0 to drop the actor smoothly. The default is 1. */
  weight?: number;
  /** What the setup calls it. */
  name?: string;
}

/** A jolt that dies away. The near plane stays clear through it. */
export interface Kick {
  kind: "shake" | "recoil" | "fov" | "distance";
  /** For a shake, 0.05 is a tap and 1 a crash. Otherwise degrees, or metres. */
  amount: number;
  /** The way on the screen that a recoil throws the view. The default is up. */
  direction?: { right: number; up: number };
  /** Where it comes from, and how far off it has faded to nothing. */
  source?: { position: Readonly<Vec3>; reach: number };
  /** Seconds until it strikes. */
  delay?: number;
}

/** In the order of CamrigKickKind. */
const kicks: readonly Kick["kind"][] = ["shake", "recoil", "fov", "distance"];

/** A camera. Call {@link update} once a frame, after the subject has moved. */
export class Rig {
  /** The last frame. Each update writes over it. */
  readonly frame: Readonly<Frame> = newFrame();
  readonly #direction = vec3();
  readonly #probe: Probe = { from: vec3(), to: vec3(), radius: 0, isBlocked: false };
  /** Names that have been copied in, so that a call on every frame allocates nothing. */
  readonly #names = new Map<string, { pointer: Pointer; bytes: number }>();
  #actors = { pointer: 0, bytes: 0 };
  #pointer: Pointer;

  constructor(setup: Setup = { preset: "orbit" }) {
    wasm.requireReady();
    lendSetup(setup, (text, length) => c.camrig_rig_new(text, length, 0, out, error));
    this.#pointer = u32[out >>> 2];
  }

  get #rig(): Pointer {
    if (this.#pointer === 0) throw new CamrigError("disposed", "this rig has been disposed");
    return this.#pointer;
  }

  /**
   * Advances by `dt` seconds. `aspect` is the viewport's width over its height. In a pause or slow motion, give the
   * real time too, so that the player can still look round.
   *
   * Input that makes no sense, such as a NaN, throws. The frame keeps its pose, and the next update carries on.
   */
  update(dt: number, subject: Readonly<Subject>, aspect: number, world: World, realDt: number = dt): Readonly<Frame> {
    const input = wasm.blank(given, layout.Input);
    f32[(input + layout.Input.dt) >>> 2] = dt;
    f32[(input + layout.Input.real_dt) >>> 2] = realDt;
    f32[(input + layout.Input.aspect) >>> 2] = aspect;
    writeSubject(input, subject);
    const result = c.camrig_rig_update(this.#rig, input, world.pointer, wasm.blank(filled.frame, layout.Frame), error);
    wasm.refresh();
    // Some refusals come with a frame, and every frame names its camera.
    if (u32[(filled.frame + layout.Frame.camera) >>> 2] !== 0) readFrame(filled.frame, this.frame);
    world.check(result);
    return this.frame;
  }

  /** Replaces the setup with no jump. If it is refused, the old one runs on. */
  setSetup(setup: Setup): void {
    lendSetup(setup, (text, length) => c.camrig_rig_set_setup(this.#rig, text, length, error));
  }

  /** The setup in use, with every default filled in. */
  setup(): Record<string, unknown> {
    const text = wasm.copyOut((json, capacity, length) => c.camrig_rig_setup(this.#rig, json, capacity, length, error));
    return JSON.parse(new TextDecoder().decode(text.subarray(0, -1)));
  }

  /** Sets or clears a flag that a camera's `when` names. */
  setFlag(name: string, isSet: boolean): void {
    check(c.camrig_rig_set_flag(this.#rig, this.#name(name), isSet ? 1 : 0, error));
  }

  /** Moves the zones of this name. */
  moveZone(name: string, center: Readonly<Vec3>, yawDegrees: number = 0): void {
    wasm.refresh();
    wasm.writeVec3(given, center);
    check(c.camrig_rig_move_zone(this.#rig, this.#name(name), given, yawDegrees, error));
  }

  /** Replaces the list of actors, which holds until the next call. */
  setActors(actors: readonly Readonly<Actor>[]): void {
    const rig = this.#rig;
    const at = layout.Actor;
    if (this.#actors.bytes < actors.length * at.sizeof) {
      release(this.#actors);
      this.#actors = wasm.copyIn(new Uint8Array(actors.length * at.sizeof));
    }
    for (let index = 0; index < actors.length; index++) {
      const actor = actors[index];
      const name = actor.name === undefined ? 0 : this.#name(actor.name);
      const to = wasm.blank(this.#actors.pointer + index * at.sizeof, at);
      wasm.writeVec3(to + at.center, actor.center);
      f32[(to + at.radius) >>> 2] = actor.radius;
      f32[(to + at.weight) >>> 2] = actor.weight ?? 1;
      u32[(to + at.name) >>> 2] = name;
    }
    check(c.camrig_rig_set_actors(rig, this.#actors.pointer, actors.length, error));
  }

  /** Names the subject and whatever else the camera passes through, by their solids' `owner`. */
  setOwners(owners: readonly number[]): void {
    wasm.lend(new BigUint64Array(owners.length), (list) => {
      owners.forEach((owner, index) => wasm.writeId(list + 8 * index, owner));
      check(c.camrig_rig_set_owners(this.#rig, list, owners.length, error));
    });
  }

  /** Turns by a mouse movement, to the right and down. Do not multiply it by the frame time. */
  look(right: number, down: number): void {
    check(c.camrig_rig_look(this.#rig, right, down, error));
  }

  /** Holds a stick through the next frame, from −1 to 1. Give it raw: the rig has the dead zone. */
  stick(right: number, up: number): void {
    check(c.camrig_rig_stick(this.#rig, right, up, error));
  }

  /** Holds keys through the next frame, each from −1 to 1. */
  keys(right: number, up: number, zoomIn: number): void {
    check(c.camrig_rig_keys(this.#rig, right, up, zoomIn, error));
  }

  /** Zooms in by steps of a mouse wheel, or out if they are negative. */
  wheel(steps: number): void {
    check(c.camrig_rig_wheel(this.#rig, steps, error));
  }

  /** Sets the player's yaw outright: 0 looks toward −Z, and 90 toward −X. */
  setYaw(degrees: number): void {
    check(c.camrig_rig_set_yaw(this.#rig, degrees, error));
  }

  /** Sets the player's pitch outright. Above 0 the eye looks down. */
  setPitch(degrees: number): void {
    check(c.camrig_rig_set_pitch(this.#rig, degrees, error));
  }

  /** Chooses a distance. The boom eases to it. */
  setDistance(metres: number): void {
    check(c.camrig_rig_set_distance(this.#rig, metres, error));
  }

  /** Moves smoothly to the other shoulder. */
  swapShoulder(): void {
    check(c.camrig_rig_swap_shoulder(this.#rig, error));
  }

  /** Says that the subject has jumped to another place. The next frame is a cut. */
  teleport(): void {
    check(c.camrig_rig_teleport(this.#rig, error));
  }

  /** Says that `offset` was added to every position, as with a floating origin. Nothing visible changes. */
  rebase(offset: Readonly<Vec3>): void {
    wasm.refresh();
    wasm.writeVec3(given, offset);
    check(c.camrig_rig_rebase(this.#rig, given, error));
  }

  /** Flies a `free` camera through the next frame, each from −1 to 1. */
  fly(right: number, up: number, forward: number): void {
    check(c.camrig_rig_fly(this.#rig, right, up, forward, error));
  }

  /** Plays the shots that the setup holds under this name. */
  play(name: string): void {
    check(c.camrig_rig_play(this.#rig, this.#name(name), error));
  }

  /** Ends every shot, with its blend out. */
  stopShots(): void {
    check(c.camrig_rig_stop_shots(this.#rig, error));
  }

  /**
   * The way to move the subject for a stick, up to 1 long. Call it on every frame: it follows the view that is shown,
   * and keeps its meaning through a cut until the player lets go. The next call reuses the result.
   */
  moveDirection(right: number, up: number): Readonly<Vec3> {
    check(c.camrig_rig_move_direction(this.#rig, right, up, given, error));
    wasm.readVec3(given, this.#direction);
    return this.#direction;
  }

  /** Blends to another subject, as on getting into a car. Give the new one from the next update on. */
  changeSubject(seconds: number): void {
    check(c.camrig_rig_change_subject(this.#rig, seconds, error));
  }

  /** Cuts a `chase` or `vehicle` camera to the view from ahead, or back from it. */
  lookBack(isOn: boolean): void {
    check(c.camrig_rig_look_back(this.#rig, isOn ? 1 : 0, error));
  }

  /** Adds a kick to those that are dying away. */
  kick({ kind, amount, direction, source, delay = 0 }: Kick): void {
    if (!kicks.includes(kind)) throw new CamrigError("value", `\`kind\` must be one of ${kicks.join(", ")}`);
    const at = layout.Kick;
    const kick = wasm.blank(given, at);
    u32[(kick + at.kind) >>> 2] = kicks.indexOf(kind);
    f32[(kick + at.amount) >>> 2] = amount;
    f32[(kick + at.right) >>> 2] = direction?.right ?? 0;
    f32[(kick + at.up) >>> 2] = direction?.up ?? 0;
    f32[(kick + at.reach) >>> 2] = source?.reach ?? 0;
    f32[(kick + at.delay) >>> 2] = delay;
    if (source) wasm.writeVec3(kick + at.source, source.position);
    check(c.camrig_rig_kick(this.#rig, kick, error));
  }

  /** One of the last frame's sweeps, by an index under its `probeCount`. The next call reuses the result. */
  probe(index: number): Readonly<Probe> {
    const at = layout.Probe;
    check(c.camrig_rig_probe(this.#rig, index, wasm.blank(filled.probe, at), error));
    wasm.readVec3(filled.probe + at.from, this.#probe.from);
    wasm.readVec3(filled.probe + at.to, this.#probe.to);
    this.#probe.radius = f32[(filled.probe + at.radius) >>> 2];
    this.#probe.isBlocked = u8[filled.probe + at.is_blocked] !== 0;
    return this.#probe;
  }

  /** Frees the rig. Any later call but this one throws. */
  dispose(): void {
    c.camrig_rig_free(this.#pointer);
    this.#pointer = 0;
    this.#names.forEach(release);
    this.#names.clear();
    release(this.#actors);
    this.#actors = { pointer: 0, bytes: 0 };
  }

  #name(name: string): Pointer {
    let copy = this.#names.get(name);
    if (!copy) {
      if (typeof name !== "string" || name.includes("\0")) throw new CamrigError("value", `${name} cannot be a name`);
      copy = wasm.copyIn(name);
      this.#names.set(name, copy);
    }
    return copy.pointer;
  }
}

function release({ pointer, bytes }: { pointer: Pointer; bytes: number }): void {
  if (pointer !== 0) c.camrig_release(pointer, bytes + 1);
}
