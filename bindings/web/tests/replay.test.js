// Plays the replays in $REPLAYS, whose format is in bindings/replay. Those of a build with no `deterministic` feature
// need a $TOLERANCE, in metres.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { init, MeshWorld, Rig } from "camrig";

await init();
const folder = process.env.REPLAYS;
const tolerance = Number(process.env.TOLERANCE ?? 0);
const SUBJECT = 1;

/** How far each frame's eye is from Rust's. */
function play(text) {
  const [world, colliders, errors] = [new MeshWorld(), [], []];
  let rig;
  for (const line of text.trimEnd().split("\n")) {
    const [call, ...words] = line.split(" ");
    const number = () => Number(words.shift());
    const point = () => ({ x: number(), y: number(), z: number() });
    const rotation = () => ({ ...point(), w: number() });
    if (call === "setup") {
      rig = new Rig(words.join(" "));
      rig.setOwners([SUBJECT]);
    } else if (call === "box") {
      const kind = words.shift();
      const role = { canFade: true, isFoliage: kind === "foliage", owner: kind === "owned" ? SUBJECT : 0 };
      colliders.push(world.add({ shape: "box", size: point(), position: point(), rotation: rotation(), ...role }));
    } else if (call === "mesh") {
      colliders.push(world.add({ shape: "mesh", vertices: words.map(Number) }));
    } else if (call === "move") {
      colliders[number()].move(point(), rotation());
    } else if (call === "change") {
      rig.setSetup(words.join(" "));
    } else if (call === "teleport") {
      rig.teleport();
    } else if (call === "orbit") {
      rig.setYaw(number());
      rig.setPitch(number());
      rig.setDistance(number());
    } else {
      const [, dt, aspect] = [number(), number(), number()];
      const { eye } = rig.update(dt, { feet: point(), facing: point(), up: point() }, aspect, world);
      errors.push(Math.hypot(eye.x - number(), eye.y - number(), eye.z - number()));
    }
  }
  return errors;
}

test("each replay has Rust's eyes", (context) => {
  const names = readdirSync(folder).filter((name) => name.endsWith(".replay"));
  const errors = names.flatMap((name) => play(readFileSync(join(folder, name), "utf8")));
  const differing = errors.filter((error) => error !== 0);
  const worst = Math.max(0, ...differing);
  context.diagnostic(`${differing.length} of ${errors.length} frames differ, by up to ${worst} m`);
  assert.ok(errors.length > 0 && worst <= tolerance);
});
