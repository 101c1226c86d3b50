// A visitor's own level.
import type { World } from "camrig";
import { Box3, Group, LoadingManager, Mesh, Vector3 } from "three";
import type { Level } from "./level";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_TRIANGLES = 3e6;

export async function importLevel(file: File): Promise<Level> {
  if (file.size > MOST_BYTES) throw new Error("it is over the playground's limit of 256 MiB");
  const bytes = await file.arrayBuffer();
  if (!/^(glTF|\s*\{)/.test(new TextDecoder().decode(bytes.slice(0, 64))))
    throw new Error("it is not a glTF or GLB file");
  const [{ GLTFLoader }, { DRACOLoader, DRACO_GLTF_CONFIG }, { MeshoptDecoder }] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/loaders/DRACOLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
  ]);
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Error(`it needs another file, ${url}. Export it as one GLB`);
  });
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const { scene = new Group() } = await loader.parseAsync(bytes, "").finally(() => draco.dispose());

  let triangles = 0;
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    triangles += (object.count * ((object.geometry.index ?? object.geometry.attributes.position)?.count ?? 0)) / 3;
    object.castShadow = object.receiveShadow = true;
    if (object.material.alphaTest > 0) object.userData.camrig ??= "foliage";
    // Metal has nothing to reflect here, and would be black.
    if ("metalness" in object.material) object.material.metalness = 0;
  });
  if (triangles === 0) throw new Error("it has no triangles");
  if (triangles > MOST_TRIANGLES) throw new Error("it is over the playground's limit of 3 million triangles");
  const bounds = new Box3().setFromObject(scene);
  return { scenery: scene, props: new Group(), landmark: bounds.getCenter(new Vector3()), bottom: bounds.min.y - 10 };
}

/** A floor with headroom, as near as can be to the middle of the level. Low floors win, since roofs are high. */
export function findStart(level: Level, world: World): Vector3 | undefined {
  const bounds = new Box3().setFromObject(level.scenery);
  const size = bounds.getSize(new Vector3());
  const spots = 400;
  for (let spot = 0; spot < spots; spot++) {
    const [angle, reach] = [spot * 2.4, 0.6 * Math.sqrt(spot / spots)];
    const top = new Vector3(reach * size.x * Math.cos(angle), 0, reach * size.z * Math.sin(angle)).add(level.landmark);
    const floor = floorsBelow(top.setY(bounds.max.y + 1), bounds.min.y - 1, world).at(-1);
    if (floor) return floor;
  }
  return undefined;
}

function floorsBelow(from: Vector3, bottom: number, world: World): Vector3[] {
  const floors: Vector3[] = [];
  for (let layer = 0; layer < 64 && from.y > bottom; layer++) {
    const hit = world.sweep(from, from.clone().setY(bottom), 0.01);
    if (!hit) break;
    from.y -= hit.distance;
    const isLevel = hit.normal.y > 0.8;
    if (isLevel && !world.sweep(from.clone().setY(from.y + 0.6), from.clone().setY(from.y + 1.5), 0.45))
      floors.push(from.clone());
    from.y -= 0.05;
  }
  return floors;
}
