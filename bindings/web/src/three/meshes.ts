import { Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D, type SkinnedMesh } from "three";

export function isMesh(object: Object3D): object is Mesh {
  return (object as Mesh).isMesh === true;
}

/** Visits the meshes that the camera should meet, drawn or not. A skinned mesh is not where its vertices say. */
export function eachSolid(
  object: Object3D,
  target: Object3D,
  visit: (mesh: Mesh, isFoliage: boolean) => void,
  inFoliage: boolean = false,
): void {
  const role: unknown = object.userData.camrig;
  if (object === target || role === "ignore") return;
  const isFoliage = inFoliage || role === "foliage";
  if (isMesh(object) && !(object as SkinnedMesh).isSkinnedMesh) visit(object, isFoliage);
  for (let index = 0; index < object.children.length; index++) {
    eachSolid(object.children[index], target, visit, isFoliage);
  }
}

export function instanced(mesh: Mesh): InstancedMesh | undefined {
  return (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
}

/** Adds the corners of a mesh's triangles, in every instance, to a list. One that is not finite is left out. */
export function appendTriangles(mesh: Mesh, transform: Matrix4, corners: number[]): number[] {
  const { index, attributes, drawRange } = mesh.geometry;
  const positions = attributes.position;
  if (!positions) return corners;
  const end = Math.min((index ?? positions).count, drawRange.start + drawRange.count);
  const instances = instanced(mesh);
  const [matrix, point] = [new Matrix4(), new Vector3()];
  for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
    matrix.identity();
    instances?.getMatrixAt(instance, matrix);
    matrix.premultiply(transform);
    for (let first = drawRange.start; first + 3 <= end; first += 3) {
      let sum = 0;
      for (let corner = first; corner < first + 3; corner++) {
        point.fromBufferAttribute(positions, index?.getX(corner) ?? corner).applyMatrix4(matrix);
        corners.push(point.x, point.y, point.z);
        sum += point.x + point.y + point.z;
      }
      if (!Number.isFinite(Math.fround(sum))) corners.length -= 9;
    }
  }
  return corners;
}
