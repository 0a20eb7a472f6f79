"""A copy of examples/three, served to this machine alone, into which the tests build packages."""

import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import harness

BLANK_PAGE = """<!doctype html><link rel="icon" href="data:,"><body data-state="ready">
<script type="importmap">
{"imports": {"three": "./node_modules/three/build/three.module.js",
             "three/addons/": "./node_modules/three/examples/jsm/"}}</script>"""

HELPERS = """
    window.THREE = await import('three');
    window.drawn = (machine) => {
        machine.object.updateMatrixWorld();
        const points = {};
        machine.object.traverse((mesh) => {
            for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
                const point = mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld);
                (points[mesh.parent.name] ??= []).push(point.toArray());
            }
        });
        return points;
    };
    window.place = (node) => node.getWorldPosition(new THREE.Vector3()).toArray();
    window.turn = (node) => node.getWorldQuaternion(new THREE.Quaternion());
    window.paint = (machine, name) => machine.object.getObjectByName(name).children[0].material;
    window.thrown = (call) => { try { call(); } catch (error) { return `${error}`; } };
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    def __init__(self, folder, prepared):
        self.folder, self.prepared = folder, prepared
        shutil.copytree(harness.ROOT / "examples/three", folder, dirs_exist_ok=True)
        for name in ("package.json", "package-lock.json"):
            shutil.copy(harness.ROOT / "gen/viewer" / name, folder)
        self.npm("ci")
        (folder / "blank.html").write_text(BLANK_PAGE)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def npm(self, *words):
        harness.run("npm", *words, "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=self.folder)

    def build(self, name, *sources):
        """By default from the map and the mesh of a prepared rig. A package is built once."""
        if not (self.folder / name).exists():
            sources = sources or (self.prepared(name).map, self.prepared(name).mesh)
            harness.run_rigc("build", *sources, "--for", "web", "-o", self.folder / name)
        return self.folder / name

    def load(self, page, **machines):
        """Gives the page a variable for each machine, and the helpers above."""
        for package in machines.values():
            self.build(package)
        loads = [
            f"window.{variable} = await (await import('{self.url}/{package}/index.js')).load();"
            for variable, package in machines.items()
        ]
        source = json.dumps(" ".join([HELPERS, *loads, "loaded();"]))
        page.run(f"""new Promise((loaded, failed) => {{
            Object.assign(window, {{loaded, onerror: failed}});
            const script = document.createElement('script');
            document.body.append(Object.assign(script, {{type: 'module', text: {source}}}));
        }})""")
        return page

    def close(self):
        self.server.shutdown()
        self.server.server_close()
