// Installs the packed package in a new Vite project, outside the checkout, as its users would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "camrig-"));
const run = (program, args, cwd = root) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const tools = ["three", "@types/three", "typescript", "vite"].map(
  (name) => `${name}@${packages[`node_modules/${name}`].version}`,
);
cpSync("tests/consumer", root, { recursive: true });
writeFileSync(join(root, "package.json"), '{ "type": "module" }');
const packed = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", root], ".").trim();
run("npm", ["install", "--prefer-offline", "--no-audit", `./${packed}`, ...tools]);

const vite = await import(pathToFileURL(join(root, "node_modules/vite/dist/node/index.js")));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

async function visit(server, path = "") {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls.local[0] + path, { timeout: 120_000 });
    await page.waitForFunction(() => document.title.startsWith("eye"), null, { timeout: 120_000 });
    const eye = Number((await page.title()).slice("eye".length));
    assert.ok(eye > 1.7 && eye < 2, `${eye}`);
  } finally {
    await page.close();
    await server.close();
  }
}

const local = { host: "127.0.0.1", port: 0 };
const config = { root, logLevel: "error", server: local, preview: local };

test("its types pass tsc", () => {
  const options = "--noEmit --strict --target es2022 --module esnext --moduleResolution bundler";
  run("npx", ["tsc", ...options.split(" "), "main.ts"]);
});

test("it runs under Vite's server", async () => {
  await visit(await (await vite.createServer(config)).listen());
});

test("it runs when bundled", async () => {
  await vite.build(config);
  await visit(await vite.preview(config));
});

test("it runs from a plain script", async () => {
  await visit(await vite.preview({ ...config, build: { outDir: "." } }), "plain.html");
});
