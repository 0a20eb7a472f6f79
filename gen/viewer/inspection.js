// A rig with what only the viewer asks of it: its self-test and its pins. glue.c is the other side.

import { Matrix4, Vector3 } from 'three';
import { Rig } from '../targets/web/files/rig.js';

/** @import { State } from '../targets/web/files/state.js' */

/**
 * A point on `carrier` that holds `bone`, by its head if `axis` is zero, and otherwise on that line.
 * @typedef {{bone: number, carrier: number, point: Vector3, axis: Vector3}} Pin
 * @typedef {{rig: Rig, pins: Pin[], passes: boolean, report: string}} Inspection
 */

/**
 * @param {ArrayBuffer} wasm
 * @returns {Promise<Inspection>}
 */
export async function inspect(wasm) {
  /** @type {Pin[]} */
  const pins = [];
  let report = '';
  /** @type {(address: number) => Vector3} */
  const vector = (address) => new Vector3().fromArray(rig.reals(address, 3));
  const rig = await Rig.load(wasm, {
    add_pin: (bone, carrier, point, axis) =>
      pins.push({ bone, carrier, point: vector(point), axis: vector(axis) }),
    add_report(_, piece) {
      report += rig.text(piece);
    },
  });
  rig.calls.describe_pins();
  const passes = rig.calls.selftest() !== 0;
  return { rig, pins, passes, report };
}

/** @param {Matrix4} frame */
export function origin(frame) {
  return new Vector3().setFromMatrixPosition(frame);
}

/**
 * Where a frame that rides on a bone is now, scale included. Bone -1 is rig space.
 * @param {State} state
 * @param {number} bone
 * @param {Matrix4} rest
 */
export function carried(state, bone, rest) {
  return bone < 0 ? rest.clone() : rest.clone().premultiply(state.deformations[bone]);
}

/**
 * @param {State} state
 * @param {Pin} pin
 */
export function pinPlace(state, { carrier, point }) {
  return origin(carried(state, carrier, new Matrix4().setPosition(point)));
}

/**
 * How far a pin's bone is from it, in metres, by the matrices that move the mesh.
 * @param {State} state
 * @param {Pin} pin
 */
export function pinGap(state, pin) {
  const gap = pinPlace(state, pin).sub(origin(carried(state, pin.bone, state.rig.bones[pin.bone].rest)));
  const axis = pin.axis.clone().transformDirection(state.deformations[pin.bone]);
  return gap.addScaledVector(axis, -gap.dot(axis)).length();
}
