// Poses your own three.js model from a rig that is compiled to WebAssembly with rig.c.

const NAME_SIZE = 256;
const TRANSFORM_SIZE = 10; // floats: a quaternion, a position and a scale

/** @type {(((name: string, other: string, size: number) => string) | null)[]} By rig_link_status. */
const FAULTS = [
  null,
  () => 'the rig is too large',
  (name) => `the joint "${name}" has a bad parent or pose`,
  (name) => `the moving bone "${name}" has no joint`,
  (name, other) => `"${name}" cannot be told from "${other}"`,
  (name) => `"${name}" is no bone`,
  (name, _other, size) => `it is ${size.toPrecision(3)} times the size of the rig "${name}"`,
];

/** @typedef {import('three').Object3D} Object3D */

/** @param {Object3D} object @returns {Object3D[]} */
function descendants(object) {
  return object.children.flatMap((child) => [child, ...descendants(child)]);
}

/**
 * Call this while the model is still in the pose that it was loaded with.
 * @param {BufferSource} wasmBytes
 * @param {import('three').Skeleton | Object3D} model An object stands for rig space; all below it is posed.
 */
export async function linkRig(wasmBytes, model) {
  const { exports } = (await WebAssembly.instantiate(wasmBytes)).instance;
  const rig = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const bytes = new Uint8Array(memory.buffer);
  const floats = new Float32Array(memory.buffer);
  /** @type {Object3D[]} */
  const bones = 'bones' in model ? model.bones : descendants(model);

  /** @param {number} joint @param {string} name */
  function writeName(joint, name) {
    const at = rig.name_buffer(joint);
    if (!at) throw new Error('the skeleton has too many bones');
    const { written } = new TextEncoder().encodeInto(name, bytes.subarray(at, at + NAME_SIZE - 1));
    bytes[at + written] = 0;
  }

  bones.forEach((bone, joint) => {
    writeName(joint, bone.name);
    const at = rig.add_joint(joint, bone.parent ? bones.indexOf(bone.parent) : -1);
    floats.set([...bone.quaternion, ...bone.position, ...bone.scale], at / 4);
  });
  const fault = FAULTS[rig.start(bones.length)];
  if (fault) {
    const read = (/** @type {number} */ at) =>
      new TextDecoder().decode(bytes.subarray(at, bytes.indexOf(0, at)));
    const cause = fault(read(rig.fault_name(0)), read(rig.fault_name(1)), rig.skeleton_size());
    throw new Error(`the model does not fit the rig: ${cause}`);
  }

  /** Sets controls by name, and poses the bones. @param {Record<string, number>} controls */
  return function pose(controls) {
    for (const [name, value] of Object.entries(controls)) {
      writeName(-1, name);
      if (!rig.set_control(value)) throw new Error(`cannot set "${name}" to ${value}`);
    }
    const first = rig.pose() / 4;
    bones.forEach((bone, joint) => {
      const at = first + joint * TRANSFORM_SIZE;
      bone.quaternion.fromArray(floats, at);
      bone.position.fromArray(floats, at + 4);
      bone.scale.fromArray(floats, at + 7);
    });
  };
}
