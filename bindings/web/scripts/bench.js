// Times camrig's three.js adapter beside camera-controls with collision, on the walk through the built-in house.
// Run `npm run build && node scripts/house.js` first.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import CameraControls from "camera-controls";
import { init, ThreeRig } from "camrig/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** @typedef {{ feet: THREE.Vector3, yaw: number, pitch: number, distance: number }} Step */
/** @typedef {(camera: THREE.PerspectiveCamera, meshes: THREE.Mesh[]) => (step: Step) => void} Contender */

await init();
// camera-controls makes a DOMRect even when it has no element.
Object.assign(globalThis, { DOMRect: Object });
CameraControls.install({ THREE });

const DT = 1 / 60;
const ROUNDS = 7;
/** @type {import("../playground/src/house").HouseFile} */
const house = JSON.parse(readFileSync(new URL("../playground/public/house.json", import.meta.url), "utf8"));
const solids = house.box.filter(({ kind }) => kind !== "foliage");
const boxes = solids.map(({ center, size }) => new THREE.BoxGeometry(...size).translate(...center));
const levels = {
  "a mesh for each box": boxes.map((box) => new THREE.Mesh(box)),
  "one mesh": [new THREE.Mesh(mergeGeometries(boxes))],
};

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

const contenders = {
  "camrig, scenery": camrig("scenery"),
  "camrig, collide": camrig("collide"),
  "camera-controls": peer,
};
const runs = Object.entries(levels).flatMap(([level, meshes]) =>
  Object.entries(contenders).map(([name, make]) => {
    const advance = make(new THREE.PerspectiveCamera(60, 16 / 9, 0.1), meshes);
    return { level, name, advance, least: Infinity };
  }),
);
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
console.table(runs.map(({ level, name, least }) => ({ level, name, "µs an update": Number(least.toFixed(1)) })));
const wasm = readFileSync(new URL("../dist/camrig.wasm", import.meta.url));
console.log(`camrig.wasm is ${Math.round(gzipSync(wasm, { level: 9 }).length / 1000)} kB gzipped`);
