import assert from "node:assert/strict";
import { test } from "node:test";
import { init, ThreeRig } from "camrig/three";
import * as THREE from "three";

await init();

const material = new THREE.MeshBasicMaterial();

function box(size, position) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.position.set(...position);
  return mesh;
}

function game(...objects) {
  const player = new THREE.Group().add(box([0.6, 1.8, 0.6], [0, 0.9, 0]));
  const scene = new THREE.Scene().add(player, ...objects);
  const camera = new THREE.PerspectiveCamera(20, 1.5, 3);
  const view = new ThreeRig(camera, player, { collide: [scene] });
  const settle = () => {
    for (let frame = 0; frame < 300; frame++) view.update(1 / 60);
    return camera.getWorldPosition(new THREE.Vector3()).z;
  };
  return { player, scene, camera, view, settle };
}

const justShort = (eye, face) => assert.ok(eye < face - 0.1 && eye > face - 0.3, `${eye} is not just short of ${face}`);
const near = (a, b) => assert.ok(Math.abs(a - b) < 0.01, `${a} is not ${b}`);

test("it sets the lens, and passes through the target", () => {
  const { camera, settle } = game(box([40, 1, 40], [0, -0.5, 0]));
  near(settle(), 4);
  near(camera.fov, 60);
  near(camera.near, 0.1);
  near(camera.projectionMatrix.elements[5], Math.sqrt(3));
});

test("it follows meshes that move, scale, come and go", () => {
  const wall = box([20, 9, 1], [0, 0, 2.5]);
  const { scene, settle } = game(wall);
  justShort(settle(), 2);
  wall.position.z = 3.5;
  justShort(settle(), 3);
  wall.scale.z = -2;
  justShort(settle(), 2.5);
  wall.scale.setScalar(0);
  near(settle(), 4);
  wall.scale.setScalar(1);
  wall.geometry.translate(0, 0, -0.5);
  justShort(settle(), 2.5);
  scene.remove(wall);
  near(settle(), 4);
  scene.add(wall);
  justShort(settle(), 2.5);
  wall.userData.camrig = "ignore";
  near(settle(), 4);
});

test("scenery has its instances, and can be removed", () => {
  const walls = new THREE.InstancedMesh(new THREE.BoxGeometry(20, 9, 1), material, 2);
  walls.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 0, 30));
  walls.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 0, 2.5));
  walls.position.z = 1;
  const { view, settle } = game(new THREE.Group());
  view.addScenery(walls);
  justShort(settle(), 3);
  view.remove(walls);
  near(settle(), 4);
});

test("a camera with a parent gets the same pose", () => {
  const { player, camera, settle } = game(new THREE.Group());
  player.add(camera);
  player.position.z = 5;
  player.rotation.y = 1;
  near(settle(), 9);
  near(camera.getWorldDirection(new THREE.Vector3()).z, -1);
});

test("foliage fades alone, though it shares a material, and gets it back", () => {
  const bush = box([2, 3, 1], [0, 1.5, 2]);
  bush.userData.camrig = "foliage";
  const { view, settle } = game(bush);
  near(settle(), 4);
  assert.ok(bush.material.transparent && bush.material.opacity < 0.5);
  assert.ok(!material.transparent && material.opacity === 1);
  view.withoutFades(() => assert.equal(bush.material, material));
  assert.notEqual(bush.material, material);
  bush.position.x = 9;
  settle();
  assert.equal(bush.material, material);
});

test("the target fades when the eye is close, until the rig is disposed", () => {
  const { player, view, settle } = game(box([20, 9, 1], [0, 0, 0.85]));
  settle();
  assert.ok(view.frame.subjectOpacity < 0.5);
  assert.equal(player.children[0].material.opacity, view.frame.subjectOpacity);
  view.dispose();
  assert.equal(player.children[0].material, material);
  assert.throws(() => view.update(0), { code: "disposed" });
});
