// What is drawn round the house.
import {
  Color,
  ConeGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  type BufferGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Block } from "./shading";

MathUtils.seededRandom(7);
const between = (low: number, high: number): number => MathUtils.lerp(low, high, MathUtils.seededRandom());

/** A clump of leaves that fills a box. */
export function foliage({ center, size, color }: Block): Mesh {
  const radius = 0.62 * Math.min(size.x, size.y, size.z);
  const spread = (length: number) => between(-1, 1) * Math.max(0, length / 2 - 0.7 * radius);
  const count = Math.ceil((1.2 * size.x * size.z) / radius ** 2);
  const ball = () =>
    new IcosahedronGeometry(radius * between(0.75, 1.1), 1)
      .rotateY(between(0, 3))
      .translate(spread(size.x), spread(size.y), spread(size.z));
  const mesh = new Mesh(
    mergeGeometries(Array.from({ length: count }, ball)),
    new MeshLambertMaterial({ color, flatShading: true }),
  );
  mesh.position.copy(center);
  mesh.castShadow = true;
  mesh.userData.camrig = "foliage";
  return mesh;
}

/** The fields beyond the yard, which can be walked on, with woods and hills to look at. */
export function countryside(): Group {
  const fields = new Mesh(
    new PlaneGeometry(600, 600, 12, 12).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: "#6f9853" }),
  );
  fields.position.y = -0.06;
  const hills = scatter(new IcosahedronGeometry(1, 2), 26, ["#5f8f55", "#7aa35e"], (hill) => {
    ring(hill, 120, 190).scale.set(between(35, 60), between(9, 24), between(35, 60));
  });
  const firs = scatter(new ConeGeometry(0.3, 1, 7).translate(0, 0.5, 0), 150, ["#2f6444", "#4f8a4c"], (fir) => {
    ring(fir, 36, 85).scale.setScalar(between(4, 9));
  });
  const clouds = scatter(new IcosahedronGeometry(1, 1), 22, ["#ffffff", "#ffffff"], (cloud) => {
    ring(cloud, 110, 210).position.y = between(38, 70);
    cloud.scale.set(between(12, 26), between(2.5, 4.5), between(8, 14));
  });
  clouds.material.emissive.set("#8e9bb0");
  const flowers = scatter(new IcosahedronGeometry(0.045, 0), 260, ["#ffd95a", "#ff8fb1"], (flower) => {
    flower.position.set(Math.sign(between(-1, 1)) * between(1.05, 1.7), between(0.03, 0.1), between(7.5, 17.5));
  });
  const backdrop = new Group().add(hills, clouds, flowers);
  backdrop.userData.camrig = "ignore";
  return new Group().add(fields, firs, backdrop);
}

function ring(object: Object3D, near: number, far: number): Object3D {
  object.position.setFromCylindricalCoords(between(near, far), between(0, 2 * Math.PI), 0);
  return object;
}

function scatter(
  geometry: BufferGeometry,
  count: number,
  [from, to]: [string, string],
  place: (object: Object3D) => void,
): InstancedMesh<BufferGeometry, MeshLambertMaterial> {
  const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ flatShading: true }), count);
  for (let index = 0; index < count; index++) {
    const object = new Object3D();
    place(object);
    object.updateMatrix();
    mesh.setMatrixAt(index, object.matrix);
    mesh.setColorAt(index, new Color(from).lerp(new Color(to), between(0, 1)));
  }
  return mesh;
}
