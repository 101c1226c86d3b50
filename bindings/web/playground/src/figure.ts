import {
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
  type BufferGeometry,
  type Object3D,
} from "three";

const [COAT, TROUSERS, SKIN, LEATHER, STRAW, DARK] = ["#e4572e", "#2f4468", "#e8b48c", "#7a5230", "#f0cf7a", "#2a2320"];

function part(parent: Object3D, geometry: BufferGeometry, color: string, [x, y, z]: readonly number[]): Mesh {
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}

function capsule(radius: number, length: number): BufferGeometry {
  return new CapsuleGeometry(radius, length, 4, 12);
}

/** The player's body: 1.75 m tall, facing +Z. */
export class Figure {
  readonly root = new Group();
  readonly #legs: Group[] = [];
  readonly #arms: Group[] = [];
  #phase = 0;
  #swing = 0;

  constructor() {
    const root = this.root;
    part(root, capsule(0.19, 0.3), COAT, [0, 1.1, 0]).scale.z = 0.75;
    part(root, capsule(0.14, 0.14), LEATHER, [0, 1.14, -0.17]).scale.z = 0.65;
    part(root, capsule(0.06, 0.24), "#3d8b84", [0, 1.37, -0.19]).rotation.z = Math.PI / 2;
    part(root, new SphereGeometry(0.135, 16, 12), SKIN, [0, 1.56, 0]);
    part(root, new SphereGeometry(0.138, 16, 12), LEATHER, [0, 1.575, -0.025]);
    part(root, new CylinderGeometry(0.22, 0.23, 0.02, 20), STRAW, [0, 1.65, 0]);
    part(root, new CylinderGeometry(0.1, 0.125, 0.1, 20), STRAW, [0, 1.7, 0]);
    for (const side of [-1, 1]) {
      part(root, new SphereGeometry(0.016, 8, 6), DARK, [0.05 * side, 1.57, 0.122]);
      const [leg, arm] = [new Group(), new Group()];
      leg.position.set(0.09 * side, 0.84, 0);
      part(leg, capsule(0.08, 0.62), TROUSERS, [0, -0.38, 0]);
      part(leg, capsule(0.065, 0.12), DARK, [0, -0.775, 0.04]).rotation.x = Math.PI / 2;
      arm.position.set(0.23 * side, 1.32, 0);
      arm.rotation.z = 0.1 * side;
      part(arm, capsule(0.055, 0.4), COAT, [0, -0.22, 0]);
      part(arm, new SphereGeometry(0.055, 10, 8), SKIN, [0, -0.5, 0]);
      root.add(leg, arm);
      this.#legs.push(leg);
      this.#arms.push(arm);
    }
  }

  /** Swings the limbs by the distance walked in this frame. */
  animate(dt: number, distance: number, isOnGround: boolean): void {
    if (dt === 0) return;
    this.#phase += (isOnGround ? 3.2 : 0.5) * distance;
    this.#swing = MathUtils.damp(this.#swing, Math.min(0.9, (0.22 * distance) / dt), 12, dt);
    const angle = this.#swing * Math.sin(this.#phase);
    this.#legs.forEach((leg, index) => (leg.rotation.x = index === 0 ? angle : -angle));
    this.#arms.forEach((arm, index) => (arm.rotation.x = index === 0 ? -angle : angle));
  }
}
