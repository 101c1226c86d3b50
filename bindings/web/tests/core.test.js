import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import { CustomWorld, init, MeshWorld, Rig } from "camrig";
import { c } from "../dist/wasm.js";

assert.throws(() => new Rig(), { code: "not-ready" });
await init();

const at = (x, y, z) => ({ x, y, z });
const standing = { feet: at(0, 0, 0) };
const step = (rig, world, subject = standing) => rig.update(1 / 60, subject, 1.5, world);
const wall = { shape: "box", size: at(20, 5, 1), position: at(0, 2.5, 2.5) };

test("a wall holds the eye until it moves or goes", () => {
  const world = new MeshWorld();
  const collider = world.add(wall);
  const eyeNow = () => step(new Rig(), world).eye.z;
  assert.ok(eyeNow() > 1.7 && eyeNow() < 2);
  collider.move(at(0, 2.5, 3.5), { x: 0, y: 0, z: 0, w: 1 });
  assert.ok(eyeNow() > 2.7 && eyeNow() < 3);
  assert.equal(world.sweep(at(0, 1, 0), at(0, 1, 9), 0.5).distance, 2.5);
  collider.remove();
  assert.equal(eyeNow(), 4);
  assert.throws(() => collider.remove(), { code: "value" });
});

test("a setup is text or an object", () => {
  const text = "\ufeffDistance = 7\r\n";
  for (const setup of [text, '{"distance": 7}', { distance: 7 }]) {
    assert.equal(step(new Rig(setup), new MeshWorld()).eye.z, 7);
  }
  assert.equal(new Rig(new Rig({ distance: 7 }).setup()).setup().cameras[0].distance, 7);
});

test("a bad setup names its line, and the old one runs on", () => {
  const rig = new Rig({ distance: 7 });
  assert.throws(() => rig.setSetup("\ndistanse = 3"), { code: "text", message: /line 2.*did you mean `distance`/ });
  for (const setup of ["", "[", null, undefined, 5, { distance: NaN }, { lens: { near: -1 } }]) {
    assert.throws(() => rig.setSetup(setup), { code: "text" });
  }
  assert.equal(step(rig, new MeshWorld()).eye.z, 7);
});

test("a refusal has the line of its field, in either syntax", () => {
  const cameras =
    '[[cameras]]\nname = "a"\nconfine = [\n  { center = [0, 0, 0], radius = 9 },\n]\n\n[[cameras]]\nname = "b"\n';
  for (const [text, message] of [
    [`${cameras}\n# Too near.\nLens.near = -1\n`, /^line 11: cameras\[1\]\.lens\.near: must be from/],
    [cameras.replace("radius", "radios"), /^line 3: cameras\[0\]\.confine\[0\]\.radios: unknown field/],
    ["distance = 3\rshoulder = nan", /^line 2: shoulder: NaN is not a finite number/],
    ["\ndistance =\u00a03", /^line 2: holds a no-break/],
    ['{"distance": 3,\n}', /^line 2: /],
    ["distance = 3\ndistance = 4", /^line 2: /],
    [
      '{"cameras": [\n{"name": "a\\":"},\n{"name": "b",\n"blend": "slow"}]}',
      /^line 4: cameras\[1\]\.blend: expected a number/,
    ],
    ['{"distance": 3,\n"distance": 4}', /^line 2: `distance` is given twice/],
  ]) {
    assert.throws(() => new Rig(text), { code: "text", message });
  }
  const cycle = {};
  cycle.lens = cycle;
  assert.throws(() => new Rig(cycle), { code: "text", message: /nested deeper/ });
  assert.throws(() => new Rig({ authored_span: NaN }), { code: "text", message: /authored_span: NaN/ });
});

test("the kept samples of settings and of a setup open whole", () => {
  const sample = (name) =>
    readFileSync(new URL(`../../../crates/camrig/tests/samples/${name}`, import.meta.url), "utf8");
  const [camera] = new Rig(sample("settings-v1.toml")).setup().cameras;
  assert.deepEqual([camera.preset, camera.distance, camera.lens.fov_degrees], ["lock-on", 3.2, 48]);
  const setup = new Rig(sample("setup-v1.toml")).setup();
  assert.ok(setup.cameras.length > 1);
  assert.deepEqual(new Rig(JSON.stringify(setup)).setup(), setup);
});

test("the WebAssembly is under 250 kB gzipped", () => {
  const { length } = gzipSync(readFileSync(new URL("../dist/camrig.wasm", import.meta.url)));
  assert.ok(length < 250_000, `${length} bytes`);
});

test("flags and zones choose the camera", () => {
  const lift = { name: "lift", priority: 1, zones: [{ name: "car", center: [9, 0, 0], radius: 2 }] };
  const rig = new Rig({ cameras: [{ name: "walk" }, { name: "à l'affût", priority: 2, when: "aiming" }, lift] });
  const world = new MeshWorld();
  assert.equal(step(rig, world).camera, "walk");
  assert.equal(step(rig, world).isNewCamera, false);
  rig.moveZone("car", at(0, 0, 0));
  assert.equal(step(rig, world).camera, "lift");
  rig.setFlag("aiming", true);
  assert.equal(step(rig, world).camera, "à l'affût");
  assert.equal(rig.frame.isNewCamera, true);
});

