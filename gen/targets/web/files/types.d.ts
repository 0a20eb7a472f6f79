// What a program may use of a machine. Lengths are metres, and Y is up.

import type { Matrix4, Object3D, Quaternion, Ray, Vector3 } from 'three';

/** Each rig's package narrows these to its own names. */
export interface Names {
  control: string;
  output: string;
  socket: string;
  bone: string;
  sequence: string;
  variant: string;
  part: string;
}

/** Where to read the package's two files from, for a bundler that does not follow `new URL()`. */
export interface LoadOptions {
  wasm?: string | URL;
  mesh?: string | URL;
}

/** For sliders. A control is never clamped to its range. */
export interface Range {
  unit: string;
  min: number;
  max: number;
  initial: number;
}

export interface Fault<Bone extends string = string> {
  /** A driver without a value, an IK chain that does not reach, or an aim or a chain that is about to flip. */
  kinds: ('notFinite' | 'outOfDomain' | 'cannotClose' | 'singular')[];
  /** The first that is at fault, if a bone is. */
  bone: Bone | null;
}

export interface PlayOptions {
  loop?: boolean;
  /** 1 by default. Below 0 it plays backwards. */
  speed?: number;
  /** Seconds. By default the start, or the end when it plays backwards. */
  from?: number;
}

export interface Moment<Sequence extends string = string> {
  sequence: Sequence;
  seconds: number;
  loop?: boolean;
}

export interface Playback<Sequence extends string = string> {
  readonly sequence: Sequence | null;
  readonly seconds: number;
  /** Set it to pause and to resume. */
  playing: boolean;
  loop: boolean;
  speed: number;
}

/** A ray that looks for the ground, in the world. */
export interface Probe {
  /** The one that the ground holds. */
  bone: string;
  ray: Ray;
  /** A hit that is farther away does not count. */
  reach: number;
  /** The nearest hit counts, ahead or behind. */
  looksBehind: boolean;
}

/** In the world. Without a normal the ground is level. */
export interface Hit {
  point: Vector3;
  normal?: Vector3;
}

/** The meshes in an object, or your own way to cast a ray. */
export type Ground = Object3D | ((probe: Probe) => Hit | null);

/** A machine of any rig, as what is hitched to it sees it. */
export interface Carrier<Mount extends string = string> {
  /** Add it to a scene, and move it as you like. */
  readonly object: Object3D;
  /** The frame of a socket or, failing that, a bone: in the space of `object`, with Blender's local axes. */
  mountFrames(mount: Mount): { rest: Matrix4; posed: Matrix4 };
}

export interface Machine<Own extends Names = Names> extends Carrier<Own['socket'] | Own['bone']> {
  /** Set one, and the machine follows. A number that is not finite throws. */
  readonly controls: Record<Own['control'], number>;
  readonly ranges: Readonly<Record<Own['control'], Range>>;
  /** Gives the controls their defaults, and stops any sequence. */
  reset(): void;
  /** Null while the controls ask for a pose that is possible. */
  readonly fault: Fault<Own['bone']> | null;

  readonly outputs: Readonly<Record<Own['output'], number>>;
  /** Nodes that follow the sockets and riders. What you add to one rides along. */
  readonly sockets: Readonly<Record<Own['socket'], Object3D>>;
  /** The same for bones. Each stands at the head, with Y along the bone. */
  readonly bones: Readonly<Record<Own['bone'], Object3D>>;

  /** Setting null gives the default. A rig without variants has null. */
  variant: Own['variant'] | null;
  readonly variants: readonly Own['variant'][];

  /** Fades a part in, and the rest of its group out. */
  choosePart(part: Own['part']): void;
  readonly opacities: Readonly<Record<Own['part'], number>>;

  play(sequence: Own['sequence'], options?: PlayOptions): void;
  /** Poses the machine at one moment of a sequence, and pauses there. */
  seek(sequence: Own['sequence'], seconds: number): void;
  /** Poses it between two moments: all `from` at a weight of 0, and all `to` at 1. */
  blend(from: Moment<Own['sequence']>, to: Moment<Own['sequence']>, weight: number): void;
  readonly playback: Playback<Own['sequence']>;
  /** Of the sequences, in seconds. */
  readonly durations: Readonly<Record<Own['sequence'], number>>;

  /** What the rig's Shrinkwrap constraints stand on. With null, their heights are plain controls. */
  ground: Ground | null;

  /** Advances sequences and fades, and probes the ground. Until its first call, drawing does so, by the clock. */
  update(seconds: number): void;
  /** Whether a sequence or a fade wants more frames. */
  readonly isMoving: boolean;

  /**
   * Hangs this machine on a socket or a bone of another, whose child it becomes. Without a coupling its origin
   * goes on the mount, and it faces as the carrier does while the mount is at rest.
   */
  hitch<Mount extends string>(
    carrier: Carrier<Mount>,
    mount: NoInfer<Mount>,
    coupling?: Own['socket'] | Own['bone'],
  ): void;
  /** Turns a hitched machine about the mount, in the carrier's axes: a turn about Y is a trailer's yaw. */
  readonly swing: Quaternion;
  /** Leaves it standing where it is. */
  unhitch(): void;

  /** Takes it out of the scene, and frees what it alone has on the graphics card. */
  dispose(): void;
}
