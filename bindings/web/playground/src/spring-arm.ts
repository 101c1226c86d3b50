import type { Frame, World } from "camrig";
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

/** The time constant of easing out, as in `camrig run --camera spring-arm`. */
const RECOVERY_TIME = 0.11;

/** A model of the usual spring arm: a sphere the size of the lens, in at once and eased out. */
export class SpringArm {
  readonly camera = new PerspectiveCamera(60, 1, 0.1, 600);
  length = Infinity;

  /** It has the same pivot, angles and wished distance as camrig. */
  update(dt: number, frame: Readonly<Frame>, world: World): void {
    const { camera } = this;
    const back = new Vector3().copy(frame.forward).negate();
    camera.quaternion.set(frame.rotation.x, frame.rotation.y, frame.rotation.z, frame.rotation.w);
    camera.fov = frame.fovDegrees;
    const halfHeight = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const radius = camera.near * Math.hypot(halfHeight * camera.aspect, halfHeight, 1) + 0.005;
    const wish = camera.position.copy(frame.pivot).addScaledVector(back, frame.distance);
    const room = world.sweep(frame.pivot, wish, radius)?.distance ?? frame.distance;
    const shortfall = frame.isCut ? 0 : Math.max(0, room - this.length);
    this.length = room - shortfall * Math.exp(-dt / RECOVERY_TIME);
    camera.position.copy(frame.pivot).addScaledVector(back, this.length);
    camera.updateProjectionMatrix();
  }
}
