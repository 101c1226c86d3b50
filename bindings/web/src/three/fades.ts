import type { Material, Mesh, Object3D } from "three";
import type { Frame } from "../index.js";
import { isMesh } from "./meshes.js";
import type { Solids } from "./solids.js";

/** How much of an occluder still shows. */
const OCCLUDER_OPACITY = 0.25;
/** Opacity gained or lost in a second. */
const OCCLUDER_RATE = 5;

/** A mesh that has faded. Its materials may be shared, so it fades with copies, which are kept for the next time. */
class Fade {
  opacity = 1;
  /** What the frame asks of it. */
  goal = 1;
  isEased = true;
  isActive = false;
  readonly #originals: Material[];
  readonly #copies: Material[];
  readonly #own: Mesh["material"];
  readonly #faded: Mesh["material"];

  constructor(readonly mesh: Mesh) {
    this.#own = mesh.material;
    this.#originals = [mesh.material].flat();
    this.#copies = this.#originals.map(transparentCopy);
    this.#faded = Array.isArray(mesh.material) ? this.#copies : this.#copies[0];
  }

  /** False once the game has given the mesh another material. */
  get isCurrent(): boolean {
    return this.mesh.material === this.#own || this.mesh.material === this.#faded;
  }

  show(isFaded: boolean): void {
    if (!this.isCurrent) return;
    this.mesh.material = isFaded ? this.#faded : this.#own;
    for (let index = 0; index < this.#copies.length; index++) {
      const copy = this.#copies[index];
      const original = this.#originals[index];
      copy.opacity = original.opacity * this.opacity;
      copy.alphaTest = original.alphaTest * this.opacity;
    }
  }

  dispose(): void {
    this.show(false);
    this.#copies.forEach((copy) => copy.dispose());
  }
}

/** The copy inherits from the original, so it has the same shader hooks, and shows later changes of colour. */
function transparentCopy(original: Material): Material {
  const identity = new (original.constructor as new () => Material & { id: number })();
  return Object.create(original, {
    id: { value: identity.id },
    uuid: { value: identity.uuid },
    transparent: { value: true, writable: true },
    // Disposing of the copy must not tell the renderer that the original is gone.
    _listeners: { value: undefined, writable: true },
  });
}

/** Fades the subject, and the meshes that hide it. */
export class Fades {
  readonly #known = new Map<Mesh, Fade>();
  readonly #active: Fade[] = [];
  #subjectOpacity = 1;

  update(dt: number, frame: Readonly<Frame>, target: Object3D, solids: Solids): void {
    for (let index = 0; index < frame.occluderCount; index++) {
      const mesh = solids.meshOf(frame.occluders[index]);
      if (mesh) this.#ask(mesh, true).goal = OCCLUDER_OPACITY;
    }
    this.#subjectOpacity = frame.subjectOpacity;
    if (frame.subjectOpacity < 1) target.traverse(this.#fadeSubject);

    for (let index = this.#active.length - 1; index >= 0; index--) {
      const fade = this.#active[index];
      const most = fade.isEased && !frame.isCut ? OCCLUDER_RATE * dt : 1;
      fade.opacity = Math.min(Math.max(fade.goal, fade.opacity - most), fade.opacity + most);
      fade.isActive = fade.opacity < 1;
      fade.show(fade.isActive);
      fade.goal = 1;
      if (!fade.isActive) this.#active.splice(index, 1);
    }
  }

  show(isFaded: boolean): void {
    for (let index = 0; index < this.#active.length; index++) this.#active[index].show(isFaded);
  }

  /** Lets go of a mesh that has left the world. */
  forget(mesh: Mesh): void {
    const fade = this.#known.get(mesh);
    if (!fade) return;
    fade.dispose();
    this.#known.delete(mesh);
    if (fade.isActive) this.#active.splice(this.#active.indexOf(fade), 1);
  }

  dispose(): void {
    this.#known.forEach((fade) => this.forget(fade.mesh));
  }

  readonly #fadeSubject = (object: Object3D): void => {
    if (isMesh(object)) this.#ask(object, false).goal = this.#subjectOpacity;
  };

  #ask(mesh: Mesh, isEased: boolean): Fade {
    let fade = this.#known.get(mesh);
    if (!fade?.isCurrent) {
      this.forget(mesh);
      fade = new Fade(mesh);
      this.#known.set(mesh, fade);
    }
    if (!fade.isActive) this.#active.push(fade);
    fade.isActive = true;
    fade.isEased = isEased;
    return fade;
  }
}
