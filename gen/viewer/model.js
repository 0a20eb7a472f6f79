// The mesh that gen/blender/front/preview_mesh.py wrote, hung on the rig's deformations.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const MEASURED_VERTICES = 400; // of each mesh, in framing the view

export class Model {
  root = new THREE.Group();
  pieces = []; // each has one material: {mesh, slot, part, original, source}
  #rig;
  #carriers; // a node for each bone, whose matrix is the bone's deformation; its riders share it
  #materials = new Map();

  static async load(bytes, rig) {
    const model = new Model(rig);
    if (bytes) model.#adopt((await new GLTFLoader().parseAsync(bytes, '')).scene);
    return model;
  }

  constructor(rig) {
    this.#rig = rig;
    this.#carriers = new Map();
    for (const bone of rig.bones) {
      const carrier = Object.assign(new THREE.Bone(), { matrix: bone.deform, matrixAutoUpdate: false });
      this.#carriers.set(bone.name, carrier);
      this.root.add(carrier);
    }
    for (const { name, bone } of rig.riders) this.#carriers.set(name, this.#carriers.get(rig.bones[bone].name));
  }

  #adopt(scene) {
    const found = [];
    scene.traverse((mesh) => {
      if (mesh.isMesh) found.push([mesh, { ...mesh.parent.userData, ...mesh.userData }]);
    });
    for (const [mesh, extras] of found) {
      this.#materials.set(mesh.material.name, mesh.material);
      if (extras.rigc_swatches) continue;
      (this.#carriers.get(extras.rigc_bone) ?? this.root).add(mesh);
      if (mesh.isSkinnedMesh) this.#skin(mesh, JSON.parse(extras.rigc_joints));
      const part = this.#rig.parts.find(({ name }) => name === extras.rigc_part);
      const piece = { mesh, part, slot: mesh.material.name, original: mesh.material };
      this.pieces.push(piece);
      paint(piece, piece.original);
    }
  }

  #skin(mesh, boneNames) {
    const joints = mesh.skeleton.bones.map((joint) => this.#carriers.get(boneNames[joint.userData.name]) ?? this.root);
    mesh.bind(new THREE.Skeleton(joints, joints.map(() => new THREE.Matrix4())), new THREE.Matrix4());
    mesh.frustumCulled = false;
  }

  showVariant(variant) {
    for (const piece of this.pieces) {
      paint(piece, this.#materials.get(variant.materials.get(piece.slot)) ?? piece.original);
    }
  }

  update() {
    const opacities = this.#rig.opacities;
    for (const piece of this.pieces) if (piece.part) fade(piece, opacities[piece.part.index]);
  }

  // Some of a piece's vertices as they are drawn, in the world.
  vertices({ mesh }, most = MEASURED_VERTICES) {
    const count = mesh.geometry.attributes.position.count;
    const points = [];
    for (let i = 0; i < count; i += Math.ceil(count / most)) {
      points.push(mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld));
    }
    return points;
  }

  points() {
    return this.pieces.filter(({ mesh }) => mesh.visible).flatMap((piece) => this.vertices(piece));
  }
}

// A part gets a copy of the material, so that it can fade alone.
function paint(piece, material) {
  piece.source = material;
  piece.mesh.material = piece.part ? material.clone() : material;
  piece.mesh.castShadow = piece.mesh.receiveShadow = !material.transparent;
}

function fade({ mesh, source }, opacity) {
  const transparent = source.transparent || opacity < 1;
  mesh.material.needsUpdate = transparent !== mesh.material.transparent;
  mesh.material.transparent = transparent;
  mesh.material.opacity = source.opacity * opacity;
  mesh.visible = opacity > 0;
}
