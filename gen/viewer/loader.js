// Starts the viewer from the files that the page carries as base64. Their modules become blob URLs,
// since a page opened from disk may not fetch any.

const elements = [...document.querySelectorAll('script')];
const encoded = new Map(elements.map((element) => [element.dataset.file, element.textContent]));
/** @type {Map<string, string>} */
const moduleUrls = new Map();

/** @param {string} name */
function readFile(name) {
  if (!encoded.has(name)) return null;
  const text = atob(encoded.get(name) ?? '');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/**
 * @param {string} specifier
 * @param {string} importer
 */
function resolve(specifier, importer) {
  if (specifier === 'three') return 'three/build/three.module.js';
  if (specifier.startsWith('.')) return new URL(specifier, `file:///${importer}`).pathname.slice(1);
  return specifier.replace('three/addons/', 'three/examples/jsm/');
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
function moduleUrl(name) {
  if (!moduleUrls.has(name)) {
    const imports = /^((?:import|export|\}).*from )'([^']+)';/gm;
    const source = new TextDecoder().decode(readFile(name) ?? undefined);
    const linked = source.replace(imports, (_, head, path) => `${head}'${moduleUrl(resolve(path, name))}';`);
    moduleUrls.set(name, URL.createObjectURL(new Blob([linked], { type: 'text/javascript' })));
  }
  return moduleUrls.get(name);
}

try {
  const { start } = await import(`${moduleUrl('viewer/main.js')}`);
  Object.assign(window, { rigcViewer: await start(readFile) });
  document.body.dataset.state = 'ready';
} catch (error) {
  const textContent = `The viewer could not start. It needs WebGL 2 and WebAssembly. ${error}`;
  Object.assign(document.getElementById('problem') ?? {}, { textContent, hidden: false });
  document.body.dataset.state = 'failed';
  throw error;
}
