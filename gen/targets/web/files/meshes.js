// The geometry and materials of a rig's .glb, which all its machines share. gen/mesh/ writes that file, with
// a table that ties its nodes to the rig by index, so that no name matters.

import { Matrix4, Mesh, MeshStandardMaterial } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { GLTFParser } from 'three/addons/loaders/GLTFLoader.js' */

/**
 * An index is -1 for none, and a matrix is 16 numbers by columns.
 * @typedef {object} PieceRow
 * @property {string} name Blender's object
 * @property {number} bone
 * @property {number[]} rest
 * @property {{bone: number, bind: number[]}[]} joints
 * @property {number} part
 * @property {boolean} is_scenery
 * @property {number[]} hidden_by outputs
 * @property {number[]} shape_keys the output of each morph target
 * @property {number[]} materials of each primitive
 *
 * @typedef {{name: string, values: number[], outputs: number[]}} MaterialRow
 * @typedef {{name: string, materials: number[]}} VariantRow what is drawn in place of each material
 * @typedef {{placement: number[], pieces: PieceRow[], materials: MaterialRow[], variants: VariantRow[]}} Table
 */

export class Meshes {
  /** Takes rig space to the scene's. */
  placement = new Matrix4();
  /** @type {{row: PieceRow, primitives: Mesh[]}[]} */ pieces = [];
  /** @type {{row: MaterialRow, material: Material}[]} */ materials = [];
  /** @type {VariantRow[]} */ variants = [];
  /** @type {GLTFParser | null} */ #parser = null;
  #plain = new MeshStandardMaterial({ color: 0xa8a8a8, roughness: 0.5 });

  /** @param {ArrayBuffer} bytes */
  static async parse(bytes) {
    const { parser } = await new GLTFLoader().parseAsync(bytes, '');
    /** @type {Table} */
    const table = parser.json.extras.rigc;
    const meshes = new Meshes();
    meshes.#parser = parser;
    meshes.placement.fromArray(table.placement);
    meshes.variants = table.variants;
    for (const [index, row] of table.pieces.entries()) {
      const node = await parser.getDependency('node', index);
      meshes.pieces.push({ row, primitives: node.isMesh ? [node] : node.children });
    }
    for (const [index, row] of table.materials.entries()) {
      const material = await parser.getDependency('material', index);
      meshes.materials.push({ row, material: Object.assign(material, { name: row.name }) });
    }
    return meshes;
  }

  /**
   * A material in the form that suits a geometry, which may have colours or lack tangents.
   * @param {number} index
   * @param {BufferGeometry} geometry
   */
  materialFor(index, geometry) {
    const mesh = new Mesh(geometry, this.materials[index]?.material ?? this.#plain);
    this.#parser?.assignFinalMaterial(mesh);
    return mesh.material;
  }
}
