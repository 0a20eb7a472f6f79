// Poses a whole glTF scene through examples/three, and prints the highest corner of each cube, by its size.
// Usage: node nodes_in_three.mjs NODE_MODULES GLB WASM CONTROLS_JSON
import { poseInThree } from './in_three.mjs';

const { scene } = await poseInThree((loaded) => loaded);
const corners = {};
for (const mesh of scene.getObjectsByProperty('isMesh', true)) {
  const corner = mesh.geometry.boundingBox.max;
  corners[Math.round(20 * corner.x)] = [...mesh.localToWorld(corner.clone())];
}
console.log(JSON.stringify(corners));
