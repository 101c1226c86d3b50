import { Mesh, Texture, type Object3D, type Vector3 } from "three";

/** A place to walk in. */
export interface Level {
  /** What never changes. Parts that are only drawn are marked for the camera to ignore. */
  scenery: Object3D;
  /** What moves, or can fade. */
  props: Object3D;
  /** What a lock-on camera keeps in view. */
  landmark: Vector3;
  /** Below this, the player has fallen off. */
  bottom: number;
  animate?(dt: number, feet: Vector3): void;
}

/** Frees what a level has on the GPU. */
export function release({ scenery }: Level): void {
  scenery.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat()) {
      Object.values(material).forEach((value) => value instanceof Texture && value.dispose());
      material.dispose();
    }
  });
}
