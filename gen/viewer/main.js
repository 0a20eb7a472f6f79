// Joins the machine, the picture and the panel. A picture is drawn only when something has changed.

import { Box3, Group, Matrix4, Vector3 } from 'three';
import { Machine } from '../targets/web/files/machine.js';
import { Meshes } from '../targets/web/files/meshes.js';
import { makeDials } from './dials.js';
import { byId } from './elements.js';
import { inspect } from './inspection.js';
import { Overlays } from './overlays.js';
import { addPanel } from './panel.js';
import { Stage } from './stage.js';
import { overDial, overSequence, Trace } from './trace.js';
import { watchForTrouble } from './trouble.js';

/** @import { Mesh } from 'three' */
/** @import { Sequence } from '../targets/web/files/rig.js' */
/** @import { Dial } from './dials.js' */
/** @import { Inspection } from './inspection.js' */

/**
 * What the viewer needs of the map that the generated C does not hold.
 * @typedef {object} Settings
 * @property {number} poses how many the self-test has
 * @property {number[]} world rig space in Blender's world, by columns
 * @property {number[]} wholeControls
 * @property {{control: number, value: number}[][]} quaternions w, x, y and z of those that are handles: each a
 *   control with the value 0, or else -1 and a fixed value
 */

const MEASURED_VERTICES = 400; // of each mesh, in framing the view

/**
 * Some of a mesh's vertices as they are drawn, in the world.
 * @param {Mesh} mesh
 */
function someVertices(mesh) {
  const { count } = mesh.geometry.attributes.position;
  const stride = Math.ceil(count / MEASURED_VERTICES);
  return Array.from({ length: Math.ceil(count / stride) }, (_, index) =>
    mesh.getVertexPosition(index * stride, new Vector3()).applyMatrix4(mesh.matrixWorld),
  );
}

export class Viewer {
  /** @type {(() => void)[]} */ #refreshers = [];
  /** @type {number | null} Of the previous frame, while something is moving. */ #lastTime = null;
  #framePending = false;
  #placeMark;
  #mesh = new Group();
  #scenery = Object.assign(new Group(), { visible: false });

