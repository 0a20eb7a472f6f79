// How the panel shows each control: under its bone, with a short label, and with angles in degrees.

import { MathUtils, Vector3 } from 'three';

/** @import { Control, Rig } from '../targets/web/files/rig.js' */
/** @import { Settings } from './main.js' */

/**
 * A number on the panel. `read` and `write` take all the controls' values.
 * @typedef {object} Dial
 * @property {Control} control
 * @property {string} bone or '' for a control of the whole rig
 * @property {string} label
 * @property {string} unit
 * @property {number} min
 * @property {number} max
 * @property {boolean} isWhole
 * @property {(values: Float64Array) => number} read
 * @property {(values: Float64Array, shown: number) => void} write
 */

/** @typedef {Settings['quaternions'][number]} Quaternion */

const { degToRad, radToDeg } = MathUtils;
const CHANNEL =
  /^(delta_)?(location|rotation_euler|rotation_quaternion|rotation_axis_angle|scale)\.([wxyz])$/;

/** @param {string} name without its bone's */
function shortLabel(name) {
  const [, delta, channel, axis] = CHANNEL.exec(name) ?? [];
  if (!channel) return name.replaceAll('.', ' ');
  const letter = axis.toUpperCase();
  const label =
    {
      location: `Move ${letter}`,
      scale: `Scale ${letter}`,
      rotation_axis_angle: axis === 'w' ? 'Rotate' : `Axis ${letter}`,
    }[channel] ?? `Rotate ${letter}`;
  return delta ? `${label} (delta)` : label;
}

/**
 * The longest name of a bone that the control's name starts with, before a dot.
 * @param {string} name
 * @param {Set<string>} bones
 */
function boneOf(name, bones) {
  for (let dot = name.lastIndexOf('.'); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
    if (bones.has(name.slice(0, dot))) return name.slice(0, dot);
  }
  return '';
}

/**
 * @param {Dial} dial
 * @param {(value: number) => number} toDegrees
 * @param {(degrees: number) => number} fromDegrees
 * @returns {Dial}
 */
function inDegrees(dial, toDegrees, fromDegrees) {
  const { index } = dial.control;
  const [min, max] = [dial.min, dial.max]
    .map((end) => Number(toDegrees(end).toPrecision(6)))
    .sort((a, b) => a - b);
  return {
    ...dial,
    ...{ unit: '°', min, max },
    read: (values) => toDegrees(values[index]),
    write(values, degrees) {
      values[index] = fromDegrees(degrees);
    },
  };
}

/**
 * A quaternion with no fixed part shows as its axis times its angle, which is three numbers for four.
 * @param {Dial} dial
 * @param {Quaternion} parts
 * @param {number} axis
 * @returns {Dial}
 */
function asRotationVector(dial, parts, axis) {
  /** @param {Float64Array} values */
  function rotation(values) {
    const [w, ...rest] = parts.map(({ control }) => values[control] ?? 0);
    const vector = new Vector3(...rest);
    return vector.setLength(radToDeg(2 * Math.atan2(vector.length(), Math.abs(w))) * (w < 0 ? -1 : 1));
  }
  return {
    ...dial,
    ...{ unit: '°', min: -180, max: 180 },
    read: (values) => rotation(values).getComponent(axis),
    write(values, degrees) {
      const vector = rotation(values).setComponent(axis, degrees);
      const half = degToRad(vector.length()) / 2;
      const numbers = [Math.cos(half), ...vector.setLength(Math.sin(half))];
      for (const [part, { control }] of parts.entries()) if (control >= 0) values[control] = numbers[part];
    },
  };
}

/**
 * Gives no dial for a w that the other parts' dials set.
 * @param {Dial} dial
 * @param {Quaternion} parts w, x, y and z
 * @returns {Dial[]}
 */
function ofQuaternion(dial, parts) {
  const part = parts.findIndex(({ control }) => control === dial.control.index);
  const sizes = parts.map(({ value }) => Math.abs(value));
  const anchor = sizes.indexOf(Math.max(...sizes));
  const fixed = parts[anchor].value;
  if (fixed !== 0) {
    // Beside a fixed part, another is the tangent of half a turn, about the axis that their product has.
    const turn = { ...dial, label: dial.label.replace(/ [WXYZ]/, ` ${'WXYZ'[part ^ anchor]}`) };
    const toDegrees = (/** @type {number} */ value) => radToDeg(2 * Math.atan(value / fixed));
    return [inDegrees(turn, toDegrees, (degrees) => fixed * Math.tan(degToRad(degrees) / 2))];
  }
  if (parts[0].control < 0 || parts.slice(1).every(({ control }) => control < 0)) return [dial];
  return part === 0 ? [] : [asRotationVector(dial, parts, part - 1)];
}

/**
 * The controls that choose parts have none, since the panel has a choice for those.
 * @param {Rig} rig
 * @param {Settings} settings
 */
export function makeDials(rig, settings) {
  const bones = new Set(rig.bones.map(({ name }) => name));
  const ofParts = new Set(rig.parts.map(({ control }) => control));
  return rig.controls.flatMap((control) => {
    const { index, name, unit, min, max } = control;
    if (ofParts.has(index)) return [];
    const bone = boneOf(name, bones);
    /** @type {Dial} */
    const dial = {
      ...{ control, bone, min, max },
      label: bone ? shortLabel(name.slice(bone.length + 1)) : name,
      unit: { 1: '', deg: '°' }[unit] ?? unit,
      isWhole: settings.wholeControls.includes(index),
      read: (values) => values[index],
      write(values, shown) {
        values[index] = shown;
      },
    };
    if (dial.isWhole) return [dial];
    if (unit === 'rad') return [inDegrees(dial, radToDeg, degToRad)];
    const quaternion = settings.quaternions.find((parts) => parts.some((part) => part.control === index));
    return bone && quaternion ? ofQuaternion(dial, quaternion) : [dial];
  });
}
