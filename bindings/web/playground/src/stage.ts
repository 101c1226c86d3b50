import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
  type Camera,
  type PerspectiveCamera,
} from "three";
import { element } from "./page";
import type { Probes } from "./probes";

const [HORIZON, ZENITH] = [new Color("#dbe9f0"), new Color("#4f93dd")];
/** Between two views, in CSS pixels. */
const GAP = 2;
const TO_SUN = new Vector3(-22, 30, 26);

/** A part of the canvas, in CSS pixels from its top left. */
interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The sky, the light, and the canvas that one or two views share. */
export class Stage {
  readonly scene = new Scene();
  readonly canvas = element<HTMLCanvasElement>("view");
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly #sun = new DirectionalLight("#fff0d6", 1.9);
  readonly #sky = sky();
  #size = "";

  constructor() {
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    this.#renderer.setScissorTest(true);
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.set(2048, 2048);
    shadow.normalBias = 0.04;
    shadow.radius = 2;
    Object.assign(shadow.camera, { left: -22, right: 22, top: 22, bottom: -22, far: 110 });
    this.scene.fog = new Fog(HORIZON, 40, 300);
    this.scene.add(this.#sky, this.#sun, this.#sun.target, new HemisphereLight("#e4eeff", "#eadfce", 2.05));
  }

  /** Sizes the canvas, and gives each camera its share: side by side, or one above the other on a tall screen. */
  layOut(cameras: readonly PerspectiveCamera[]): Area[] {
    const [width, height] = [Math.max(16, this.canvas.clientWidth), Math.max(16, this.canvas.clientHeight)];
    const size = `${width} ${height} ${devicePixelRatio}`;
    if (size !== this.#size) this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#size = size;
    return cameras.map((camera, index) => {
      const share = Math.floor((Math.max(width, height) + GAP) / cameras.length);
      const [start, length] = [index * share, share - GAP];
      const area =
        width > height ? { x: start, y: 0, width: length, height } : { x: 0, y: start, width, height: length };
      camera.aspect = area.width / area.height;
      camera.updateProjectionMatrix();
      return area;
    });
  }

  /** Keeps the shadows about the player. They move in steps, so that their edges do not crawl. */
  lightAround(feet: Vector3): void {
    this.#sun.target.position.copy(feet).divideScalar(8).round().multiplyScalar(8);
    this.#sun.position.copy(this.#sun.target.position).add(TO_SUN);
    this.#sky.position.copy(feet);
    this.#renderer.shadowMap.needsUpdate = true;
  }

  draw(camera: Camera, { x, y, width, height }: Area): void {
    const bottom = this.canvas.clientHeight - y - height;
    this.#renderer.setViewport(x, bottom, width, height);
    this.#renderer.setScissor(x, bottom, width, height);
    this.#renderer.render(this.scene, camera);
  }

  drawProbes(probes: Probes, frame: HTMLElement): void {
    this.#renderer.clippingPlanes = [probes.cut];
    this.draw(probes.camera, {
      x: frame.offsetLeft,
      y: frame.offsetTop,
      width: frame.offsetWidth,
      height: frame.offsetHeight,
    });
    this.#renderer.clippingPlanes = [];
    this.#renderer.autoClear = false;
    this.#renderer.render(probes.drawing, probes.camera);
    this.#renderer.autoClear = true;
  }
}

function sky(): Mesh {
  const material = new ShaderMaterial({
    uniforms: { horizon: { value: HORIZON }, zenith: { value: ZENITH } },
    vertexShader: `varying vec3 way;
      void main() { way = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `varying vec3 way; uniform vec3 horizon, zenith;
      void main() {
        gl_FragColor = vec4(mix(horizon, zenith, sqrt(smoothstep(0.0, 0.75, normalize(way).y))), 1.0);
        #include <colorspace_fragment>
      }`,
    side: BackSide,
    depthWrite: false,
  });
  return new Mesh(new SphereGeometry(450, 16, 12), material);
}
