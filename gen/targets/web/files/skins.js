// Skinned meshes, whose vertices stay in rig space: their joints are no nodes of the scene.

import * as THREE from 'three';

const SLOTS = [0, 1, 2, 3]; // of a set of weights; three.js skins with the first set alone
const NO_WEIGHTS = { getComponent: () => 0 };

/** @typedef {{meshes: THREE.Mesh[], pose: (shapeKeys: number[]) => void}} Skin */

/**
 * @param {THREE.Matrix4[]} deformations these are followed as they change
 * @param {THREE.Matrix4[]} binds
 */
export function makeSkeleton(deformations, binds) {
  const joints = deformations.map((matrixWorld) => Object.assign(new THREE.Bone(), { matrixWorld }));
  return new THREE.Skeleton(joints, binds);
}

/** @param {THREE.BufferGeometry[]} geometries */
function boundsOf(geometries) {
  const bounds = new THREE.Sphere();
  for (const geometry of geometries) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    bounds.union(geometry.boundingSphere ?? bounds);
  }
  return bounds;
}

/**
 * @param {THREE.BufferGeometry[]} geometries
 * @param {THREE.Skeleton} skeleton
 * @returns {Skin}
 */
function onGraphicsCard(geometries, skeleton) {
  const [atRest, boundingSphere, moved] = [boundsOf(geometries), new THREE.Sphere(), new THREE.Sphere()];
  const bound = skeleton.boneInverses.map((bind) => atRest.clone().applyMatrix4(bind));
  const meshes = geometries.map((geometry) => {
    const mesh = new THREE.SkinnedMesh(geometry);
    mesh.bind(skeleton, new THREE.Matrix4());
    return Object.assign(mesh, { bindMode: THREE.DetachedBindMode, boundingSphere });
  });

  // A vertex lies between the places that its joints would take it to.
  function pose() {
    boundingSphere.makeEmpty();
    for (let joint = 0; joint < bound.length; joint++) {
      boundingSphere.union(moved.copy(bound[joint]).applyMatrix4(skeleton.bones[joint].matrixWorld));
    }
    for (const mesh of meshes) Object.assign(mesh, { boundingBox: null });
  }
  return { meshes, pose };
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} vertex
 * @param {THREE.Matrix4[]} joints
 * @param {THREE.Matrix4} blend receives the result
 */
function blendJoints({ attributes }, vertex, joints, blend) {
  const {
    skinIndex,
    skinWeight,
    joints_1: moreIndices = skinIndex,
    weights_1: moreWeights = NO_WEIGHTS,
  } = attributes;
  /** @param {{getComponent: (vertex: number, slot: number) => number}} set */
  const total = (set) => SLOTS.reduce((sum, slot) => sum + set.getComponent(vertex, slot), 0);
  const share = (1 - total(moreWeights)) / total(skinWeight); // the loader scales the first set to add up to 1
  blend.elements.fill(0);
  for (const slot of SLOTS) {
    const first = joints[skinIndex.getComponent(vertex, slot)].elements;
    const second = joints[moreIndices.getComponent(vertex, slot)].elements;
    const [a, b] = [share * skinWeight.getComponent(vertex, slot), moreWeights.getComponent(vertex, slot)];
    for (let i = 0; i < first.length; i++) blend.elements[i] += a * first[i] + b * second[i];
  }
}

/**
 * @param {THREE.BufferGeometry} source
 * @param {THREE.BufferGeometry} posed receives the result
 * @param {THREE.Matrix4[]} joints
 * @param {number[]} shapeKeys
 */
function skinVertices(source, posed, joints, shapeKeys) {
  const names = /** @type {const} */ (['position', 'normal']).filter((name) => source.hasAttribute(name));
  const [blend, point, shift] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Vector3()];
  for (let vertex = 0; vertex < source.attributes.position.count; vertex++) {
    blendJoints(source, vertex, joints, blend);
    for (const name of names) {
      point.fromBufferAttribute(source.attributes[name], vertex);
      for (const [key, shifts] of source.morphAttributes[name]?.entries() ?? []) {
        point.addScaledVector(shift.fromBufferAttribute(shifts, vertex), shapeKeys[key]);
      }
      if (name === 'position') point.applyMatrix4(blend);
      else point.transformDirection(blend);
      posed.attributes[name].setXYZ(vertex, point.x, point.y, point.z);
    }
  }
  for (const name of names) posed.attributes[name].needsUpdate = true;
  posed.boundingBox = posed.boundingSphere = null;
}

/**
 * @param {THREE.BufferGeometry[]} geometries
 * @param {THREE.Skeleton} skeleton
 * @returns {Skin}
 */
function onProcessor(geometries, { bones, boneInverses }) {
  const meshes = geometries.map(
    (source) => new THREE.Mesh(Object.assign(source.clone(), { morphAttributes: {} })),
  );
  return {
    meshes,
    pose(shapeKeys) {
      const joints = bones.map((bone, index) => bone.matrixWorld.clone().multiply(boneInverses[index]));
      for (const [index, source] of geometries.entries()) {
        skinVertices(source, meshes[index].geometry, joints, shapeKeys);
      }
    },
  };
}

/**
 * @param {THREE.BufferGeometry[]} geometries of one object
 * @param {THREE.Skeleton} skeleton
 */
export function makeSkin(geometries, skeleton) {
  const isWide = geometries.some((geometry) => geometry.hasAttribute('joints_1'));
  return (isWide ? onProcessor : onGraphicsCard)(geometries, skeleton);
}
