// One machine in a three.js scene. types.d.ts describes what a program may use.

import { Group, Matrix4, Object3D, Quaternion, Vector3 } from 'three';
import { hangsOn, probeGround } from './ground.js';
import { Model } from './model.js';
import { Player } from './player.js';
import { named } from './rig.js';
import { State } from './state.js';

/** @import { Meshes } from './meshes.js' */
/** @import { Bone, Named, Rig, Socket } from './rig.js' */
/** @import * as Api from './types.js' */

/** Gives a socket three.js's axes, so that an Empty that stands upright in Blender has no turn. */
const Z_UP = new Matrix4().makeRotationX(Math.PI / 2);

/**
 * An object with a property for each item and room for no other, so that a misspelt name throws.
 * @template {Named} Item
 * @template Value
 * @param {Item[]} items
 * @param {(item: Item) => Value} get
 * @param {(item: Item, value: Value) => void} [set]
 * @returns {Record<string, Value>}
 */
function byName(items, get, set) {
  /** @param {Item} item */
  const property = (item) => ({
    enumerable: true,
    get: () => get(item),
    set: set && ((/** @type {Value} */ value) => set(item, value)),
  });
  return Object.seal(
    Object.create(null, Object.fromEntries(items.map((item) => [item.name, property(item)]))),
  );
}

/**
 * The numbers of a rig_rigid, which drops any scale.
 * @param {Matrix4} frame
 */
function rigid(frame) {
  const [origin, turn] = [new Vector3(), new Quaternion()];
  frame.decompose(origin, turn, new Vector3());
  return [...turn, ...origin];
}

/**
 * @param {Object3D} node
 * @param {Matrix4} frame
 */
function put(node, frame) {
  frame.decompose(node.position, node.quaternion, new Vector3());
}

/** three.js brings its matrices up to date before it draws or measures, and so the machine too. */
class Root extends Group {
  /** Another rig's package has a class of its own, so this stands in for `instanceof`. */
  isMachine = true;
  beforeFrame = () => {};
  beforeQuery = () => {};

  /** @override @param {boolean} [force] */
  updateMatrixWorld(force) {
    this.beforeFrame();
    super.updateMatrixWorld(force);
  }

  /** @override @param {Parameters<Group['updateWorldMatrix']>} options */
  updateWorldMatrix(...options) {
    this.beforeQuery();
    super.updateWorldMatrix(...options);
  }
}

/** @implements {Api.Machine} */
export class Machine {
  object = new Root();
  swing = new Quaternion();
  /** @type {Api.Ground | null} */ ground = null;
  /** @type {string | null} */ #variant = null;
  /** @type {Map<Bone | Socket, Object3D>} */ #nodes = new Map();
  /** @type {{carrier: Api.Carrier, mount: string, coupling?: string} | null} */ #hitch = null;
  /** @type {number | null} Milliseconds, while something moves by the clock. */ #lastFrame = null;
  #followsClock = true;
  #shownVersion = 0;

