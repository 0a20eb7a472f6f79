import { loadMachine } from './package.js';

/** @param {import('./types.js').LoadOptions} [options] */
export function load({
  wasm = new URL('./rig.wasm', import.meta.url),
  mesh = new URL('./mesh.glb', import.meta.url),
} = {}) {
  return loadMachine({ wasm, mesh });
}
