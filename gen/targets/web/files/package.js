// What a rig's index.js calls: reads the package's files once, and makes machines that share them.

import { Machine } from './machine.js';
import { Meshes } from './meshes.js';
import { Rig } from './rig.js';

/** @type {Map<string, Promise<[Rig, Meshes]>>} */
const loaded = new Map();

/**
 * @param {string | URL} url
 * @returns {Promise<ArrayBuffer>}
 */
async function read(url) {
  // Node cannot fetch a file. No import names its module here, since a bundler would try to follow that.
  const files =
    String(url).startsWith('file:') && Reflect.get(globalThis, 'process')?.getBuiltinModule('node:fs');
  if (files) return new Uint8Array(await files.promises.readFile(new URL(url))).buffer;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html')) {
    throw new Error(`cannot load ${url}: the server sent a web page; tell load() where the file is`);
  }
  return response.arrayBuffer();
}

/** @param {Required<import('./types.js').LoadOptions>} files */
export async function loadMachine({ wasm, mesh }) {
  const key = JSON.stringify([wasm, mesh]);
  const shared = loaded.get(key) ?? Promise.all([read(wasm).then(Rig.load), read(mesh).then(Meshes.parse)]);
  loaded.set(key, shared);
  shared.catch(() => loaded.delete(key));
  return new Machine(...(await shared));
}
