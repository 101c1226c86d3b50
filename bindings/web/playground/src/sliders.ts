import { fieldOf, type Table } from "./setup-text";

/** The setting, its label, its range and step, and its unit. */
type Slider = [name: string, label: string, min: number, max: number, step: number, unit: string];

const GROUPS: Record<string, Slider[]> = {
  Framing: [
    ["distance", "Distance", 0.5, 12, 0.1, " m"],
    ["pivot_height", "Pivot height", 0.9, 2.4, 0.05, " m"],
    ["shoulder", "Shoulder offset", -1.2, 1.2, 0.05, " m"],
    ["lens.fov_degrees", "Field of view", 30, 110, 1, "°"],
  ],
  Lag: [
    ["follow_time", "Follow", 0, 0.5, 0.01, " s"],
    ["vertical_time", "Up and down", 0, 0.6, 0.01, " s"],
  ],
  Calm: [
    ["calm.anticipation_time", "Look ahead for walls", 0, 1, 0.05, " s"],
    ["calm.hold_time", "Wait before easing out", 0, 1.5, 0.05, " s"],
    ["calm.recovery_time", "Ease out", 0.02, 1, 0.01, " s"],
    ["calm.thin_width", "Let things pass up to", 0, 1, 0.05, " m"],
  ],
};

/** Fills `panel` with sliders for one camera's settings. */
export function showSliders(panel: HTMLElement, camera: Table, onChange: (name: string, value: number) => void): void {
  const title = make("p", { textContent: "The live camera: " });
  title.append(make("b", { className: "ours", textContent: String(camera.name) }));
  panel.replaceChildren(title);
  for (const [group, sliders] of Object.entries(GROUPS)) {
    panel.append(make("h2", { textContent: group }));
    for (const [name, text, min, max, step, unit] of sliders) {
      const value = Number(fieldOf(camera, name));
      const output = make("output", { textContent: Number(value.toFixed(3)) + unit });
      const input = make("input", {
        type: "range",
        name,
        min: `${min}`,
        max: `${max}`,
        step: `${step}`,
        value: `${value}`,
        ariaLabel: text,
      });
      input.oninput = () => {
        output.textContent = input.value + unit;
        onChange(name, input.valueAsNumber);
      };
      const label = make("label", { title: name, textContent: text });
      label.append(output, input);
      panel.append(label);
    }
  }
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), fields);
}
