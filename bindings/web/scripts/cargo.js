import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/**
 * Runs Cargo at the repository's root, and gives what it prints. If it fails, so does this process.
 * @param {string[]} args
 * @param {Record<string, string>} env
 * @returns {string}
 */
export function cargo(args, env = {}) {
  try {
    return execFileSync("cargo", args, {
      cwd: root,
      env: { ...process.env, ...env },
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: Infinity,
    });
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
