// One instance of a rig inside its WebAssembly module: controls, pose, outputs and fades, all in rig space.

import { Matrix4 } from 'three';

/** @import { Bone, Rig, Socket } from './rig.js' */

const MATRIX_SIZE = 12;

/** The first bits of a rig_status, in order. */
const FAULTS = /** @type {const} */ (['notFinite', 'outOfDomain', 'cannotClose', 'singular']);

/** @type {FinalizationRegistry<{rig: Rig, address: number}>} */
const collected = new FinalizationRegistry(({ rig, address }) => rig.spares.push(address));

/**
 * @param {Matrix4} matrix
 * @param {ArrayLike<number>} numbers 3x4 by rows
 */
function setRows(matrix, numbers, first = 0) {
  for (let i = 0; i < MATRIX_SIZE; i++) matrix.elements[(i % 4) * 4 + Math.floor(i / 4)] = numbers[first + i];
}

export class State {
  /** Counts the poses, so that what follows the state can tell when it is behind. */
  version = 0;

  /** @param {Rig} rig */
  constructor(rig) {
    this.rig = rig;
    this.address = rig.calls.create(rig.spares.pop() ?? 0);
    if (!this.address) throw new Error("the rig's default variant lacks a material");
    collected.register(this, { rig, address: this.address });
    /** Each bone's, as of the last update. */
    this.deformations = rig.bones.map(() => new Matrix4());
    this.#readPose();
  }

  /** These may be written, with finite numbers. */
  get controls() {
    return this.rig.reals(this.rig.calls.controls_of(this.address), this.rig.controls.length);
  }

  get outputs() {
    return this.rig.reals(this.rig.calls.outputs_of(this.address), this.rig.outputs.length);
  }

  get opacities() {
    return this.rig.reals(this.rig.calls.opacities_of(this.address), this.rig.parts.length);
  }

  get settledOpacities() {
    return this.rig.reals(this.rig.calls.settled_opacities(this.address), this.rig.parts.length);
  }

  get isFading() {
    const { opacities } = this;
    return this.settledOpacities.some((opacity, index) => opacity !== opacities[index]);
  }

  /** @returns {import('./types.js').Fault | null} */
  get fault() {
    const [status, bone] = this.rig.reals(this.rig.calls.find_fault(this.address), 2);
    const kinds = FAULTS.filter((_, bit) => status & (1 << bit));
    return kinds.length > 0 ? { kinds, bone: this.rig.bones[bone]?.name ?? null } : null;
  }

  /** Poses the bones and works out the outputs, if a control has changed. */
  update() {
    if (this.rig.calls.update(this.address)) this.#readPose();
  }

  #readPose() {
    const numbers = this.rig.reals(
      this.rig.calls.deformations(this.address),
      this.rig.bones.length * MATRIX_SIZE,
    );
    for (const [index, matrix] of this.deformations.entries()) setRows(matrix, numbers, index * MATRIX_SIZE);
    this.version++;
  }

  /**
   * As of the last update, without its scale.
   * @param {Bone | Socket} mount
   */
  frame(mount) {
    return this.rig.frame(this.rig.calls.posed_frame(this.address, 'bone' in mount, mount.index));
  }
}