  /**
   * @param {Inspection} inspection
   * @param {Meshes} meshes
   * @param {Settings} settings
   */
  constructor(inspection, meshes, settings) {
    const { rig } = inspection;
    this.inspection = inspection;
    this.settings = settings;
    this.machine = new Machine(rig, meshes);
    this.dials = makeDials(rig, settings);
    this.trace = new Trace(rig);
    this.trace.sweep = this.dials.length ? overDial(this.dials[0]) : undefined;
    this.overlays = new Overlays(this.machine.state, inspection.pins, byId('labels'));

    const { root, pieces } = this.machine.model;
    for (const { row, node } of pieces) (row.is_scenery ? this.#scenery : this.#mesh).add(node);
    root.add(this.#mesh, this.#scenery, this.overlays.root, this.trace.line);
    const hasMesh = this.#mesh.children.length > 0;
    const { bones, pins, sockets } = this.overlays;
    bones.visible = pins.visible = sockets.visible = !hasMesh;
    this.layers = [
      { name: 'Mesh', node: this.#mesh, count: this.#mesh.children.length },
      { name: 'Scenery', node: this.#scenery, count: this.#scenery.children.length },
      { name: 'Bones', node: bones, count: bones.count },
      { name: 'Pins', node: pins, count: pins.count },
      { name: 'Sockets', node: sockets, count: sockets.children.length },
    ].filter(({ count }) => count > 0);

    const canvas = /** @type {HTMLCanvasElement} */ (byId('canvas'));
    this.stage = new Stage(
      canvas,
      () => this.#measure(),
      () => this.changed(),
    );
    this.stage.scene.add(this.machine.object);
    if (pieces.length > 0) this.stage.addLight();
    addPanel(this);
    this.#placeMark = watchForTrouble(this);
    bones.visible ||= this.#bonesSayMore();
    this.stage.furnish();
    this.changed();
  }

  /** The points, in the world, of all that shows. With nothing to show, the bones'. */
  #measure() {
    this.#pose(0);
    this.machine.object.updateMatrixWorld();
    const shown = this.machine.model.pieces.filter(({ node }) => node.visible && node.parent?.visible);
    const points = shown.flatMap(({ meshes }) => meshes.flatMap(someVertices));
    return points.concat(this.overlays.points(points.length === 0), this.trace.drawnPoints());
  }

  /** Whether the mesh alone would leave much of the rig unseen, as a base plate would. */
  #bonesSayMore() {
    const size = (/** @type {Vector3[]} */ points) =>
      new Box3().setFromPoints(points).getSize(new Vector3()).length();
    const ofMesh = size(this.#measure());
    const moves = this.machine.model.pieces.some(({ row }) => row.bone >= 0 || row.joints.length > 0);
    return !moves || size(this.overlays.points(true)) > ofMesh;
  }

  /** @param {() => void} refresh is called after each new pose */
  onRefresh(refresh) {
    this.#refreshers.push(refresh);
  }

  /**
   * An event handler that also asks for a new picture.
   * @param {() => void} handler
   */
  action(handler) {
    return () => {
      handler();
      this.changed();
    };
  }

  /**
   * @param {Dial} dial
   * @param {number} value
   */
  turn(dial, value) {
    this.machine.playback.playing = false;
    dial.write(this.machine.state.controls, value);
    this.trace.sweep = overDial(dial);
    this.changed();
  }

  /**
   * @param {Sequence} sequence
   * @param {number} seconds
   */
  seek(sequence, seconds) {
    this.machine.seek(sequence.name, seconds);
    this.trace.sweep = overSequence(sequence);
    this.changed();
  }

  /**
   * Pauses a sequence that is playing. Resumes one that is paused, and starts any other.
   * @param {Sequence} sequence
   */
  toggle(sequence) {
    const { playback } = this.machine;
    const isCurrent = playback.sequence === sequence.name;
    const wasPlaying = isCurrent && playback.playing;
    this.seek(sequence, isCurrent && playback.seconds < sequence.duration ? playback.seconds : 0);
    playback.playing = !wasPlaying;
  }

  changed() {
    if (!this.#framePending) requestAnimationFrame((time) => this.#frame(time));
    this.#framePending = true;
  }

  /** @param {number} seconds since the last pose */
  #pose(seconds) {
    this.machine.update(seconds);
    for (const mesh of this.machine.model.pieces.flatMap(({ meshes }) => meshes)) {
      mesh.castShadow = mesh.receiveShadow = [mesh.material].flat().every(({ transparent }) => !transparent);
    }
    this.overlays.update();
    this.trace.update(this.machine.state.controls);
    for (const refresh of this.#refreshers) refresh();
  }

  /** @param {number} time in milliseconds */
  #frame(time) {
    this.#framePending = false;
    this.#pose((time - (this.#lastTime ?? time)) / 1000);
    this.stage.render();
    this.overlays.placeLabels(this.stage.camera, this.stage.canvas);
    this.#placeMark();
    this.#lastTime = this.machine.isMoving ? time : null;
    if (this.machine.isMoving) this.changed();
  }

  get idle() {
    return !this.#framePending;
  }
}

/** @param {(name: string) => ArrayBuffer | null} readFile */
export async function start(readFile) {
  const [json, wasm, glb] = ['settings.json', 'rig.wasm', 'mesh.glb'].map(readFile);
  if (!json || !wasm) throw new Error('The page is incomplete.');
  /** @type {Settings} */
  const settings = JSON.parse(new TextDecoder().decode(json));
  const meshes = glb ? await Meshes.parse(glb) : new Meshes();
  if (!glb) meshes.placement.makeRotationX(-Math.PI / 2).multiply(new Matrix4().fromArray(settings.world));
  return new Viewer(await inspect(wasm), meshes, settings);
}
