import type { Rig } from "../index.js";

/** A finger has less room than a mouse. */
const TOUCH_GAIN = 2;
/** Wheel steps for each unit of a WheelEvent, by its `deltaMode`: pixels, lines and pages. */
const WHEEL_STEPS = [1 / 100, 1 / 3, 1];
/** Wheel steps for a pinch that doubles the fingers' spread. */
const PINCH_STEPS = 4;

/** Gives a rig the pointer, touch and gamepad input. */
export class Controls {
  readonly #listening = new AbortController();
  readonly #pointers = new Map<number, { x: number; y: number }>();
  readonly #touchAction: string;
  /** Asking for gamepads allocates, so it waits until there is one. */
  #hasGamepad = navigator.getGamepads?.().some(Boolean) ?? false;

  constructor(
    private readonly rig: Rig,
    private readonly element: HTMLElement,
    private readonly wantsLock: boolean,
    private readonly isEnabled: () => boolean,
  ) {
    const options = { signal: this.#listening.signal, passive: false };
    const release = (event: PointerEvent) => this.#pointers.delete(event.pointerId);
    element.addEventListener("pointerdown", (event) => this.#press(event), options);
    element.addEventListener("pointermove", (event) => this.#move(event), options);
    element.addEventListener("pointerup", release, options);
    element.addEventListener("pointercancel", release, options);
    element.addEventListener("wheel", (event) => this.#wheel(event), options);
    addEventListener("gamepadconnected", () => (this.#hasGamepad = true), options);
    this.#touchAction = element.style.touchAction;
    element.style.touchAction = "none";
  }

  poll(): void {
    if (!this.#hasGamepad || !this.isEnabled()) return;
    const pad = navigator.getGamepads().find((pad) => pad?.mapping === "standard");
    if (pad && (pad.axes[2] || pad.axes[3])) this.rig.stick(pad.axes[2], -pad.axes[3]);
  }

  dispose(): void {
    this.#listening.abort();
    this.element.style.touchAction = this.#touchAction;
    if (this.#isLocked) document.exitPointerLock();
  }

  get #isLocked(): boolean {
    return document.pointerLockElement === this.element;
  }

  #press(event: PointerEvent): void {
    if (!this.isEnabled() || this.#isLocked) return;
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.element.setPointerCapture(event.pointerId);
    if (this.wantsLock && event.pointerType === "mouse") {
      // A browser refuses just after Escape. The drag still looks round.
      Promise.resolve(this.element.requestPointerLock()).catch(() => undefined);
    }
  }

  #move(event: PointerEvent): void {
    if (!this.isEnabled()) return;
    if (this.#isLocked) return this.rig.look(event.movementX, event.movementY);
    const held = this.#pointers.get(event.pointerId);
    if (!held) return;
    const { clientX: x, clientY: y } = event;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== held);
    if (other) {
      const spread = (x: number, y: number) => Math.max(1, Math.hypot(x - other.x, y - other.y));
      this.rig.wheel(PINCH_STEPS * Math.log2(spread(x, y) / spread(held.x, held.y)));
    } else {
      const gain = event.pointerType === "touch" ? TOUCH_GAIN : 1;
      this.rig.look(gain * (x - held.x), gain * (y - held.y));
    }
    held.x = x;
    held.y = y;
  }

  #wheel(event: WheelEvent): void {
    if (!this.isEnabled()) return;
    event.preventDefault();
    this.rig.wheel(-event.deltaY * WHEEL_STEPS[event.deltaMode]);
  }
}
