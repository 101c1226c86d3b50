import type { Rig } from "camrig";
import { element, messageOf } from "./page";
import { isJson, withSetting, type Table } from "./setup-text";
import { showSliders } from "./sliders";

/** Edits the setup, as sliders or as text. The rig runs on the last text that it accepted. */
export class Editor {
  readonly #text = element<HTMLTextAreaElement>("text");
  readonly #problem = element("problem");
  #accepted: string;

  constructor(
    private readonly rig: Rig,
    original: string,
    private readonly onChange: () => void,
  ) {
    this.#text.value = this.#accepted = original;
    this.#text.oninput = () => this.#apply();
    element("show-sliders").onclick = () => this.#showText(false);
    element("show-text").onclick = () => this.#showText(true);
    element("reset").onclick = () => this.#replace(original);
    element("download").onclick = () => this.#download();
  }

  /** Throws the cause if the file is refused, and changes nothing. */
  async open(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    const text = new TextDecoder(encoding).decode(bytes);
    this.rig.setSetup(text);
    this.#replace(text);
  }

  /** Points the sliders at the live camera. */
  refresh(): void {
    const cameras = this.rig.setup().cameras as Table[];
    const live = Math.max(
      0,
      cameras.findIndex(({ name }) => name === this.rig.frame.camera),
    );
    showSliders(element("sliders"), cameras[live], (name, value) => {
      this.#text.value = withSetting(this.#accepted, live, name, value);
      this.#apply();
    });
  }

  #replace(text: string): void {
    this.#text.value = text;
    this.#apply();
    this.refresh();
  }

  #apply(): void {
    try {
      this.rig.setSetup(this.#text.value);
      this.#accepted = this.#text.value;
      this.#problem.textContent = "";
      this.onChange();
    } catch (error) {
      this.#problem.textContent = `${messageOf(error)}\nThe last good setup is still running.`;
    }
    const isRefused = this.#problem.textContent !== "";
    this.#problem.hidden = !isRefused;
    element<HTMLButtonElement>("download").disabled = isRefused;
    // A slider would write over text that is being mended.
    element("sliders").inert = isRefused && !this.#text.hidden;
  }

  #showText(isText: boolean): void {
    this.#text.hidden = !isText;
    element("sliders").hidden = isText;
    element("show-text").ariaPressed = String(isText);
    element("show-sliders").ariaPressed = String(!isText);
    this.refresh();
  }

  #download(): void {
    const link = document.createElement("a");
    link.download = isJson(this.#accepted) ? "cameras.json" : "cameras.toml";
    link.href = URL.createObjectURL(new Blob([this.#accepted], { type: "application/octet-stream" }));
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
