// Loads a glTF file with three.js, poses it through examples/three, and prints each skinned vertex as JSON:
// its heaviest bone, its place at rest and its place in the pose.
// Usage: node skin_in_three.mjs NODE_MODULES GLB WASM CONTROLS_JSON
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import { linkRig } from '../../../examples/three/rig.mjs';

const [modules, glb, wasm, controls] = process.argv.slice(2);
const { Vector3 } = await import(pathToFileURL(`${modules}/three/build/three.module.js`));
const { GLTFLoader } = await import(pathToFileURL(`${modules}/three/examples/jsm/loaders/GLTFLoader.js`));

const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(glb)).buffer, '');
const meshes = scene.getObjectsByProperty('isSkinnedMesh', true);
const pose = await linkRig(readFileSync(wasm), meshes[0].skeleton);
pose(JSON.parse(controls));
scene.updateMatrixWorld(true);

const vertices = meshes.flatMap((mesh) => {
  const { position, skinIndex } = mesh.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) => ({
    bone: mesh.skeleton.bones[skinIndex.getX(i)].userData.name,
    rest: [...new Vector3().fromBufferAttribute(position, i)],
    posed: [...mesh.localToWorld(mesh.getVertexPosition(i, new Vector3()))],
  }));
});
console.log(JSON.stringify(vertices));
