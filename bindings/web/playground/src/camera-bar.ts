import type { Rig } from "camrig";
import { element } from "./page";

interface Camera {
  name: string;
  preset: string;
  when?: string;
  zones?: unknown[];
}

/** A button for each camera of the setup. Pressing one sets its flag, and clears the others'. */
export class CameraBar {
  readonly #bar = element("cameras");
  #cameras: Camera[] = [];
  #chosen = 0;

  constructor(private readonly rig: Rig) {
    this.rebuild();
  }

  get livePreset(): string | undefined {
    return this.#cameras.find(({ name }) => name === this.rig.frame.camera)?.preset;
  }

  rebuild(): void {
    const chosen = this.#cameras[this.#chosen];
    if (chosen?.when) this.rig.setFlag(chosen.when, false);
    this.#cameras = this.rig.setup().cameras as Camera[];
    const buttons = this.#cameras.map((camera, index) => {
      const button = document.createElement("button");
      button.textContent = camera.name;
      button.disabled = !this.#canChoose(index);
      button.title = button.disabled ? "Walk into its zone" : `Key ${index + 1}`;
      button.onclick = () => this.choose(index);
      return button;
    });
    this.#bar.replaceChildren(...buttons);
    this.choose(
      Math.max(
        0,
        this.#cameras.findIndex(({ name }) => name === chosen?.name),
      ),
    );
    this.showLive();
  }

  choose(index: number): void {
    if (!this.#canChoose(index)) return;
    this.#chosen = index;
    for (const { when } of this.#cameras) if (when) this.rig.setFlag(when, when === this.#cameras[index].when);
    [...this.#bar.children].forEach((button, place) => (button.ariaPressed = String(place === index)));
  }

  next(): void {
    this.choose(
      Math.max(
        0,
        this.#cameras.findIndex((_, index) => index > this.#chosen && this.#canChoose(index)),
      ),
    );
  }

  showLive(): void {
    this.#cameras.forEach(
      ({ name }, index) => (this.#bar.children[index].ariaCurrent = String(name === this.rig.frame.camera)),
    );
  }

  #canChoose(index: number): boolean {
    const camera = this.#cameras[index];
    return camera !== undefined && (Boolean(camera.when) || !camera.zones?.length);
  }
}
