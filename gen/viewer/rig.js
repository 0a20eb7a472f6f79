// The generated C and the runtime, as WebAssembly. glue.c is the other side.

import { Matrix4, Quaternion, Vector3 } from 'three';

const MATRIX_SIZE = 12;

// Twelve numbers, 3x4 by rows.
export function setMatrix(matrix, numbers) {
  return matrix.set(...numbers, 0, 0, 0, 1);
}

export function origin(matrix) {
  return new Vector3().setFromMatrixPosition(matrix);
}

export class Rig {
  controls = [];
  bones = [];
  sockets = [];
  riders = [];
  pins = [];
  variants = [];
  sequences = [];
  parts = [];
  report = '';
  #wasm;

  static async load(bytes) {
    const rig = new Rig();
    rig.#wasm = (await WebAssembly.instantiate(bytes, { env: rig.#imports() })).instance.exports;
    rig.#wasm.start();
    rig.passes = Boolean(rig.#wasm.selftest());
    return rig;
  }

  #imports() {
    const text = (address) => this.#text(address);
    const vector = (address) => new Vector3(...this.#reals(address, 3));
    const frame = (address) => {
      const [x, y, z, w, ...origin] = this.#reals(address, 7);
      return new Matrix4().makeRotationFromQuaternion(new Quaternion(x, y, z, w)).setPosition(...origin);
    };
    const add = (list, item) => list.push({ index: list.length, ...item });
    return {
      add_control: (name, unit, min, max, initial) =>
        add(this.controls, { name: text(name), unit: text(unit), min, max, initial }),
      add_bone: (name, rest, length) =>
        add(this.bones, { name: text(name), rest: frame(rest), length, deform: new Matrix4() }),
      add_socket: (name, bone, rest, isRider) =>
        add(isRider ? this.riders : this.sockets, { name: text(name), bone, rest: frame(rest) }),
      add_pin: (bone, carrier, point, axis) =>
        add(this.pins, { bone, carrier, point: vector(point), axis: vector(axis) }),
      add_variant: (name, isDefault) =>
        add(this.variants, { name: text(name), isDefault: Boolean(isDefault), materials: new Map() }),
      add_material: (slot, material) => this.variants.at(-1).materials.set(text(slot), text(material)),
      add_sequence: (name, duration) => add(this.sequences, { name: text(name), duration }),
      add_part: (name, group, control) => add(this.parts, { name: text(name), group, control }),
      add_report: (_, piece) => (this.report += text(piece)),
    };
  }

  #text(address) {
    const bytes = new Uint8Array(this.#wasm.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  #reals(address, count) {
    return new Float64Array(this.#wasm.memory.buffer, address, count);
  }

  // The controls' values, which may be written.
  get values() {
    return this.#reals(this.#wasm.control_values(), this.controls.length);
  }

  get opacities() {
    return this.#reals(this.#wasm.part_opacities(), this.parts.length);
  }

  // Brings each bone's `deform` up to date with the values.
  evaluate() {
    const matrices = this.#reals(this.#wasm.evaluate(), this.bones.length * MATRIX_SIZE);
    for (const { deform, index } of this.bones) {
      setMatrix(deform, matrices.subarray(index * MATRIX_SIZE, (index + 1) * MATRIX_SIZE));
    }
  }

  // Where a frame that rides on a bone is now. Bone -1 is rig space.
  carried(bone, rest) {
    return bone < 0 ? rest.clone() : rest.clone().premultiply(this.bones[bone].deform);
  }

  pinPlace({ carrier, point }) {
    return origin(this.carried(carrier, new Matrix4().setPosition(point)));
  }

  // The farthest that a tracked bone is from a pin, in metres, by the matrices that three.js skins with.
  // A bone that aims at a pin is measured from the line of its axis.
  pinError() {
    return this.pins.reduce((worst, pin) => {
      const { rest, deform } = this.bones[pin.bone];
      const gap = this.pinPlace(pin).sub(origin(this.carried(pin.bone, rest)));
      const axis = pin.axis.clone().transformDirection(deform);
      return Math.max(worst, gap.addScaledVector(axis, -gap.dot(axis)).length());
    }, 0);
  }

  sample(sequence, seconds) {
    this.#wasm.sample(sequence.index, seconds);
  }

  // True while some part is still fading.
  fadeParts(seconds) {
    const before = [...this.opacities];
    this.#wasm.fade_parts(seconds);
    if (seconds > 0) return this.opacities.some((opacity, index) => opacity !== before[index]);
    return this.partGroups.some((group) => this.opacities[this.shownPart(group).index] < 1);
  }

  get partGroups() {
    return [...new Set(this.parts.map((part) => part.group))];
  }

  members(group) {
    return this.parts.filter((part) => part.group === group && part.control >= 0);
  }

  shownPart(group) {
    const members = this.members(group);
    return members.find((part) => this.values[part.control] > 0.001) ?? members[0];
  }

  showPart(shown) {
    const isShown = (part) => part.control === shown.control;
    const rivals = this.parts.filter(isShown).flatMap((part) => this.members(part.group));
    for (const part of rivals) this.values[part.control] = Number(isShown(part));
  }

  reset() {
    this.values.set(this.controls.map((control) => control.initial));
  }
}
