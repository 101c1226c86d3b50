import type { Rig } from "camrig";
import {
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  Plane,
  SphereGeometry,
  Vector3,
} from "three";

const overlay = (color: string): MeshBasicMaterial =>
  new MeshBasicMaterial({ color, depthTest: false, transparent: true });
const [FREE, BLOCKED, EYE] = ["#19f0b4", "#ff4d5e", "#161b26"].map(overlay);
const LINE = new CylinderGeometry(0.022, 0.022, 1, 5).translate(0, 0.5, 0).rotateX(Math.PI / 2);
const BALL = new SphereGeometry(1, 12, 8);

/** The rig's sweeps, seen from above with the ceiling cut away. From the eye itself they would all be points. */
export class Probes {
  readonly drawing = new Group();
  readonly camera = new OrthographicCamera(-5, 5, 5, -5, 0, 120);
  readonly cut = new Plane(new Vector3(0, -1, 0), 0);
  readonly #eye = new Mesh(new ConeGeometry(0.22, 0.5, 4).translate(0, -0.2, 0).rotateX(-Math.PI / 2), EYE);
  readonly #sweeps: { line: Mesh; end: Mesh }[] = [];

  constructor() {
    this.#eye.renderOrder = 1;
    this.drawing.add(this.#eye);
  }

  update(rig: Rig, feet: Vector3): void {
    const { eye, forward, pivot, distance, probeCount } = rig.frame;
    this.#eye.position.copy(eye);
    this.#eye.lookAt(eye.x + forward.x, eye.y + forward.y, eye.z + forward.z);
    while (this.#sweeps.length < probeCount) {
      const sweep = { line: new Mesh(LINE), end: new Mesh(BALL) };
      this.drawing.add(sweep.line, sweep.end);
      this.#sweeps.push(sweep);
    }
    this.#sweeps.forEach(({ line, end }, index) => {
      line.visible = end.visible = index < probeCount;
      if (!line.visible) return;
      const probe = rig.probe(index);
      line.material = end.material = probe.isBlocked ? BLOCKED : FREE;
      end.position.copy(probe.to);
      end.scale.setScalar(Math.max(0.05, probe.radius / 2));
      line.position.copy(probe.from);
      line.lookAt(end.position);
      line.scale.z = Math.max(1e-3, line.position.distanceTo(end.position));
    });

    this.cut.constant = feet.y + 2.1;
    this.camera.zoom = 5 / Math.max(4, distance + 0.5);
    this.camera.position.set(pivot.x + 7, pivot.y + 40, pivot.z + 16);
    this.camera.lookAt(pivot.x, pivot.y, pivot.z);
    this.camera.updateProjectionMatrix();
  }
}
