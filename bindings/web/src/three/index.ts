import { Matrix4, Quaternion, Vector3, type Object3D, type PerspectiveCamera } from "three";
import { MeshWorld, Rig, type Frame, type Setup, type Subject } from "../index.js";
import { Controls } from "./controls.js";
import { Fades } from "./fades.js";
import { Solids } from "./solids.js";

export { init } from "../index.js";

export interface ThreeRigOptions {
  /** The default is the `orbit` preset. */
  setup?: Setup;
  /** Objects to collide with. Their meshes may move, scale, come and go, and each can fade. */
  collide?: readonly Object3D[];
  /** Objects to collide with that never change. They are read once and cost nothing on a frame. Only foliage fades. */
  scenery?: readonly Object3D[];
  /** Where a drag looks round, and the wheel or a pinch zooms. With it, a gamepad's right stick looks round too. */
  element?: HTMLElement;
  /** Whether a click on the element captures the mouse. The default is false. */
  pointerLock?: boolean;
  /** Whether to fade the target, and what hides it. The default is true. */
  fade?: boolean;
}

const UNIT = new Vector3(1, 1, 1);

/**
 * Drives a three.js camera. The target's origin is its feet, and it faces its own +Z, as a glTF model does.
 *
 * An object's `userData.camrig` may be `"ignore"` or `"foliage"`, which holds for its children too.
 */
export class ThreeRig {
  /** For flags, actors, kicks and setups. */
  readonly rig: Rig;
  /** What the camera collides with. Add shapes to it that are not drawn. */
  readonly world: MeshWorld;
  /** Set `airborne`, `target` and the like here. Each update fills in the target's pose. */
  readonly subject: Subject;
  /** Whether the element and the gamepad move the camera. */
  isInputEnabled = true;

  readonly #feet = new Vector3();
  readonly #facing = new Vector3();
  readonly #roof = new Vector3();
  readonly #solids: Solids;
  readonly #fades?: Fades;
  readonly #controls?: Controls;
  readonly #pose = new Matrix4();
  readonly #fromParent = new Matrix4();
  readonly #eye = new Vector3();
  readonly #rotation = new Quaternion();

  constructor(
    readonly camera: PerspectiveCamera,
    public target: Object3D,
    options: ThreeRigOptions = {},
  ) {
    this.rig = new Rig(options.setup);
    this.world = new MeshWorld();
    this.subject = { feet: this.#feet, facing: this.#facing };
    this.#solids = new Solids(this.world, (mesh) => this.#fades?.forget(mesh));
    if (options.fade ?? true) this.#fades = new Fades();
    options.collide?.forEach((object) => this.add(object));
    options.scenery?.forEach((object) => this.addScenery(object));
    if (options.element) {
      this.#controls = new Controls(this.rig, options.element, options.pointerLock ?? false, () => this.isInputEnabled);
    }
  }

  /** The last frame. */
  get frame(): Readonly<Frame> {
    return this.rig.frame;
  }

  /** As the `collide` option. */
  add(object: Object3D): void {
    this.#solids.follow(object);
  }

  /** As the `scenery` option. */
  addScenery(object: Object3D): void {
    this.#solids.bake(object, this.target);
  }

  /** Stops colliding with an object that was given in either way. */
  remove(object: Object3D): void {
    this.#solids.remove(object);
  }

  /** Call it once a frame, after everything has moved and before drawing. Times are seconds. */
  update(dt: number, realDt: number = dt): Readonly<Frame> {
    this.#controls?.poll();
    this.#solids.sync(this.target);
    this.target.updateWorldMatrix(true, false);
    this.#feet.setFromMatrixPosition(this.target.matrixWorld);
    this.#facing.setFromMatrixColumn(this.target.matrixWorld, 2);
    this.subject.up = this.target.up;
    this.subject.bodyUp = this.#roof.setFromMatrixColumn(this.target.matrixWorld, 1);
    const frame = this.rig.update(dt, this.subject, this.camera.aspect, this.world, realDt);
    this.#place(frame);
    this.#fades?.update(realDt, frame, this.target, this.#solids);
    return frame;
  }

  /** Calls `draw` with nothing faded, for another view of the same scene. */
  withoutFades(draw: () => void): void {
    this.#fades?.show(false);
    try {
      draw();
    } finally {
      this.#fades?.show(true);
    }
  }

  /** Frees the rig and its world, stops listening, and gives every mesh its own material back. */
  dispose(): void {
    this.#controls?.dispose();
    this.#fades?.dispose();
    this.rig.dispose();
    this.world.dispose();
  }

  #place({ eye, rotation, fovDegrees, near }: Readonly<Frame>): void {
    const camera = this.camera;
    camera.position.copy(eye);
    camera.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    if (camera.parent) {
      camera.parent.updateWorldMatrix(true, false);
      this.#pose.compose(this.#eye.copy(eye), this.#rotation.copy(camera.quaternion), UNIT);
      this.#pose.premultiply(this.#fromParent.copy(camera.parent.matrixWorld).invert());
      this.#pose.decompose(camera.position, camera.quaternion, camera.scale);
    }
    if (camera.fov !== fovDegrees || camera.near !== near) {
      camera.fov = fovDegrees;
      camera.near = near;
      camera.updateProjectionMatrix();
    }
  }
}
