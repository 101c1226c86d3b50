// Drives the built playground. The tests give it its frames, so none depends on how fast the machine draws.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { init, Rig } from "camrig";
import { BoxGeometry } from "three";
import { preview } from "vite";
import { launch } from "./browser.js";

await init();
const server = await preview({ root: "playground", logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
const [address] = server.resolvedUrls.local;
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page. Only the last frame of each run is drawn. */
function takeOverFrames() {
  let [now, next, isDrawn] = [0, undefined, true];
  window.requestAnimationFrame = (callback) => (next = callback);
  for (const name of ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced", "clear"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (isDrawn) draw.apply(this, args);
    };
  }
  window.run = (seconds, drawsLast) => {
    for (let left = Math.ceil(seconds * 20); left > 0; left--) {
      isDrawn = drawsLast && left === 1;
      next((now += 50));
    }
    return document.getElementById("view").toDataURL("image/png").length;
  };
}

async function open(context, options) {
  const page = await browser.newPage({ viewport: { width: 800, height: 450 }, ...options });
  page.setDefaultTimeout(180_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(address.slice(0, -1)) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(takeOverFrames);
  await page.goto(address);
  await page.locator("#notice").waitFor({ state: "hidden" });
  const run = (seconds, drawsLast = false) => page.evaluate((args) => window.run(...args), [seconds, drawsLast]);
  const point = async (name) => (await page.getAttribute("#view", `data-${name}`)).split(",").map(Number);
  const hold = async (key, seconds) => {
    await page.keyboard.down(key);
    await run(seconds);
    await page.keyboard.up(key);
  };
  const give = async (name, buffer, notice) => {
    await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(buffer) });
    await page.locator("#notice", { hasText: notice }).waitFor();
  };
  await run(0.1);
  return { page, run, point, hold, give, boom: async () => parseFloat(await page.textContent("#boom")) };
}

/** A floor whose top is at y = 20. */
function floor(uri) {
  const corners = Buffer.from(new BoxGeometry(30, 1, 30).toNonIndexed().attributes.position.array.buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, 19.5, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 36, type: "VEC3", min: [-15, -0.5, -15], max: [15, 0.5, 15] },
    ],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length, uri }],
  }).padEnd(1024);
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const chunks = Buffer.concat([
    words(json.length),
    Buffer.from(`JSON${json}`),
    words(corners.length),
    Buffer.from("BIN\0"),
    corners,
  ]);
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
}

