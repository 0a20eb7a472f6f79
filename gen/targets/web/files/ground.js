// Casts a rig's ground probes into a three.js scene.

import { Matrix3, Ray, Raycaster, Vector3 } from 'three';

/** @import { Matrix4, Object3D } from 'three' */
/** @import { State } from './state.js' */
/** @import { Ground, Hit, Probe } from './types.js' */

const FARTHEST = 1e4; // metres, for a probe without a limit

/**
 * @param {Object3D | null} node
 * @param {Object3D} ancestor
 * @returns {boolean}
 */
export function hangsOn(node, ancestor) {
  return node !== null && (node === ancestor || hangsOn(node.parent, ancestor));
}

/**
 * three.js meets only the front of a face, and Blender either side, so the line is cast from both ends.
 * @param {Probe} probe
 * @param {Object3D} ground
 * @param {Object3D} machine which is no ground to itself
 * @returns {Hit | null}
 */
function nearestHit({ ray, reach, looksBehind }, ground, machine) {
  const length = Math.min(reach, FARTHEST);
  const [start, end] = [looksBehind ? -length : 0, length].map((along) => ray.at(along, new Vector3()));
  const far = start.distanceTo(end);
  const casters = [
    new Raycaster(start, ray.direction, 0, far),
    new Raycaster(end, ray.direction.clone().negate(), 0, far),
  ];
  /** @type {Object3D[]} */
  const meshes = [];
  ground.traverse((node) => 'isMesh' in node && !hangsOn(node, machine) && meshes.push(node));
  const [hit] = casters
    .flatMap((caster) => caster.intersectObjects(meshes, false))
    .sort((a, b) => a.point.distanceTo(ray.origin) - b.point.distanceTo(ray.origin));
  if (!hit) return null;
  const toWorld = new Matrix3().getNormalMatrix(hit.object.matrixWorld);
  return { point: hit.point, normal: hit.face?.normal.clone().applyNormalMatrix(toWorld) };
}

/**
 * Sets the controls of each probe in turn, since one may hang on those before it.
 * @param {State} state
 * @param {Matrix4} toWorld from rig space; it may scale
 * @param {Ground} ground
 * @param {Object3D} machine
 */
export function probeGround({ rig, address }, toWorld, ground, machine) {
  const toRig = toWorld.clone().invert();
  const normalToRig = new Matrix3().getNormalMatrix(toRig);
  if (typeof ground !== 'function') ground.updateWorldMatrix(true, true);
  for (const [index, { bone, reach, looksBehind }] of rig.probes.entries()) {
    const numbers = rig.reals(rig.calls.probe(address, index), 6);
    const ray = new Ray(new Vector3().fromArray(numbers), new Vector3().fromArray(numbers, 3));
    const scale = ray.direction.clone().applyMatrix3(new Matrix3().setFromMatrix4(toWorld)).length();
    const probe = {
      bone: rig.bones[bone].name,
      ray: ray.applyMatrix4(toWorld),
      reach: reach * scale,
      looksBehind,
    };
    const hit = typeof ground === 'function' ? ground(probe) : nearestHit(probe, ground, machine);
    const point = (hit?.point ?? ray.origin).clone().applyMatrix4(toRig);
    const normal = (hit?.normal ?? new Vector3(0, 1, 0)).clone().applyNormalMatrix(normalToRig);
    if (!rig.calls.set_ground(address, index, Boolean(hit), ...point, ...normal)) {
      throw new RangeError(`the ground under ${JSON.stringify(probe.bone)} is not finite`);
    }
  }
}
