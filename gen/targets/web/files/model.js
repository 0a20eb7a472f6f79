// One machine's meshes, hung on its state.

import { Group, Matrix4, Mesh } from 'three';
import { makeSkeleton, makeSkin } from './skins.js';
import { Wardrobe } from './wardrobe.js';

/** @import { Object3D } from 'three' */
/** @import { Meshes, PieceRow } from './meshes.js' */
/** @import { Skin } from './skins.js' */
/** @import { State } from './state.js' */

const STILL = new Matrix4();

/** @param {number[]} numbers */
function matrixOf(numbers) {
  return new Matrix4().fromArray(numbers);
}

/** A node whose matrix is set whole, since position, quaternion and scale cannot hold shear. */
class MatrixNode extends Group {
  /** @override */
  updateMatrix() {
    this.matrixWorldNeedsUpdate = true;
  }
}

/** What one object of Blender's shows: a mesh for each of its materials. */
class Piece {
  node = new MatrixNode();
  /** @type {Mesh[]} */ meshes;
  /** @type {Skin | undefined} */ #skin;
  #skeleton;
  #deformation;
  #rest;
  #isShown = true;

  /**
   * @param {Meshes['pieces'][number]} piece
   * @param {Matrix4[]} deformations
   */
  constructor({ row, primitives }, deformations) {
    this.row = row;
    this.primitives = primitives;
    this.#deformation = (row.joints.length === 0 && deformations[row.bone]) || STILL;
    this.#rest = matrixOf(row.rest);
    const geometries = primitives.map(({ geometry }) => geometry);
    if (row.joints.length > 0) {
      const joints = row.joints.map(({ bone }) => deformations[bone] ?? STILL);
      const skeleton = makeSkeleton(
        joints,
        row.joints.map(({ bind }) => matrixOf(bind)),
      );
      this.#skin = makeSkin(geometries, skeleton);
      this.#skeleton = skeleton;
    }
    this.meshes = this.#skin?.meshes ?? geometries.map((geometry) => new Mesh(geometry));
    this.node.name = row.name;
    for (const mesh of this.meshes) this.node.add(mesh);
  }

  /** @param {Float64Array} outputs */
  pose(outputs) {
    this.node.matrix.multiplyMatrices(this.#deformation, this.#rest);
    const resting = this.primitives[0]?.morphTargetInfluences ?? [];
    const shapeKeys = resting.map((value, key) => outputs[this.row.shape_keys[key]] ?? value);
    for (const mesh of this.meshes) mesh.morphTargetInfluences &&= shapeKeys;
    this.#skin?.pose(shapeKeys);
  }

  /**
   * Only a change is written, so that a program may hide a piece too.
   * @param {Float64Array} outputs
   * @param {Float64Array} opacities
   */
  show(outputs, opacities) {
    const isShown =
      opacities[this.row.part] !== 0 && this.row.hidden_by.every((output) => outputs[output] === 0);
    if (isShown !== this.#isShown) this.node.visible = this.#isShown = isShown;
  }

  dispose() {
    this.#skeleton?.dispose();
    for (const [index, { geometry }] of this.meshes.entries()) {
      if (geometry !== this.primitives[index].geometry) geometry.dispose();
    }
  }
}

export class Model {
  /** @type {Object3D} Its space is the rig's. */
  root = new MatrixNode();
  #meshes;
  #state;
  #wardrobe;
  #changeable;

  /**
   * @param {Meshes} meshes
   * @param {State} state
   */
  constructor(meshes, state) {
    this.#meshes = meshes;
    this.#state = state;
    this.#wardrobe = new Wardrobe(meshes);
    this.root.matrix.copy(meshes.placement);
    this.pieces = meshes.pieces.map((piece) => new Piece(piece, state.deformations));
    for (const { node } of this.pieces) this.root.add(node);
    this.#changeable = this.pieces.filter(({ row }) => row.part >= 0 || row.hidden_by.length > 0);
  }

  /** @param {string | null} variant or null for the materials as Blender has them */
  dress(variant) {
    const replacements = this.#meshes.variants.find(({ name }) => name === variant)?.materials ?? [];
    for (const { row, meshes } of this.pieces) {
      for (const [index, mesh] of meshes.entries()) {
        const material = row.materials[index];
        mesh.material = this.#wardrobe.take(replacements[material] ?? material, mesh.geometry, row.part);
      }
    }
    this.paint();
  }

  pose() {
    const { outputs } = this.#state;
    for (const piece of this.pieces) piece.pose(outputs);
  }

  /** Brings visibility, fades and driven materials up to date. */
  paint() {
    const { outputs, opacities } = this.#state;
    for (const piece of this.#changeable) piece.show(outputs, opacities);
    this.#wardrobe.update(this.#state);
  }

  dispose() {
    for (const piece of this.pieces) piece.dispose();
    this.#wardrobe.dispose();
  }
}
