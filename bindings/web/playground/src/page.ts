/** An element of index.html. */
export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const notice = element("notice");
let hiding = 0;
notice.onclick = () => say("");

/** Shows a line over the game for a while. An empty one hides it. */
export function say(text: string, kind: "note" | "error" = "note"): void {
  notice.textContent = text;
  notice.hidden = text === "";
  notice.classList.toggle("error", kind === "error");
  clearTimeout(hiding);
  hiding = window.setTimeout(() => (notice.hidden = true), kind === "error" ? 15000 : 5000);
}

/** A button that stays down. */
export class Toggle {
  constructor(
    readonly button: HTMLButtonElement,
    private readonly onChange: (isOn: boolean) => void,
  ) {
    button.onclick = () => this.set(!this.isOn);
  }

  get isOn(): boolean {
    return this.button.ariaPressed === "true";
  }

  set(isOn: boolean): void {
    if (isOn === this.isOn) return;
    this.button.ariaPressed = String(isOn);
    this.onChange(isOn);
  }
}

/** Calls `open` with a file that is chosen or dropped. */
export function onFile(open: (file: File) => void): void {
  const [input, drop] = [element<HTMLInputElement>("file"), element("drop")];
  element("open").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    drop.hidden = false;
  });
  addEventListener("dragleave", () => (drop.hidden = true));
  addEventListener("drop", (event) => {
    drop.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
