// Makes bare boxes look built: ambient occlusion, found with camrig's own sweeps, and patterns for floors and walls.
import { MeshWorld } from "camrig";
import {
  BoxGeometry,
  BufferAttribute,
  Mesh,
  MeshLambertMaterial,
  Vector3,
  type BufferGeometry,
  type Color,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export interface Block {
  name: string;
  center: Vector3;
  size: Vector3;
  color: Color;
}

const CELL = 0.55;
const MOST_CELLS = 24;
const REACH = 1.3;
/** Along an axis, and toward each corner, of a cube. Those on a face's outer side sample its sky. */
const DIRECTIONS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => new Vector3(x, y, z))))
  .filter((direction) => direction.manhattanLength() > 0)
  .map((direction) => direction.normalize());

const Pattern = { Plain: 0, Grass: 1, Planks: 2, Tiles: 3, Wall: 4, Brick: 5 } as const;

const PATTERNS = /* glsl */ `
varying vec3 vPlace;
varying float vPattern;

float speckle(vec2 cell) { return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453); }

// Courses of units, each a little different, with joints that blur away in the distance.
float courses(vec2 place, vec2 unit, float stagger, float joint) {
  vec2 grid = place / unit;
  vec2 blur = fwidth(grid);
  grid.x += stagger * floor(grid.y);
  vec2 edge = smoothstep(vec2(0.0), joint / unit + blur, 0.5 - abs(fract(grid) - 0.5));
  float shade = mix(0.72, 1.0, edge.x * edge.y) * (0.92 + 0.14 * speckle(floor(grid)));
  return mix(shade, 0.94, smoothstep(0.15, 0.6, blur.y));
}

float pattern() {
  float along = vPlace.x + vPlace.z;
  float planks = courses(vPlace.zx, vec2(1.6, 0.18), 0.37, 0.006);
  float tiles = courses(vPlace.xz + 0.3, vec2(0.6), 0.0, 0.012);
  float brick = courses(vec2(along, vPlace.y), vec2(0.5, 0.2), 0.5, 0.012);
  if (vPattern > 4.5) return brick;
  if (vPattern > 3.5) {
    float height = mod(vPlace.y + 0.01, 3.0);
    return height < 0.14 ? 0.55 : height < 0.95 ? 0.82 : height < 1.0 ? 1.15 : 1.0;
  }
  if (vPattern > 2.5) return tiles;
  if (vPattern > 1.5) return planks;
  if (vPattern > 0.5) return 1.0 + 0.06 * smoothstep(-0.15, 0.15, sin(vPlace.x * 2.1)) + 0.05 * sin(vPlace.z * 0.4 + sin(vPlace.x * 0.3));
  return 1.0;
}
`;

function patternOf({ name, color }: Block, normal: Vector3): number {
  if (name === "grass") return Pattern.Grass;
  if (name === "path") return Pattern.Tiles;
  if (name.includes("floor") && normal.y > 0) return color.b < 0.6 * color.r ? Pattern.Planks : Pattern.Tiles;
  if (name.includes("wall") && normal.y === 0) {
    if (name === "wall") return Pattern.Wall;
    return color.b < 0.6 * color.r ? Pattern.Brick : Pattern.Plain;
  }
  return name.includes("chimney") ? Pattern.Brick : Pattern.Plain;
}

export function shadedBlocks(blocks: readonly Block[]): Mesh {
  const world = new MeshWorld();
  for (const { center, size } of blocks) world.add({ shape: "box", position: center, size });
  const geometry = mergeGeometries(blocks.map((block) => shade(block, world)));
  world.dispose();

  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader =
      `attribute float pattern; varying vec3 vPlace; varying float vPattern;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$&\nvPlace = position; vPattern = pattern;",
      );
    shader.fragmentShader = (PATTERNS + shader.fragmentShader).replace(
      "#include <color_fragment>",
      "$&\ndiffuseColor.rgb *= pattern();",
    );
  };
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

function shade(block: Block, world: MeshWorld): BufferGeometry {
  const { center, size, color } = block;
  const cells = size.toArray().map((length) => Math.min(Math.ceil(length / CELL), MOST_CELLS));
  // Neighbours are divided differently, so they overlap a little, or cracks would show between them.
  const geometry = new BoxGeometry(size.x + 0.001, size.y + 0.001, size.z + 0.001, ...cells).translate(
    center.x,
    center.y,
    center.z,
  );
  const { position, normal } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const patterns = new BufferAttribute(new Float32Array(position.count), 1);
  const [point, outward] = [new Vector3(), new Vector3()];
  for (let index = 0; index < position.count; index++) {
    outward.fromBufferAttribute(normal, index);
    point.fromBufferAttribute(position, index).addScaledVector(outward, 0.02);
    const light = 0.4 + 0.6 * openness(point, outward, world);
    colors.setXYZ(index, light * color.r, light * color.g, light * color.b);
    patterns.setX(index, patternOf(block, outward));
  }
  return geometry.setAttribute("color", colors).setAttribute("pattern", patterns);
}

/** From 0 in a crack to 1 in the open. */
function openness(point: Vector3, outward: Vector3, world: MeshWorld): number {
  const to = new Vector3();
  let [sum, count] = [0, 0];
  for (const direction of DIRECTIONS) {
    if (direction.dot(outward) <= 0) continue;
    const hit = world.sweep(point, to.copy(point).addScaledVector(direction, REACH), 0.001);
    // A vertex under another block lies at a corner of what shows.
    if (hit?.atStart) return 0.5;
    sum += hit ? hit.distance / REACH : 1;
    count++;
  }
  return sum / count;
}
