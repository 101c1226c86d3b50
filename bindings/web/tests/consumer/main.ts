import { init, ThreeRig } from "camrig/three";
import { BoxGeometry, Mesh, Object3D, PerspectiveCamera } from "three";

const [camera, player, wall] = [new PerspectiveCamera(), new Object3D(), new Mesh(new BoxGeometry(9, 9, 1))];
wall.position.z = 2.5;

await init();
const view = new ThreeRig(camera, player, { collide: [wall], element: document.body });
view.update(1 / 60);
document.title = `eye ${camera.position.z}`;
