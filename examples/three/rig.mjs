// Poses a three.js Skeleton from a rig that is compiled to WebAssembly with rig.c.

const NAME_SIZE = 256;
const TRANSFORM_SIZE = 10; // floats: a quaternion, a position and a scale

// Call it while the skeleton is still in the pose that it was loaded with.
export async function linkRig(wasmBytes, skeleton) {
  const rig = (await WebAssembly.instantiate(wasmBytes)).instance.exports;
  const bytes = new Uint8Array(rig.memory.buffer);
  const floats = new Float32Array(rig.memory.buffer);
  const bones = skeleton.bones;

  function writeName(joint, name) {
    const at = rig.name_buffer(joint);
    if (!at) throw new Error('the skeleton has too many bones');
    const { written } = new TextEncoder().encodeInto(name, bytes.subarray(at, at + NAME_SIZE - 1));
    bytes[at + written] = 0;
  }

  bones.forEach((bone, joint) => {
    writeName(joint, bone.name);
    const at = rig.add_joint(joint, bones.indexOf(bone.parent));
    floats.set([...bone.quaternion, ...bone.position, ...bone.scale], at / 4);
  });
  const fault = rig.start(bones.length);
  if (fault) {
    const name = new TextDecoder().decode(bytes.subarray(fault, bytes.indexOf(0, fault)));
    throw new Error(`the skeleton does not fit the rig, at "${name}"`);
  }

  // Sets controls by name, and poses the bones.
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
