// The path that a socket, or the end of a bone, takes over a control's range or through a sequence.

import * as THREE from 'three';
import { State } from '../targets/web/files/state.js';
import { origin } from './inspection.js';
import { onTop } from './overlays.js';

/** @import { Rig, Sequence } from '../targets/web/files/rig.js' */
/** @import { Dial } from './dials.js' */

/**
 * @typedef {{name: string, kind: string, bone: number, rest: THREE.Vector3}} Point
 * @typedef {{name: string, set: (state: State, fraction: number) => void}} Sweep
 */

const SAMPLES = 241;
const COLOUR = 0xff7a00;

/**
 * @param {Dial} dial
 * @returns {Sweep}
 */
export function overDial({ bone, label, min, max, isWhole, write }) {
  return {
    name: `${bone} ${label}`.trim(),
    set(state, fraction) {
      const value = min + (max - min) * fraction;
      write(state.controls, isWhole ? Math.round(value) : value);
    },
  };
}

/**
 * @param {Sequence} sequence
 * @returns {Sweep}
 */
export function overSequence({ index, name, duration }) {
  return {
    name,
    set: ({ rig, address }, fraction) => rig.calls.sample(address, index, fraction * duration, false),
  };
}

export class Trace {
  /** @type {Point | undefined} */ point;
  /** @type {Sweep | undefined} */ sweep;
  /** In metres. */
  length = 0;
  #geometry = new THREE.BufferGeometry().setFromPoints(
    Array.from({ length: SAMPLES }, () => new THREE.Vector3()),
  );
  /** A line is one pixel wide, so the samples are drawn too. Their spacing shows the speed. */
  line = onTop(new THREE.Line(this.#geometry, new THREE.LineBasicMaterial({ color: COLOUR }))).add(
    onTop(
      new THREE.Points(
        this.#geometry,
        new THREE.PointsMaterial({ color: COLOUR, size: 3, sizeAttenuation: false }),
      ),
    ),
  );
  /** @type {unknown[]} What the line was last worked out from. */ #inputs = [];
  #scratch;

  /** @param {Rig} rig */
  constructor(rig) {
    this.#scratch = new State(rig);
    const sockets = rig.sockets.map(({ name, bone, rest, isRider }) => {
      return { name, bone, kind: isRider ? 'Objects' : 'Sockets', rest: origin(rest) };
    });
    const tails = rig.bones.map(({ name, index, rest, length }) => {
      return {
        name,
        bone: index,
        kind: 'Ends of bones',
        rest: new THREE.Vector3(0, length, 0).applyMatrix4(rest),
      };
    });
    /** @type {Point[]} */
    this.points = [...sockets.filter(({ bone }) => bone >= 0), ...tails];
  }

  /** @param {Float64Array} controls those that the sweep does not set stay as these are */
  update(controls) {
    const { point, sweep } = this;
    const scratch = this.#scratch;
    this.line.visible = Boolean(point && sweep);
    if (!point || !sweep) return;
    scratch.controls.set(controls);
    sweep.set(scratch, 0);
    const inputs = [point, sweep.name, ...scratch.controls];
    if (inputs.every((input, index) => input === this.#inputs[index])) return;
    this.#inputs = inputs;

    const places = Array.from({ length: SAMPLES }, (_, sample) => {
      scratch.controls.set(controls);
      sweep.set(scratch, sample / (SAMPLES - 1));
      scratch.update();
      return point.rest.clone().applyMatrix4(scratch.deformations[point.bone]);
    });
    this.#geometry.setFromPoints(places);
    this.length = places.slice(1).reduce((sum, place, index) => sum + place.distanceTo(places[index]), 0);
  }

  /** In the world. */
  drawnPoints() {
    const { position } = this.#geometry.attributes;
    return Array.from({ length: this.line.visible ? SAMPLES : 0 }, (_, sample) =>
      new THREE.Vector3().fromBufferAttribute(position, sample).applyMatrix4(this.line.matrixWorld),
    );
  }
}
