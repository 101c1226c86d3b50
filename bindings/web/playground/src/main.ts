import { init } from "camrig";
import { Game } from "./game";
import { element, messageOf, say } from "./page";

/** After a stall, the game takes up where it was. */
const LONGEST_STEP = 0.1;

async function start(): Promise<void> {
  const [house] = await Promise.all([fetch("house.json").then((response) => response.json()), init()]);
  const game = new Game(house);
  say("");
  let before: number | undefined;
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    game.step(Math.min((now - (before ?? now)) / 1000, LONGEST_STEP));
    before = now;
  };
  requestAnimationFrame(frame);
}

start().catch((error) => (element("notice").textContent = `The playground could not start: ${messageOf(error)}`));
