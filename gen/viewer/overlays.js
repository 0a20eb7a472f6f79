// Bones, pins and sockets, drawn over the mesh.

import * as THREE from 'three';
import { origin } from './rig.js';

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

function onTop(object) {
  Object.assign(object.material, { depthTest: false, transparent: true, toneMapped: false });
  return Object.assign(object, { renderOrder: 1, frustumCulled: false });
}

function marks(geometry, options, count) {
  return onTop(new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(options), count));
}

export class Overlays {
  root = new THREE.Group();
  chosenBone = null;
  #rig;
  #size;
  #sockets; // those that are not pins
  #labels = new Map();

  constructor(rig, labelLayer) {
    this.#rig = rig;
    this.labelLayer = labelLayer;
    const isPin = ({ bone, rest }) =>
      rig.pins.some((pin) => pin.carrier === bone && pin.point.distanceTo(origin(rest)) < 1e-6);
    this.#sockets = rig.sockets.filter((socket) => !isPin(socket));
    this.bones = marks(boneGeometry(), { vertexColors: true }, rig.bones.length);
    this.pins = marks(new THREE.SphereGeometry(0.8, 12, 8), { color: PIN_COLOUR }, rig.pins.length);
    this.sockets = new THREE.Group();
    for (const _ of this.#sockets) {
      this.sockets.add(Object.assign(onTop(new THREE.AxesHelper(6)), { matrixAutoUpdate: false }));
    }
    this.root.add(this.bones, this.pins, this.sockets);
    const extent = new THREE.Box3().setFromPoints(this.#boneEnds()).getSize(new THREE.Vector3());
    this.#size = MARK_SIZE * (extent.length() || 1);
  }

  #boneEnds() {
    return this.#rig.bones.flatMap(({ index, rest, length }) =>
      [0, length].map((y) => new THREE.Vector3(0, y, 0).applyMatrix4(this.#rig.carried(index, rest))));
  }

  points() {
    return this.#boneEnds().map((point) => point.applyMatrix4(this.root.matrixWorld));
  }

  update() {
    const uniform = new THREE.Vector3().setScalar(this.#size);
    for (const bone of this.#rig.bones) {
      const length = bone.length || 4 * this.#size;
      const width = bone.length ? Math.min(length / 8, 2 * this.#size) : this.#size;
      const frame = this.#rig.carried(bone.index, bone.rest);
      this.bones.setMatrixAt(bone.index, frame.scale(new THREE.Vector3(width, length, width)));
      this.bones.setColorAt(bone.index, bone === this.chosenBone ? CHOSEN_COLOUR : BONE_COLOUR);
    }
    for (const pin of this.#rig.pins) {
      this.pins.setMatrixAt(pin.index, new THREE.Matrix4().scale(uniform).setPosition(this.#rig.pinPlace(pin)));
    }
    this.#sockets.forEach(({ bone, rest }, i) => {
      this.sockets.children[i].matrix = this.#rig.carried(bone, rest).scale(uniform);
    });
    this.bones.instanceMatrix.needsUpdate = this.pins.instanceMatrix.needsUpdate = true;
    this.bones.instanceColor.needsUpdate = true;
  }

  // A point along a bone as it is drawn, in rig space: 0 is the head and 1 the tail.
  drawnPoint(bone, along) {
    const matrix = new THREE.Matrix4();
    this.bones.getMatrixAt(bone.index, matrix);
    return new THREE.Vector3(0, along, 0).applyMatrix4(matrix);
  }

  // Names the sockets, when they show, and the chosen bone.
  placeLabels(camera, canvas) {
    const places = new Map();
    if (this.sockets.visible) {
      this.#sockets.forEach((socket, i) => places.set(socket, origin(this.sockets.children[i].matrix)));
    }
    if (this.chosenBone) places.set(this.chosenBone, this.drawnPoint(this.chosenBone, 0));
    for (const label of this.#labels.values()) label.hidden = true;
    for (const [item, place] of places) {
      const { x, y, z } = place.applyMatrix4(this.root.matrixWorld).project(camera);
      const label = this.#label(item);
      label.hidden = Math.abs(z) > 1;
      label.style.translate = `${(1 + x) * canvas.clientWidth / 2}px ${(1 - y) * canvas.clientHeight / 2}px`;
    }
  }

  #label(item) {
    if (!this.#labels.has(item)) {
      const label = Object.assign(document.createElement('span'), { textContent: item.name });
      this.#labels.set(item, this.labelLayer.appendChild(label));
    }
    return this.#labels.get(item);
  }
}
