// One machine's materials. It shares a material with other machines unless a part fades it or an output drives it.

import { MeshStandardMaterial } from 'three';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { MaterialRow, Meshes } from './meshes.js' */
/** @import { State } from './state.js' */

/** @typedef {{material: Material, source: Material, row?: MaterialRow, part: number}} Copy */

/** @param {MaterialRow} [row] */
function isDriven(row) {
  return row?.outputs.some((output) => output >= 0);
}

/**
 * Gives the alpha, which the caller joins with the part's opacity.
 * @param {Copy} copy
 * @param {Float64Array} outputs
 */
function drive({ material, source, row }, outputs) {
  if (!row || !isDriven(row) || !(material instanceof MeshStandardMaterial)) return source.opacity;
  const values = row.values.map((value, index) => outputs[row.outputs[index]] ?? value);
  const [, , , alpha, metalness, roughness, , , , emissiveIntensity] = values;
  material.color.fromArray(values);
  material.emissive.fromArray(values, 6);
  Object.assign(material, { metalness, roughness, emissiveIntensity });
  return alpha;
}

export class Wardrobe {
  /** @type {Map<string, Copy>} */ #copies = new Map();
  #meshes;

  /** @param {Meshes} meshes */
  constructor(meshes) {
    this.#meshes = meshes;
  }

  /**
   * @param {number} index of the material
   * @param {BufferGeometry} geometry
   * @param {number} part
   */
  take(index, geometry, part) {
    const source = this.#meshes.materialFor(index, geometry);
    const row = this.#meshes.materials[index]?.row;
    if (part < 0 && !isDriven(row)) return source;
    const key = `${source.uuid} ${part}`;
    const copy = this.#copies.get(key) ?? { material: source.clone(), source, row, part };
    this.#copies.set(key, copy);
    return copy.material;
  }

  /** @param {State} state */
  update({ outputs, opacities }) {
    for (const copy of this.#copies.values()) {
      const { material, source, part } = copy;
      material.opacity = drive(copy, outputs) * (opacities[part] ?? 1);
      const transparent = source.transparent || material.opacity < source.opacity;
      if (transparent !== material.transparent) Object.assign(material, { transparent, needsUpdate: true });
    }
  }

  dispose() {
    for (const { material } of this.#copies.values()) material.dispose();
  }
}
