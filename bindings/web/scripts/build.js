// Builds dist/: the C library as WebAssembly, and the TypeScript over it.
// It needs `rustup target add wasm32-unknown-unknown`, or WASM_RUSTC set to a rustc that has that target.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cargo, root } from "./cargo.js";
import { layout } from "./layout.js";

const target = "wasm32-unknown-unknown";
const build = ["build", "-p", "camrig-c", "--no-default-features", "--profile", "wasm", "--target", target];
// In WebAssembly the feature costs nothing: its maths is in software either way.
cargo([...build, "--features", "deterministic"], process.env.WASM_RUSTC ? { RUSTC: process.env.WASM_RUSTC } : {});
const { target_directory: built } = JSON.parse(cargo(["metadata", "--format-version", "1", "--no-deps"]));

process.chdir(join(root, "bindings/web"));
rmSync("dist", { recursive: true, force: true });
writeFileSync("src/layout.ts", layout(readFileSync("../c/include/camrig.h", "utf8")));
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
copyFileSync(join(built, target, "wasm/camrig_c.wasm"), "dist/camrig.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), licence);