test("on a desktop", async (context) => {
  const { page, run, point, hold, give, boom } = await open(context);

  await context.test("the tour walks into the house, and it is drawn", async () => {
    const blank = await run(0.05);
    assert.ok((await run(4, true)) > 5 * blank);
    assert.ok((await point("feet"))[2] < 5);
  });

  await context.test("keys take over, and walls stop the player", async () => {
    await hold("KeyW", 0.1);
    assert.equal(await page.getAttribute("#tour", "aria-pressed"), "false");
    await page.keyboard.press("KeyR");
    await hold("KeyD", 1.3);
    await hold("KeyW", 5);
    const [, , z] = await point("feet");
    assert.ok(z > 5.1 && z < 6, `${z}`);
    await page.keyboard.press("KeyR");
  });

  await context.test("the player climbs the stairs", async () => {
    await hold("KeyW", 3);
    await hold("KeyD", 0.4);
    await hold("KeyW", 2.5);
    assert.ok(Math.abs((await point("feet"))[1] - 3) < 0.05);
    await page.keyboard.press("KeyR");
  });

  await context.test("a drag looks round, and the wheel zooms", async () => {
    await run(1);
    const [[before], far] = [await point("eye"), await boom()];
    await page.mouse.move(300, 250);
    await page.mouse.down();
    await page.mouse.move(500, 250);
    await page.mouse.up();
    await page.mouse.wheel(0, -300);
    await page.mouse.move(501, 250);
    await run(1);
    assert.ok((await point("eye"))[0] < before - 0.5);
    assert.ok((await boom()) < far - 0.5);
  });

  await context.test("a gamepad walks and looks", async () => {
    const hold = (axes) =>
      page.evaluate((axes) => {
        navigator.getGamepads = () => [null, { mapping: "standard", axes, buttons: [] }];
        dispatchEvent(new Event("gamepadconnected"));
      }, axes);
    const moved = async (name, axes) => {
      const before = await point(name);
      await hold(axes);
      await run(0.5);
      await hold([0, 0, 0, 0]);
      return Math.hypot(...(await point(name)).map((value, axis) => value - before[axis]));
    };
    assert.ok((await moved("eye", [0, 0, 1, 0])) > 1);
    assert.ok((await moved("feet", [0, -1, 0, 0])) > 0.5);
  });

  await context.test("each camera's button makes it live", async () => {
    await page.keyboard.press("KeyR");
    for (const button of (await page.locator("#cameras button:enabled").all()).reverse()) {
      await button.dispatchEvent("click");
      await run(1);
      assert.equal(await button.getAttribute("aria-current"), "true");
    }
  });

  await context.test("the spring arm and the probes are shown", async () => {
    await page.keyboard.press("KeyC");
    await page.keyboard.press("KeyP");
    await run(1, true);
    assert.ok(parseFloat(await page.textContent("#arm-boom")) > 0.5);
    assert.ok(await page.isVisible("#inset"));
    await page.keyboard.press("KeyC");
    await page.keyboard.press("KeyP");
  });

  await context.test("a slider edits the text, keeps its comments, and the download is that setup", async () => {
    await page.keyboard.press("KeyE");
    await page.fill('input[name="lens.fov_degrees"]', "75");
    const [download] = await Promise.all([page.waitForEvent("download"), page.dispatchEvent("#download", "click")]);
    const text = readFileSync(await download.path(), "utf8");
    assert.equal(new Rig(text).setup().cameras[0].lens.fov_degrees, 75);
    assert.match(text, /^# /m);
  });

  await context.test("a bad edit shows its cause as text, and the game goes on", async () => {
    await page.dispatchEvent("#show-text", "click");
    await page.fill("#text", "preset = 'first-person'");
    await page.fill("#text", "\n'<b>distanse</b>' = 3");
    assert.match(await page.textContent("#problem"), /line 2.*<b>distanse<\/b>/);
    await run(2);
    assert.ok((await boom()) < 0.5);
    await page.dispatchEvent("#reset", "click");
    await page.dispatchEvent("#close", "click");
    assert.equal(await page.textContent("#problem"), "");
  });

  await context.test("a bad file shows its cause, and a good level is walked", async () => {
    await give("notes.glb", "hello", "notes.glb: it is not a glTF");
    await give("cut.glb", floor().subarray(0, 700), "cut.glb: ");
    await give("parts.glb", floor("parts.bin"), "needs another file");
    await give("cameras.toml", "distance = -1", "cameras.toml: line 1");
    await give("floor.glb", floor(), "Walking floor.glb");
    await hold("KeyW", 1);
    const [x, y, z] = await point("feet");
    assert.ok(Math.abs(y - 20) < 0.01 && Math.hypot(x, z) > 1);
  });
});

test("on a phone, a thumb walks and a finger looks, and all fits", async (context) => {
  const viewport = { width: 360, height: 640 };
  const { page, run, point } = await open(context, {
    viewport,
    hasTouch: true,
    isMobile: true,
    reducedMotion: "reduce",
  });
  const screen = await page.context().newCDPSession(page);
  const drag = async (x, y, right, down) => {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + right, y: y + down }] });
    await run(1);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const stick = await page.locator("#joystick").boundingBox();
  await drag(stick.x + stick.width / 2, stick.y + stick.height / 2, 0, -50);
  assert.ok((await point("feet"))[2] < 11.5);
  await drag(150, 350, 150, 0);
  assert.ok((await point("eye"))[0] < -1);
  for (const id of ["#tools", "#cameras", "#meter", "#jump"]) {
    const { x, y, width, height } = await page.locator(id).boundingBox();
    assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, id);
  }
});
