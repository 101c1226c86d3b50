// Gives the playground the command's built-in house, and the walk through it.
import { mkdirSync, writeFileSync } from "node:fs";
import { cargo } from "./cargo.js";

const folder = new URL("../playground/public/", import.meta.url);
mkdirSync(folder, { recursive: true });
const house = cargo(["run", "-p", "camrig-replay", "--features", "house", "--bin", "house"]);
writeFileSync(new URL("house.json", folder), house);
