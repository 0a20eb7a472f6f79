// Poses a glTF file's skeleton through examples/three, and prints each skinned vertex as JSON: its heaviest
// bone, its place at rest and its place in the pose.
// Usage: node skin_in_three.mjs NODE_MODULES GLB WASM CONTROLS_JSON
import { poseInThree } from './in_three.mjs';

const { scene } = await poseInThree((loaded) => loaded.getObjectByProperty('isSkinnedMesh', true).skeleton);
const point = scene.position.clone();
const vertices = scene.getObjectsByProperty('isSkinnedMesh', true).flatMap((mesh) => {
  const { position, skinIndex } = mesh.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) => ({
    bone: mesh.skeleton.bones[skinIndex.getX(i)].userData.name,
    rest: [...point.fromBufferAttribute(position, i)],
    posed: [...mesh.localToWorld(mesh.getVertexPosition(i, point))],
  }));
});
console.log(JSON.stringify(vertices));
