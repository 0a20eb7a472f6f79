// A rig's generated C and the runtime, as WebAssembly, and what it says about itself. glue.c is the other side.

import { Matrix4, Quaternion, Vector3 } from 'three';

/**
 * @typedef {{index: number, name: string}} Named
 * @typedef {Named & {unit: string, min: number, max: number, initial: number}} Control
 * @typedef {Named & {rest: Matrix4, length: number}} Bone
 * @typedef {Named & {rest: Matrix4, bone: number, isRider: boolean}} Socket
 * @typedef {Named & {duration: number}} Sequence
 * @typedef {Named & {group: number, control: number}} Part
 * @typedef {Record<string, (...numbers: number[]) => unknown>} Imports
 */

const UNIT_SCALE = new Vector3(1, 1, 1);

/**
 * @template {Named} Item
 * @param {Item[]} list
 * @param {Omit<Item, 'index'>} item
 */
function add(list, item) {
  list.push(/** @type {Item} */ ({ index: list.length, ...item }));
}

/**
 * Throws unless the list has an item of this name.
 * @template {Named} Item
 * @param {Item[]} list
 * @param {string} name
 * @param {string} noun
 */
export function named(list, name, noun) {
  const found = list.find((item) => item.name === name);
  if (found) return found;
  const names = [...new Set(list.map((item) => JSON.stringify(item.name)))].join(', ');
  throw new RangeError(`there is no ${noun} ${JSON.stringify(name)}; the rig has ${names || 'none'}`);
}

export class Rig {
  /** @type {Control[]} */ controls = [];
  /** @type {(Named & {unit: string})[]} */ outputs = [];
  /** @type {Bone[]} */ bones = [];
  /** @type {Socket[]} */ sockets = [];
  /** @type {(Named & {isDefault: boolean})[]} */ variants = [];
  /** @type {Sequence[]} */ sequences = [];
  /** @type {Part[]} */ parts = [];
  /** @type {{bone: number, reach: number, looksBehind: boolean}[]} */ probes = [];
  /** @type {Record<string, (...values: (number | boolean)[]) => number>} */ calls = {};
  /** @type {number[]} The addresses of states that are no longer in use. */ spares = [];
  #memory = new WebAssembly.Memory({ initial: 0 });

  /**
   * @param {BufferSource} bytes
   * @param {Imports} [imports] for any more C that the module holds
   */
  static async load(bytes, imports) {
    const rig = new Rig();
    const { instance } = await WebAssembly.instantiate(bytes, { env: { ...rig.#imports(), ...imports } });
    const { memory, ...calls } = instance.exports;
    rig.#memory = /** @type {WebAssembly.Memory} */ (memory);
    rig.calls = /** @type {Rig['calls']} */ (calls);
    rig.calls.start();
    return rig;
  }

  /** @returns {Imports} */
  #imports() {
    return {
      add_control: (name, unit, min, max, initial) =>
        add(this.controls, { name: this.text(name), unit: this.text(unit), min, max, initial }),
      add_output: (name, unit) => add(this.outputs, { name: this.text(name), unit: this.text(unit) }),
      add_bone: (name, rest, length) =>
        add(this.bones, { name: this.text(name), rest: this.frame(rest), length }),
      add_socket: (name, bone, rest, isRider) =>
        add(this.sockets, { name: this.text(name), bone, rest: this.frame(rest), isRider: isRider !== 0 }),
      add_probe: (bone, reach, looksBehind) =>
        this.probes.push({ bone, reach, looksBehind: looksBehind !== 0 }),
      add_variant: (name, isDefault) =>
        add(this.variants, { name: this.text(name), isDefault: isDefault !== 0 }),
      add_sequence: (name, duration) => add(this.sequences, { name: this.text(name), duration }),
      add_part: (name, group, control) => add(this.parts, { name: this.text(name), group, control }),
    };
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * A view that lasts until the memory next grows.
   * @param {number} address
   * @param {number} count
   */
  reals(address, count) {
    return new Float64Array(this.#memory.buffer, address, count);
  }

  /** @param {number} address of a rig_rigid */
  frame(address) {
    const numbers = this.reals(address, 7);
    const [origin, turn] = [new Vector3().fromArray(numbers, 4), new Quaternion().fromArray(numbers)];
    return new Matrix4().compose(origin, turn, UNIT_SCALE);
  }
}
