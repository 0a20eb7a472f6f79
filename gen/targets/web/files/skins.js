// Skinned meshes, whose vertices stay in rig space: their joints are no nodes of the scene.

import * as THREE from 'three';

const WEIGHTS_A_SET = 4; // the most that three.js skins with

/** @typedef {{mesh: THREE.Mesh, pose: (shapeKeys: number[]) => void}} Skin */

/**
 * @param {THREE.Matrix4[]} deformations these are followed as they change
 * @param {THREE.Matrix4[]} binds
 */
export function makeSkeleton(deformations, binds) {
  const joints = deformations.map((matrixWorld) => Object.assign(new THREE.Bone(), { matrixWorld }));
  return new THREE.Skeleton(joints, binds);
}

/** @param {THREE.Skeleton} skeleton */
function jointMatrices({ bones, boneInverses }) {
  return bones.map((bone, index) => bone.matrixWorld.clone().multiply(boneInverses[index]));
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Skeleton} skeleton
 * @returns {Skin}
 */
function onGraphicsCard(geometry, skeleton) {
  const mesh = new THREE.SkinnedMesh(geometry);
  mesh.bindMode = THREE.DetachedBindMode;
  mesh.bind(skeleton, new THREE.Matrix4());
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const atRest = /** @type {THREE.Sphere} */ (geometry.boundingSphere);

  // A vertex lies between the places that its joints would take it to.
  function pose() {
    const boundingSphere = new THREE.Sphere();
    for (const matrix of jointMatrices(skeleton)) boundingSphere.union(atRest.clone().applyMatrix4(matrix));
    Object.assign(mesh, { boundingSphere, boundingBox: null });
  }
  return { mesh, pose };
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} vertex
 * @param {THREE.Matrix4[]} joints
 * @param {THREE.Matrix4} blend receives the result
 */
function blendJoints({ attributes }, vertex, joints, blend) {
  const { skinIndex, skinWeight, joints_1: moreIndices, weights_1: moreWeights } = attributes;
  /** @param {THREE.BufferAttribute | THREE.InterleavedBufferAttribute} set */
  const total = (set) => set.getX(vertex) + set.getY(vertex) + set.getZ(vertex) + set.getW(vertex);
  const share = (1 - total(moreWeights)) / total(skinWeight); // the loader scales the first set to add up to 1
  blend.elements.fill(0);
  for (let slot = 0; slot < WEIGHTS_A_SET; slot++) {
    const first = joints[skinIndex.getComponent(vertex, slot)].elements;
    const second = joints[moreIndices.getComponent(vertex, slot)].elements;
    const [a, b] = [share * skinWeight.getComponent(vertex, slot), moreWeights.getComponent(vertex, slot)];
    for (let i = 0; i < first.length; i++) blend.elements[i] += a * first[i] + b * second[i];
  }
}

/**
 * @param {THREE.BufferGeometry} source
 * @param {THREE.Skeleton} skeleton
 * @returns {Skin}
 */
function onProcessor(source, skeleton) {
  const geometry = Object.assign(source.clone(), { morphAttributes: {} });
  const names = /** @type {const} */ (['position', 'normal']).filter((name) => source.hasAttribute(name));
  const [blend, point, shift] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Vector3()];

  /** @param {number[]} shapeKeys */
  function pose(shapeKeys) {
    const joints = jointMatrices(skeleton);
    for (let vertex = 0; vertex < source.attributes.position.count; vertex++) {
      blendJoints(source, vertex, joints, blend);
      for (const name of names) {
        point.fromBufferAttribute(source.attributes[name], vertex);
        for (const [key, shifts] of source.morphAttributes[name]?.entries() ?? []) {
          point.addScaledVector(shift.fromBufferAttribute(shifts, vertex), shapeKeys[key]);
        }
        if (name === 'position') point.applyMatrix4(blend);
        else point.transformDirection(blend);
        geometry.attributes[name].setXYZ(vertex, point.x, point.y, point.z);
      }
    }
    for (const name of names) geometry.attributes[name].needsUpdate = true;
    geometry.boundingBox = geometry.boundingSphere = null;
  }
  return { mesh: new THREE.Mesh(geometry), pose };
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Skeleton} skeleton
 */
export function makeSkin(geometry, skeleton) {
  return (geometry.hasAttribute('joints_1') ? onProcessor : onGraphicsCard)(geometry, skeleton);
}
