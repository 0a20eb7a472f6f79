// Plays one sequence at a time into the rig's controls.

export class Player {
  sequence = null;
  seconds = 0;
  playing = false;
  loops = false;
  #rig;

  constructor(rig) {
    this.#rig = rig;
  }

  seek(sequence, seconds) {
    Object.assign(this, { sequence, seconds, playing: false });
    this.#rig.sample(sequence, seconds);
  }

  // Pauses a sequence that is playing. Resumes one that is paused, and starts any other.
  toggle(sequence) {
    const current = sequence === this.sequence;
    const wasPlaying = current && this.playing;
    this.seek(sequence, current && this.seconds < sequence.duration ? this.seconds : 0);
    this.playing = !wasPlaying;
  }

  stop() {
    Object.assign(this, { sequence: null, playing: false });
  }

  advance(seconds) {
    if (!this.playing) return;
    const { duration } = this.sequence;
    const time = this.seconds + seconds;
    const wraps = this.loops && duration > 0;
    this.seek(this.sequence, wraps ? time % duration : Math.min(time, duration));
    this.playing = wraps || time < duration;
  }
}
