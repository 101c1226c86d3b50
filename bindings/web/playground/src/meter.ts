import { element } from "./page";

const SECONDS = 6;

interface Sample {
  time: number;
  ours: number;
  arm: number;
}

/** A live plot of the boom's length. */
export class Meter {
  readonly #canvas = element<HTMLCanvasElement>("plot");
  readonly #samples: Sample[] = [];
  readonly #style = getComputedStyle(document.documentElement);
  #top = 5;

  update(sample: Sample, status: string, showsArm: boolean): void {
    this.#samples.push(sample);
    while (this.#samples[0].time < sample.time - SECONDS) this.#samples.shift();
    this.#top = Math.max(5, ...this.#samples.map(({ ours }) => 1.1 * ours));
    element("boom").textContent = `${sample.ours.toFixed(2)} m`;
    element("arm-boom").textContent = `${sample.arm.toFixed(2)} m`;
    element("arm-boom").hidden = !showsArm;
    element("status").textContent = status;

    // Setting the size also clears it.
    this.#canvas.width = this.#canvas.clientWidth * devicePixelRatio;
    this.#canvas.height = this.#canvas.clientHeight * devicePixelRatio;
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    pen.fillStyle = this.#style.getPropertyValue("--line");
    for (let metres = 0; metres < this.#top; metres += Math.ceil(this.#top / 6)) {
      pen.fillRect(0, Math.round(this.#y(metres)), this.#canvas.width, 1);
    }
    if (showsArm) this.#draw(pen, "arm", sample.time);
    this.#draw(pen, "ours", sample.time);
  }

  #y(metres: number): number {
    return (this.#canvas.height - 1) * (1 - metres / this.#top);
  }

  #draw(pen: CanvasRenderingContext2D, line: "ours" | "arm", now: number): void {
    pen.beginPath();
    for (const sample of this.#samples) {
      pen.lineTo(this.#canvas.width * (1 - (now - sample.time) / SECONDS), this.#y(sample[line]));
    }
    pen.strokeStyle = this.#style.getPropertyValue(`--${line}`);
    pen.lineWidth = 2 * devicePixelRatio;
    pen.lineJoin = "round";
    pen.stroke();
  }
}