test("a stored shot plays by name, and finds its actor", () => {
  const [rig, world] = [
    new Rig({ shots: { look: [{ eye: [0, 2, 0], look_at: "smith", blend_in: 0 }] } }),
    new MeshWorld(),
  ];
  rig.setActors([
    { center: at(0, 0, 9), radius: 1 },
    { center: at(9, 2, 0), radius: 1, name: "smith" },
  ]);
  rig.play("look");
  const { isDirected, forward, focusDistance } = step(rig, world);
  assert.ok(isDirected && forward.x > 0.99 && Math.abs(focusDistance - 9) < 0.1);
});

test("a stick moves along the view, water has sides, and a change of subject blends", () => {
  const [rig, world] = [new Rig({ yaw_degrees: 90 }), new MeshWorld()];
  assert.equal(step(rig, world).isUnderwater, false);
  assert.ok(rig.moveDirection(0, 1).x < -0.99);
  assert.equal(step(rig, world, { ...standing, water: at(0, 20, 0) }).isUnderwater, true);
  rig.changeSubject(1);
  assert.ok(step(rig, world, { feet: at(0, 0, 3) }).eye.z < 0.5);
});

test("bad numbers throw, and the next frame carries on", () => {
  const [rig, world] = [new Rig(), new MeshWorld()];
  step(rig, world);
  for (const call of [
    () => rig.look(NaN, 0),
    () => rig.wheel(undefined),
    () => rig.kick({ kind: "wobble", amount: 1 }),
    () => rig.setOwners([-1]),
    () =>
      rig.setActors([
        { center: at(0, 0, 0), radius: 1 },
        { center: at(NaN, 0, 0), radius: 1 },
      ]),
    () => step(rig, world, { feet: at(NaN, 0, 0) }),
    () => step(rig, world, { feet: [0, 0, 0] }),
    () => world.add({ shape: "mesh", vertices: [0, 0, 0], indices: [0, 1, 2] }),
    () => world.add({ shape: "cone" }),
  ]) {
    assert.throws(call, { name: "CamrigError", code: "value" });
  }
  assert.deepEqual(step(rig, world).eye, at(0, 1.5, 4));
});

test("what is disposed throws, even once its memory is another's", () => {
  const [rig, world] = [new Rig(), new MeshWorld()];
  const collider = world.add(wall);
  rig.dispose();
  rig.dispose();
  const other = new Rig();
  for (const call of [() => step(rig, world), () => rig.look(1, 1), () => rig.setFlag("a", true), () => rig.setup()]) {
    assert.throws(call, { code: "disposed" });
  }
  world.dispose();
  assert.throws(() => step(other, world), { code: "disposed" });
  assert.throws(() => collider.remove(), { code: "disposed" });
});

test("dispose frees all", () => {
  const vertices = new Float32Array(900).map(Math.random);
  const cycle = () => {
    const [rig, world] = [new Rig(), new MeshWorld()];
    world.add({ shape: "mesh", vertices });
    rig.setFlag("a".repeat(60), true);
    rig.setActors(Array(60).fill({ center: at(1, 1, 1), radius: 1, name: "b".repeat(2000) }));
    step(rig, world);
    rig.dispose();
    world.dispose();
  };
  for (let count = 0; count < 10; count++) cycle();
  const before = c.memory.buffer.byteLength;
  for (let count = 0; count < 500; count++) cycle();
  assert.equal(c.memory.buffer.byteLength, before);
});

test("a custom world is asked, and what it throws comes out", () => {
  const [inner, rig] = [new MeshWorld(), new Rig()];
  inner.add(wall);
  rig.setOwners([2 ** 40]);
  let fault;
  const world = new CustomWorld({
    sweep({ from, to, radius, owners }, hit) {
      fault?.();
      assert.deepEqual(owners, [2 ** 40]);
      const found = inner.sweep(from, to, radius);
      if (found) Object.assign(hit, structuredClone(found));
      return found !== undefined;
    },
    nearest: () => false,
  });
  assert.deepEqual(step(rig, world).eye, step(new Rig(), inner).eye);
  fault = () => JSON.parse("{");
  assert.throws(() => step(rig, world), SyntaxError);
  fault = () => rig.teleport();
  assert.throws(() => step(rig, world), { code: "busy" });
  fault = undefined;
  assert.equal(step(rig, world).isSafe, true);
});

test("the memory may grow under a rig", () => {
  const [rig, world] = [new Rig(), new MeshWorld()];
  const before = c.memory.buffer.byteLength;
  world.add({ shape: "mesh", vertices: new Float32Array(9 * 50000).map(Math.random), position: at(0, -9, 0) });
  assert.ok(c.memory.buffer.byteLength > before);
  assert.equal(step(rig, world).eye.z, 4);
});
