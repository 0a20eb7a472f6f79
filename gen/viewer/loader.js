// Starts the viewer from the files that the page carries as base64. Their modules become blob URLs,
// since a page opened from disk may not fetch any.

const elements = document.querySelectorAll('script[data-file]');
const encoded = new Map([...elements].map((element) => [element.dataset.file, element.textContent]));
const moduleUrls = new Map();

function readFile(name) {
  if (!encoded.has(name)) return null;
  const text = atob(encoded.get(name));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

function resolve(specifier, importer) {
  if (specifier === 'three') return 'three/build/three.module.js';
  if (specifier.startsWith('.')) return new URL(specifier, `file:///${importer}`).pathname.slice(1);
  return specifier.replace('three/addons/', 'three/examples/jsm/');
}

function moduleUrl(name) {
  if (!moduleUrls.has(name)) {
    const imports = /^((?:import|export|\}).*from )'([^']+)';/gm;
    const source = new TextDecoder().decode(readFile(name));
    const linked = source.replace(imports, (_, head, path) => `${head}'${moduleUrl(resolve(path, name))}';`);
    moduleUrls.set(name, URL.createObjectURL(new Blob([linked], { type: 'text/javascript' })));
  }
  return moduleUrls.get(name);
}

try {
  const { start } = await import(moduleUrl('main.js'));
  window.rigcViewer = await start(readFile);
  document.body.dataset.state = 'ready';
} catch (error) {
  const problem = document.getElementById('problem');
  problem.textContent = `The viewer could not start. It needs WebGL 2 and WebAssembly. ${error.message}`;
  problem.hidden = false;
  document.body.dataset.state = 'failed';
  throw error;
}
