// Plays one sequence at a time into a state's controls.

import { named } from './rig.js';

/** @import { State } from './state.js' */
/** @import { Moment, Playback, PlayOptions } from './types.js' */

/** @implements {Playback} */
export class Player {
  /** @type {string | null} */ sequence = null;
  seconds = 0;
  playing = false;
  loop = false;
  speed = 1;
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {string} name */
  #find(name) {
    return named(this.#state.rig.sequences, name, 'sequence');
  }

  /**
   * @param {string} sequence
   * @param {number} seconds
   */
  seek(sequence, seconds) {
    const { rig, address } = this.#state;
    if (!rig.calls.sample(address, this.#find(sequence).index, seconds, false)) {
      throw new RangeError(`cannot play a sequence at ${seconds} seconds`);
    }
    Object.assign(this, { sequence, seconds, playing: false });
  }

  /**
   * @param {string} sequence
   * @param {PlayOptions} options
   */
  play(sequence, { loop = false, speed = 1, from = speed < 0 ? this.#find(sequence).duration : 0 }) {
    this.seek(sequence, from);
    Object.assign(this, { loop, speed, playing: true });
  }

  /**
   * @param {Moment} from
   * @param {Moment} to
   * @param {number} weight
   */
  blend(from, to, weight) {
    const { rig, address } = this.#state;
    const moments = [from, to].flatMap((at) => [this.#find(at.sequence).index, at.seconds, at.loop ?? false]);
    if (!rig.calls.blend(address, ...moments, weight)) throw new RangeError('a blend takes finite numbers');
    this.playing = false;
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.playing || this.sequence === null) return;
    const { duration } = this.#find(this.sequence);
    const time = this.seconds + seconds * this.speed;
    const wraps = this.loop && duration > 0;
    const inside = wraps
      ? time - Math.floor(time / duration) * duration
      : Math.min(Math.max(time, 0), duration);
    this.seek(this.sequence, inside);
    this.playing = wraps || (this.speed < 0 ? time > 0 : time < duration);
  }
}
