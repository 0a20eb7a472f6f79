// Bones, pins and sockets, drawn over the mesh.

import * as THREE from 'three';
import { element } from './elements.js';
import { carried, origin, pinPlace } from './inspection.js';

/** @import { Bone, Named } from '../targets/web/files/rig.js' */
/** @import { State } from '../targets/web/files/state.js' */
/** @import { Pin } from './inspection.js' */

const BONE_COLOUR = new THREE.Color(0x2f8cff);
const CHOSEN_COLOUR = new THREE.Color(0xffc400);
const PIN_COLOUR = 0xff2d95;
const MARK_SIZE = 0.006; // of the rig's size

// Blender's octahedron, along Y. Its faces are shaded by their colours, so that it needs no light.
function boneGeometry() {
  const geometry = new THREE.OctahedronGeometry(1);
  const { position } = geometry.attributes;
  const shades = [];
  for (let i = 0; i < position.count; i++) {
    const y = Math.round(position.getY(i));
    position.setY(i, y === 0 ? 0.15 : Math.max(y, 0));
    const shade = [1, 0.45, 0.7, 0.3, 0.55, 0.85, 0.4, 0.65][Math.floor(i / 3)];
    shades.push(shade, shade, shade);
  }
  return geometry.setAttribute('color', new THREE.Float32BufferAttribute(shades, 3));
}

/**
 * @template {THREE.Object3D & {material: object}} Drawn
 * @param {Drawn} object
 * @returns {Drawn}
 */
export function onTop(object) {
  Object.assign(object.material, { depthTest: false, transparent: true, toneMapped: false });
  return Object.assign(object, { renderOrder: 1, frustumCulled: false });
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.MeshBasicMaterialParameters} options
 * @param {number} count
 */
function marks(geometry, options, count) {
  return onTop(new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(options), count));
}

export class Overlays {
  root = new THREE.Group();
  sockets = new THREE.Group();
  /** @type {Bone | null} */ chosenBone = null;
  /** @type {Map<Named, HTMLElement>} */ #labels = new Map();
  #labelLayer;
  #state;
  #pins;
  #size;
  #sockets; // those that are neither pins nor riders

  /**
   * @param {State} state
   * @param {Pin[]} pins
   * @param {HTMLElement} labelLayer
   */
  constructor(state, pins, labelLayer) {
    const { rig } = state;
    this.#state = state;
    this.#pins = pins;
    this.#labelLayer = labelLayer;
    this.#sockets = rig.sockets.filter(
      ({ bone, rest, isRider }) =>
        !isRider && !pins.some((pin) => pin.carrier === bone && pin.point.distanceTo(origin(rest)) < 1e-6),
    );
    this.bones = marks(boneGeometry(), { vertexColors: true }, rig.bones.length);
    this.pins = marks(new THREE.SphereGeometry(0.8, 12, 8), { color: PIN_COLOUR }, pins.length);
    for (const _ of this.#sockets) {
      this.sockets.add(Object.assign(onTop(new THREE.AxesHelper(6)), { matrixAutoUpdate: false }));
    }
    this.root.add(this.bones, this.pins, this.sockets);
    const ends = rig.bones.flatMap(({ index, rest, length }) =>
      [0, length].map((y) => new THREE.Vector3(0, y, 0).applyMatrix4(carried(state, index, rest))),
    );
    const places = this.#sockets.map(({ bone, rest }) => origin(carried(state, bone, rest)));
    const extent = new THREE.Box3().setFromPoints(ends.concat(places)).getSize(new THREE.Vector3());
    this.#size = MARK_SIZE * (extent.length() || 1);
  }

  /**
   * Of the layers that show, in the world.
   * @param {boolean} withBones whether they show or not
   */
  points(withBones) {
    const bones = withBones || this.bones.visible ? this.#state.rig.bones : [];
    return [
      ...bones.flatMap((bone) => [0, 1].map((along) => this.drawnPoint(bone, along))),
      ...(this.pins.visible ? this.#pins : []).map((pin) => pinPlace(this.#state, pin)),
      ...(this.sockets.visible ? this.sockets.children : []).map(({ matrix }) => origin(matrix)),
    ].map((point) => point.applyMatrix4(this.root.matrixWorld));
  }

  update() {
    const state = this.#state;
    const uniform = new THREE.Vector3().setScalar(this.#size);
    for (const bone of state.rig.bones) {
      const length = bone.length || 4 * this.#size;
      const width = bone.length ? Math.min(length / 8, 2 * this.#size) : this.#size;
      const frame = carried(state, bone.index, bone.rest);
      this.bones.setMatrixAt(bone.index, frame.scale(new THREE.Vector3(width, length, width)));
      this.bones.setColorAt(bone.index, bone === this.chosenBone ? CHOSEN_COLOUR : BONE_COLOUR);
    }
    for (const [index, pin] of this.#pins.entries()) {
      this.pins.setMatrixAt(index, new THREE.Matrix4().scale(uniform).setPosition(pinPlace(state, pin)));
    }
    for (const [index, { bone, rest }] of this.#sockets.entries()) {
      this.sockets.children[index].matrix = carried(state, bone, rest).scale(uniform);
    }
    this.bones.instanceMatrix.needsUpdate = this.pins.instanceMatrix.needsUpdate = true;
    if (this.bones.instanceColor) this.bones.instanceColor.needsUpdate = true;
  }

  /**
   * A point along a bone as it is drawn, in rig space.
   * @param {Bone} bone
   * @param {number} along 0 is the head and 1 the tail
   */
  drawnPoint(bone, along) {
    const matrix = new THREE.Matrix4();
    this.bones.getMatrixAt(bone.index, matrix);
    return new THREE.Vector3(0, along, 0).applyMatrix4(matrix);
  }

  /**
   * Names the sockets, when they show, and the chosen bone.
   * @param {THREE.Camera} camera
   * @param {HTMLElement} canvas
   */
  placeLabels(camera, canvas) {
    /** @type {Map<Named, THREE.Vector3>} */
    const places = new Map();
    for (const [index, socket] of this.sockets.visible ? this.#sockets.entries() : []) {
      places.set(socket, origin(this.sockets.children[index].matrix));
    }
    if (this.chosenBone) places.set(this.chosenBone, this.drawnPoint(this.chosenBone, 0));
    for (const label of this.#labels.values()) label.hidden = true;
    for (const [item, place] of places) {
      const label = this.#labels.get(item) ?? this.#labelLayer.appendChild(element('span', {}, item.name));
      this.#labels.set(item, label);
      placeOver(label, place.applyMatrix4(this.root.matrixWorld).project(camera), canvas);
    }
  }
}

/**
 * @param {HTMLElement} label
 * @param {THREE.Vector3} place as the camera projects it
 * @param {HTMLElement} canvas
 */
export function placeOver(label, { x, y, z }, canvas) {
  label.hidden = Math.abs(z) > 1;
  label.style.translate = `${((1 + x) * canvas.clientWidth) / 2}px ${((1 - y) * canvas.clientHeight) / 2}px`;
}
