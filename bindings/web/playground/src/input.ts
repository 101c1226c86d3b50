import type { Rig } from "camrig";
import { Vector2 } from "three";
import { element } from "./page";

const DEAD_ZONE = 0.15;
/** Buttons of a standard gamepad, as the keys that do the same. */
const PAD_KEYS = new Map([
  [0, "Space"],
  [2, "KeyX"],
  [3, "KeyC"],
  [4, "KeyQ"],
  [5, "KeyN"],
  [10, "ShiftLeft"],
]);

/** Walking, by keys, a gamepad or touch. The rig's adapter takes care of looking. */
export class Input {
  /** To the right and forward, up to 1 long. */
  readonly move = new Vector2();
  readonly #held = new Set<string>();
  readonly #padHeld = new Set<string>();
  readonly #thumb = new Vector2();

  constructor(private readonly onPress: (code: string) => void) {
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    // A button that kept the focus after a click would take the space bar.
    addEventListener(
      "click",
      ({ target, detail }) => target instanceof HTMLButtonElement && detail > 0 && target.blur(),
    );
    element("jump").onpointerdown = () => onPress("Space");
    this.#bindJoystick(element("joystick"));
  }

  get isRunning(): boolean {
    return this.#held.has("ShiftLeft") || this.#held.has("ShiftRight") || this.#padHeld.has("ShiftLeft");
  }

  poll(rig: Rig): void {
    this.move.set(this.#axis("KeyA", "KeyD"), this.#axis("KeyS", "KeyW")).add(this.#thumb);
    rig.keys(this.#axis("ArrowLeft", "ArrowRight"), this.#axis("ArrowDown", "ArrowUp"), this.#axis("Minus", "Equal"));
    const pad = navigator.getGamepads?.().find((pad) => pad?.mapping === "standard");
    if (pad && Math.hypot(pad.axes[0], pad.axes[1]) > DEAD_ZONE) this.move.add({ x: pad.axes[0], y: -pad.axes[1] });
    for (const [button, code] of PAD_KEYS) {
      if (!pad?.buttons[button]?.pressed) {
        this.#padHeld.delete(code);
      } else if (!this.#padHeld.has(code)) {
        this.#padHeld.add(code);
        this.onPress(code);
      }
    }
    this.move.clampLength(0, 1);
  }

  #axis(negative: string, positive: string): number {
    return Number(this.#held.has(positive)) - Number(this.#held.has(negative));
  }

  #keyDown(event: KeyboardEvent): void {
    const { target, code } = event;
    const isForControl =
      target instanceof HTMLTextAreaElement ||
      (target instanceof HTMLInputElement && code.startsWith("Arrow")) ||
      (target instanceof HTMLButtonElement && code === "Space");
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    this.#held.add(code);
    if (!event.repeat) this.onPress(code);
  }

  #bindJoystick(pad: HTMLElement): void {
    const knob = pad.firstElementChild as HTMLElement;
    const reach = 40;
    const tilt = (right: number, down: number) => {
      this.#thumb.set(right / reach, -down / reach).clampLength(0, 1);
      knob.style.translate = `${reach * this.#thumb.x}px ${-reach * this.#thumb.y}px`;
    };
    pad.onpointerdown = (event) => pad.setPointerCapture(event.pointerId);
    pad.onpointermove = (event) => {
      if (!pad.hasPointerCapture(event.pointerId)) return;
      tilt(event.offsetX - pad.clientWidth / 2, event.offsetY - pad.clientHeight / 2);
    };
    knob.style.pointerEvents = "none";
    pad.onlostpointercapture = () => tilt(0, 0);
  }
}
