import { BoxGeometry, Color, Group, Mesh, MeshLambertMaterial, PointLight, SRGBColorSpace, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { countryside, foliage } from "./garden";
import type { Level } from "./level";
import { shadedBlocks, type Block } from "./shading";
import type { Walk } from "./tour";

type Triple = [number, number, number];

/** The scenario that `camrig run` walks by default. */
export interface HouseFile extends Walk {
  box: { name: string; center: Triple; size: Triple; color: Triple; kind?: string }[];
}

/** Thin things, which are drawn on their own so that they can fade. */
const FADING = /^(post|porch post|lamp post|lamp|trunk|newel)$/;
const LAMPS: Triple[] = [
  [-0.6, 2.2, 2],
  [-5.8, 2.2, 2],
  [5, 2.2, 2],
  [0, 2.3, -1.8],
  [-4, 2.2, -4.6],
  [3.5, 2.2, -3.6],
  [-4.5, 5, 1],
  [3.5, 4.9, 0.6],
];

export function buildHouse(file: HouseFile): Level {
  const [scenery, props] = [new Group(), new Group()];
  const blocks: Block[] = [];
  for (const { name, center, size, color, kind } of file.box) {
    const [red, green, blue] = color.map((part) => part / 255);
    const tint = new Color().setRGB(red, green, blue, SRGBColorSpace);
    const block = { name, center: new Vector3(...center), size: new Vector3(...size), color: tint };
    if (kind === "foliage") scenery.add(foliage(block));
    else if (FADING.test(name)) props.add(plainBox(block));
    else blocks.push(block);
  }

  // What is drawn is finely divided, to hold its shading. The camera needs only the plain boxes.
  const drawn = shadedBlocks(blocks);
  drawn.userData.camrig = "ignore";
  const boxes = blocks.map(({ center, size }) => new BoxGeometry(...size.toArray()).translate(...center.toArray()));
  const solid = new Mesh(mergeGeometries(boxes));
  solid.visible = false;
  scenery.add(drawn, solid, countryside());
  for (const place of LAMPS) {
    const lamp = new PointLight("#ffe3bf", 2.1, 7, 0.7);
    lamp.position.set(...place);
    scenery.add(lamp);
  }

  const door = frontDoor();
  props.add(door);
  const animate = (dt: number, feet: Vector3) => {
    const isNear = Math.hypot(feet.x, feet.y, feet.z - 5) < 4.5;
    door.rotation.y = Math.min(Math.max(door.rotation.y + (isNear ? 2.5 : -1.5) * dt, 0), 1.75);
  };
  return { scenery, props, landmark: new Vector3(1.5, 2.9, 12), bottom: -8, animate };
}

function plainBox({ name, center, size, color }: Block): Mesh {
  const emissive = name === "lamp" ? color : "black";
  const mesh = new Mesh(new BoxGeometry(...size.toArray()), new MeshLambertMaterial({ color, emissive }));
  mesh.position.copy(center);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** It turns about its hinge. */
function frontDoor(): Group {
  const [center, size] = [new Vector3(0.69, 1.1, 0), new Vector3(1.36, 2.16, 0.05)];
  const hinge = new Group().add(plainBox({ name: "door", center, size, color: new Color("#2b7a82") }));
  hinge.position.set(-0.69, 0, 4.86);
  return hinge;
}
