// Times camrig's three.js adapter beside camera-controls with collision, on the walk through the built-in house.
// Run `npm run build && node scripts/house.js` first.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import CameraControls from "camera-controls";
import { init, ThreeRig } from "camrig/three";
import * as THREE from "three";
import { acceleratedRaycast, MeshBVH, SAH } from "three-mesh-bvh";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** @typedef {{ feet: THREE.Vector3, yaw: number, pitch: number, distance: number }} Step */
/** @typedef {(camera: THREE.PerspectiveCamera, meshes: THREE.Mesh[]) => (step: Step) => void} Contender */

await init();
// camera-controls makes a DOMRect even when it has no element.
Object.assign(globalThis, { DOMRect: Object });
CameraControls.install({ THREE });

const DT = 1 / 60;
const ROUNDS = 5;
/** @type {import("../playground/src/house").HouseFile} */
const house = JSON.parse(readFileSync(new URL("../playground/public/house.json", import.meta.url), "utf8"));
const solids = house.box.filter(({ kind }) => kind !== "foliage");
const boxes = solids.map(({ center, size }) => new THREE.BoxGeometry(...size).translate(...center));
const apart = () => boxes.map((box) => new THREE.Mesh(box));

/** The level as camera-controls is quickest with it: one mesh, with a tree for its rays. */
function accelerated() {
  const mesh = new THREE.Mesh(mergeGeometries(boxes));
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry, { strategy: SAH });
  mesh.raycast = function (raycaster, hits) {
    raycaster.firstHitOnly = true;
    acceleratedRaycast.call(this, raycaster, hits);
  };
  return [mesh];
}

const feet = new THREE.LinearInterpolant(
  new Float64Array(house.subject.map(({ t }) => t)),
  new Float64Array(house.subject.flatMap(({ position }) => position)),
  3,
);
const orbit = new THREE.LinearInterpolant(
  new Float64Array(house.orbit.map(({ t }) => t)),
  new Float64Array(house.orbit.flatMap((key) => [key.yaw, key.pitch, key.distance])),
  3,
);
/** @type {Step[]} */
const steps = Array.from({ length: house.duration / DT }, (_, frame) => {
  const [yaw, pitch, distance] = orbit.evaluate(frame * DT);
  return { feet: new THREE.Vector3().fromArray(feet.evaluate(frame * DT)), yaw, pitch, distance };
});

/**
 * @param {"scenery" | "collide"} option
 * @returns {Contender}
 */
const camrig = (option) => (camera, meshes) => {
  const player = new THREE.Object3D();
  const view = new ThreeRig(camera, player, { [option]: [new THREE.Group().add(...meshes)] });
  return ({ feet, yaw, pitch, distance }) => {
    player.position.copy(feet);
    view.rig.setYaw(yaw);
    view.rig.setPitch(pitch);
    view.rig.setDistance(distance);
    view.update(DT);
  };
};

/** @type {Contender} */
const peer = (camera, meshes) => {
  const controls = new CameraControls(camera);
  controls.colliderMeshes = meshes;
  return ({ feet, yaw, pitch, distance }) => {
    controls.moveTo(feet.x, feet.y + 1.5, feet.z, false);
    controls.rotateTo(THREE.MathUtils.degToRad(yaw), THREE.MathUtils.degToRad(90 - pitch), false);
    controls.dollyTo(distance, true);
    controls.update(DT);
  };
};

const camera = () => new THREE.PerspectiveCamera(60, 16 / 9, 0.1);
const runs = Object.entries({
  "camrig, as scenery": camrig("scenery")(camera(), apart()),
  "camrig, following every box": camrig("collide")(camera(), apart()),
  "camera-controls": peer(camera(), apart()),
  "camera-controls, with three-mesh-bvh": peer(camera(), accelerated()),
}).map(([name, advance]) => ({ name, advance, least: Infinity }));
// The least of several rounds, taken in turn, and in CPU time: so other work on the machine favours neither.
for (let round = 0; round < ROUNDS; round++) {
  for (const run of runs) {
    const before = process.cpuUsage();
    steps.forEach(run.advance);
    const { user, system } = process.cpuUsage(before);
    run.least = Math.min(run.least, (user + system) / steps.length);
  }
}

console.log(`${steps.length} frames, ${12 * boxes.length} triangles in ${boxes.length} boxes`);
console.table(runs.map(({ name, least }) => ({ name, "µs an update": Number(least.toFixed(1)) })));
const wasm = readFileSync(new URL("../dist/camrig.wasm", import.meta.url));
console.log(`camrig.wasm is ${Math.round(gzipSync(wasm, { level: 9 }).length / 1000)} kB gzipped`);
