// Loads the glTF file that the command line names with three.js, and poses it through examples/three.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import { linkRig } from '../../../examples/three/rig.mjs';

// `choose` gives what to link, from the scene.
export async function poseInThree(choose) {
  const [modules, glb, wasm, controls] = process.argv.slice(2);
  const { GLTFLoader } = await import(pathToFileURL(`${modules}/three/examples/jsm/loaders/GLTFLoader.js`));
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(glb)).buffer, '');
  const pose = await linkRig(readFileSync(wasm), choose(gltf.scene));
  pose(JSON.parse(controls));
  gltf.scene.updateMatrixWorld(true);
  return gltf;
}
