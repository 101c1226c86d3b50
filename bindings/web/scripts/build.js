// Builds dist/: the C library as WebAssembly, and the TypeScript over it.
// It needs `rustup target add wasm32-unknown-unknown`, or WASM_RUSTC set to a rustc that has that target.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "vite";
import { cargo, root } from "./cargo.js";
import { layout } from "./layout.js";

const target = "wasm32-unknown-unknown";
const build = ["build", "-p", "camrig-c", "--no-default-features", "--profile", "wasm", "--target", target];
// Both make it smaller.
const rustflags = ["-Ctarget-feature=+simd128", "-Clink-arg=--compress-relocations"];
const flags = ["--config", `target.${target}.rustflags=${JSON.stringify(rustflags)}`];
// In WebAssembly the feature costs nothing: its maths is in software either way.
cargo(
  [...build, ...flags, "--features", "deterministic"],
  process.env.WASM_RUSTC ? { RUSTC: process.env.WASM_RUSTC } : {},
);
const { target_directory: built } = JSON.parse(cargo(["metadata", "--format-version", "1", "--no-deps"]));

process.chdir(join(root, "bindings/web"));
rmSync("dist", { recursive: true, force: true });
writeFileSync("src/layout.ts", layout(readFileSync("../c/include/camrig.h", "utf8")));
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
const tomlLicence = readFileSync("node_modules/smol-toml/LICENSE", "utf8");
await bundle({
  configFile: false,
  logLevel: "warn",
  build: {
    lib: { entry: "src/setup/toml.ts", formats: ["es"], fileName: "toml" },
    outDir: "dist/setup",
    emptyOutDir: false,
    rolldownOptions: { output: { comments: false, postBanner: `/*! smol-toml\n\n${tomlLicence}*/` } },
  },
});
rmSync("dist/setup/toml.d.ts");
copyFileSync(join(built, target, "wasm/camrig_c.wasm"), "dist/camrig.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), licence);