  /**
   * @param {Rig} rig
   * @param {Meshes} meshes
   */
  constructor(rig, meshes) {
    this.rig = rig;
    this.state = new State(rig);
    this.playback = new Player(this.state);
    this.model = new Model(meshes, this.state);
    this.object.add(this.model.root);
    this.object.beforeFrame = () => this.#onFrame();
    this.object.beforeQuery = () => this.#pose();

    this.controls = byName(rig.controls, ({ index }) => this.state.controls[index], this.#set.bind(this));
    this.ranges = byName(rig.controls, ({ unit, min, max, initial }) => ({ unit, min, max, initial }));
    this.outputs = byName(rig.outputs, ({ index }) => this.#posed().outputs[index]);
    this.sockets = byName(rig.sockets, (socket) => this.#node(socket));
    this.bones = byName(rig.bones, (bone) => this.#node(bone));
    this.durations = byName(rig.sequences, ({ duration }) => duration);
    this.opacities = byName(rig.parts, ({ index }) => this.state.opacities[index]);
    this.variants = (meshes.pieces.length > 0 ? meshes : rig).variants.map(({ name }) => name);
    this.variant = null;
    this.#pose();
  }

  /**
   * @param {Named} control
   * @param {number} value
   */
  #set({ index, name }, value) {
    if (!Number.isFinite(value))
      throw new RangeError(`${JSON.stringify(name)} takes a finite number, not ${value}`);
    this.state.controls[index] = value;
  }

  reset() {
    Object.assign(this.playback, { sequence: null, seconds: 0, playing: false });
    this.state.controls.set(this.rig.controls.map(({ initial }) => initial));
  }

  get fault() {
    return this.state.fault;
  }

  get variant() {
    return this.#variant;
  }

  set variant(name) {
    const variants = this.rig.variants.filter((each) => this.variants.includes(each.name));
    const variant =
      name === null ? variants.find((each) => each.isDefault) : named(variants, name, 'variant');
    this.#variant = variant?.name ?? null;
    this.model.dress(this.#variant);
  }

  /** @param {string} name */
  choosePart(name) {
    const members = this.rig.parts.filter(({ control }) => control >= 0);
    this.rig.calls.choose_part(this.state.address, named(members, name, 'part').index);
  }

  /**
   * @param {string} sequence
   * @param {Api.PlayOptions} [options]
   */
  play(sequence, options = {}) {
    this.playback.play(sequence, options);
    this.#lastFrame = null;
  }

  /**
   * @param {string} sequence
   * @param {number} seconds
   */
  seek(sequence, seconds) {
    this.playback.seek(sequence, seconds);
  }

  /**
   * @param {Api.Moment} from
   * @param {Api.Moment} to
   * @param {number} weight
   */
  blend(from, to, weight) {
    this.playback.blend(from, to, weight);
  }

  get isMoving() {
    return this.playback.playing || this.state.isFading;
  }

  /** @param {number} seconds */
  update(seconds) {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`cannot advance by ${seconds} seconds`);
    this.#followsClock = false;
    this.#advance(seconds);
  }

  #onFrame() {
    if (!this.#followsClock) return this.#pose();
    const now = performance.now();
    this.#advance((now - (this.#lastFrame ?? now)) / 1000);
    this.#lastFrame = this.isMoving ? now : null;
  }

  /** @param {number} seconds */
  #advance(seconds) {
    if (seconds > 0) this.playback.advance(seconds);
    if (this.ground) {
      this.model.root.updateWorldMatrix(true, false);
      probeGround(this.state, this.model.root.matrixWorld, this.ground, this.object);
    }
    this.#pose();
    if (!this.state.isFading) return;
    this.rig.calls.fade_parts(this.state.address, seconds);
    this.model.paint();
  }

  #posed() {
    this.state.update();
    return this.state;
  }

  #pose() {
    if (this.#posed().version !== this.#shownVersion) {
      this.#shownVersion = this.state.version;
      this.model.pose();
      this.model.paint();
      for (const [mount, node] of this.#nodes) this.#placeNode(mount, node);
    }
    this.#followCarrier();
  }

  /** @param {Bone | Socket} mount */
  #node(mount) {
    const node = this.#nodes.get(mount) ?? Object.assign(new Object3D(), { name: mount.name });
    if (!this.#nodes.has(mount)) this.object.add(node);
    this.#nodes.set(mount, node);
    this.#placeNode(mount, node);
    return node;
  }

  /**
   * @param {Bone | Socket} mount
   * @param {Object3D} node
   */
  #placeNode(mount, node) {
    const frame = this.#posed().frame(mount).premultiply(this.model.root.matrix);
    put(node, 'bone' in mount ? frame.multiply(Z_UP) : frame);
  }

  /** @param {string} name */
  mountFrames(name) {
    const mount = named([...this.rig.sockets, ...this.rig.bones], name, 'socket or bone');
    const placement = this.model.root.matrix;
    return {
      rest: mount.rest.clone().premultiply(placement),
      posed: this.#posed().frame(mount).premultiply(placement),
    };
  }

  /**
   * @param {Api.Carrier} carrier
   * @param {string} mount
   * @param {string} [coupling]
   */
  hitch(carrier, mount, coupling) {
    if (hangsOn(carrier.object, this.object)) {
      throw new RangeError('a machine cannot hang on itself, or on what it carries');
    }
    put(this.object, this.#towed(carrier, mount, coupling));
    this.#hitch = { carrier, mount, coupling };
    carrier.object.add(this.object);
  }

  unhitch() {
    if (!this.#hitch) return;
    const { object } = this;
    const carrier = this.#hitch.carrier.object;
    this.#followCarrier();
    this.#hitch = null;
    if (object.parent !== carrier) return;
    let home = carrier.parent;
    while (home && 'isMachine' in home) home = home.parent;
    if (home) home.attach(object);
    else object.removeFromParent().applyMatrix4(carrier.matrixWorld);
  }

  /** A program that gives the object another parent has taken it off the hitch. */
  #followCarrier() {
    if (!this.#hitch || this.object.parent !== this.#hitch.carrier.object) return;
    put(this.object, this.#towed(this.#hitch.carrier, this.#hitch.mount, this.#hitch.coupling));
  }

  /**
   * Where the hitch puts this machine's object in the carrier's.
   * @param {Api.Carrier} carrier
   * @param {string} mount
   * @param {string} [coupling]
   */
  #towed(carrier, mount, coupling) {
    const { rest, posed } = carrier.mountFrames(mount);
    const own = coupling === undefined ? new Matrix4() : this.mountFrames(coupling).posed;
    const numbers = [...[own, rest, posed].flatMap(rigid), ...this.swing];
    this.rig.reals(this.rig.calls.hitch_frames(), numbers.length).set(numbers);
    const placement = this.rig.calls.tow(coupling !== undefined);
    if (!placement) throw new RangeError('the swing is no rotation');
    return this.rig.frame(placement);
  }

  dispose() {
    this.object.removeFromParent();
    this.model.dispose();
  }
}
