import { ThreeRig } from "camrig/three";
import { PerspectiveCamera, type Vector3 } from "three";
import setup from "../setup.toml?raw";
import { CameraBar } from "./camera-bar";
import { Editor } from "./editor";
import { buildHouse, type HouseFile } from "./house";
import { findStart, importLevel } from "./imported";
import { Input } from "./input";
import { release, type Level } from "./level";
import { Meter } from "./meter";
import { element, messageOf, onFile, say, Toggle } from "./page";
import { Player } from "./player";
import { Probes } from "./probes";
import { SpringArm } from "./spring-arm";
import { Stage } from "./stage";
import { Tour } from "./tour";

/** The presets whose view the tour turns, as a player would. The others steer themselves. */
const TURNED_BY_HAND = ["orbit", "shoulder", "first-person"];

/** The playground: a level, a player, the camera, and the tools round them. */
export class Game {
  readonly #stage = new Stage();
  readonly #player: Player = new Player(() => this.#view.world);
  readonly #view = new ThreeRig(new PerspectiveCamera(60, 1, 0.1, 600), this.#player.figure.root, {
    setup,
    element: this.#stage.canvas,
  });
  readonly #rig = this.#view.rig;
  readonly #arm = new SpringArm();
  readonly #probes = new Probes();
  readonly #meter = new Meter();
  readonly #cameras = new CameraBar(this.#rig);
  readonly #editor = new Editor(this.#rig, setup, () => this.#cameras.rebuild());
  readonly #input = new Input((code) => this.#press(code));
  readonly #touring = new Toggle(element("tour"), (isOn) => isOn && this.#startTour());
  readonly #comparing = new Toggle(element("compare"), (isOn) => (element("labels").hidden = !isOn));
  readonly #probing = new Toggle(element("probes"), (isOn) => (element("inset").hidden = !isOn));
  readonly #editing = new Toggle(element("edit"), (isOn) => (element("editor").hidden = !isOn));
  readonly #house: Level;
  readonly #tour: Tour;
  #level: Level;
  #start: Vector3;
  #time = 0;

  constructor(file: HouseFile) {
    this.#house = this.#level = buildHouse(file);
    this.#tour = new Tour(file);
    this.#start = this.#tour.start;
    this.#stage.scene.add(this.#player.figure.root);
    this.#enter(this.#house, this.#start);
    this.#touring.set(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#stage.canvas.addEventListener("pointerdown", () => this.#touring.set(false));
    element("close").onclick = () => this.#editing.set(false);
    onFile((file) => this.#open(file).catch((error) => say(`${file.name}: ${messageOf(error)}`, "error")));
  }

  step(dt: number): void {
    this.#time += dt;
    const [view, player, isComparing] = [this.#view, this.#player, this.#comparing.isOn];
    const areas = this.#stage.layOut(isComparing ? [view.camera, this.#arm.camera] : [view.camera]);
    this.#move(dt);
    view.subject.airborne = !player.isOnGround;
    view.subject.target = this.#cameras.livePreset === "lock-on" ? this.#level.landmark : undefined;
    const frame = view.update(dt);
    this.#arm.update(dt, frame, view.world);
    if (frame.isNewCamera) {
      this.#cameras.showLive();
      this.#editor.refresh();
    }

    this.#stage.lightAround(player.feet);
    this.#stage.draw(view.camera, areas[0]);
    view.withoutFades(() => {
      if (isComparing) this.#stage.draw(this.#arm.camera, areas[1]);
      if (!this.#probing.isOn) return;
      this.#probes.update(this.#rig, player.feet);
      this.#stage.drawProbes(this.#probes, element("inset"));
    });
    const booms = { time: this.#time, ours: view.camera.position.distanceTo(frame.pivot), arm: this.#arm.length };
    this.#meter.update(booms, frame.status, isComparing);
    this.#stage.canvas.dataset.feet = player.feet.toArray().join();
    this.#stage.canvas.dataset.eye = view.camera.position.toArray().join();
  }

  #move(dt: number): void {
    const [input, player] = [this.#input, this.#player];
    input.poll(this.#rig);
    if (input.move.lengthSq() > 0) this.#touring.set(false);
    if (this.#touring.isOn) {
      this.#tour.advance(dt, player, this.#rig, TURNED_BY_HAND.includes(this.#cameras.livePreset ?? "orbit"));
    } else if (this.#cameras.livePreset === "free") {
      this.#rig.fly(input.move.x, 0, input.move.y);
    } else {
      player.walk(dt, this.#rig.moveDirection(input.move.x, input.move.y), input.isRunning);
    }
    if (player.feet.y < this.#level.bottom) this.#restart();
    this.#level.animate?.(dt, player.feet);
  }

  #press(code: string): void {
    const actions: Record<string, () => void> = {
      Space: () => this.#player.jump(),
      KeyC: () => this.#comparing.button.click(),
      KeyE: () => this.#editing.button.click(),
      KeyN: () => this.#cameras.next(),
      KeyP: () => this.#probing.button.click(),
      KeyQ: () => this.#rig.swapShoulder(),
      KeyR: () => this.#restart(),
      KeyT: () => this.#touring.button.click(),
      KeyX: () => this.#rig.kick({ kind: "shake", amount: 0.8 }),
    };
    actions[code]?.();
    if (code.startsWith("Digit")) this.#cameras.choose(Number(code.at(-1)) - 1);
  }

  #restart(): void {
    this.#player.place(this.#start, Math.PI);
    this.#rig.setYaw(0);
    this.#tour.rewind(this.#rig);
  }

  #startTour(): void {
    if (this.#level !== this.#house) this.#enter(this.#house, this.#tour.start);
    this.#restart();
  }

  #enter(level: Level, start: Vector3): void {
    this.#stage.scene.remove(this.#level.scenery, this.#level.props);
    this.#view.remove(this.#level.scenery);
    this.#view.remove(this.#level.props);
    if (this.#level !== this.#house) release(this.#level);
    this.#stage.scene.add(level.scenery, level.props);
    this.#view.addScenery(level.scenery);
    this.#view.add(level.props);
    [this.#level, this.#start] = [level, start];
    this.#restart();
  }

  async #open(file: File): Promise<void> {
    if (/\.(toml|json)$/i.test(file.name)) {
      await this.#editor.open(file);
      return say(`Running the setup in ${file.name}`);
    }
    say(`Reading ${file.name}…`);
    const level = await importLevel(file);
    const trial = new ThreeRig(new PerspectiveCamera(), level.props, { scenery: [level.scenery] });
    const start = findStart(level, trial.world);
    trial.dispose();
    if (!start) throw new Error("it has no floor with room to stand. Is it in metres, with Y up?");
    this.#touring.set(false);
    this.#enter(level, start);
    say(`Walking ${file.name}. The tour goes back to the house.`);
  }
}
