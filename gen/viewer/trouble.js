// Says what is wrong with the pose, and marks the place in the picture.

import { Vector3 } from 'three';
import { byId, element } from './elements.js';
import { carried, pinGap, pinPlace } from './inspection.js';
import { placeOver } from './overlays.js';

/** @import { Viewer } from './main.js' */

/** @typedef {{text: string, place?: Vector3}} Trouble its place is in rig space */

const SOUND_PIN_ERROR_MM = 0.1;

/**
 * A chain that is straight or folded is common and looks right, so that gets no mark.
 * @param {Viewer} viewer
 * @returns {Trouble | undefined}
 */
function ofStatus({ machine: { fault, rig, state } }) {
  if (!fault) return undefined;
  const bone = rig.bones.find(({ name }) => name === fault.bone);
  const where = bone ? ` at ${bone.name}` : '';
  const frame = bone && carried(state, bone.index, bone.rest);
  if (fault.kinds.includes('outOfDomain')) {
    return { text: `A driver has no value${where}`, place: frame && new Vector3().applyMatrix4(frame) };
  }
  if (!fault.kinds.includes('cannotClose')) return { text: `At a singular point${where}` };
  return { text: `Cannot close${where}`, place: frame && new Vector3(0, bone.length, 0).applyMatrix4(frame) };
}

/**
 * Shows the pin error, and gives the worst pin if that is out of place.
 * @param {Viewer} viewer
 * @returns {Trouble | undefined}
 */
function ofPins({ machine: { rig, state }, inspection: { pins } }) {
  const gaps = pins.map((pin) => 1000 * pinGap(state, pin));
  const worst = Math.max(0, ...gaps);
  const isSound = worst < SOUND_PIN_ERROR_MM;
  byId('pin-error').textContent = pins.length ? `${worst.toFixed(4)} mm` : 'No pins';
  byId('pin-error').classList.toggle('bad', !isSound);
  const pin = pins[gaps.indexOf(worst)];
  if (isSound || !pin) return undefined;
  return { text: `${rig.bones[pin.bone].name} misses its pin`, place: pinPlace(state, pin) };
}

/**
 * Gives the function that puts the mark in its place, once the camera is up to date.
 * @param {Viewer} viewer
 */
export function watchForTrouble(viewer) {
  const mark = byId('labels').appendChild(element('div', { id: 'mark', hidden: true }));
  /** @type {Vector3 | undefined} */
  let place;
  viewer.onRefresh(() => {
    const troubles = [ofStatus(viewer), ofPins(viewer)];
    const trouble = troubles.find((each) => each?.place) ?? troubles[0];
    place = trouble?.place;
    Object.assign(byId('status'), {
      textContent: trouble?.text ?? 'Possible',
      className: place ? 'bad' : '',
    });
    byId('status').title = trouble?.text ?? '';
    mark.replaceChildren(element('span', {}, trouble?.text ?? ''));
  });
  return () => {
    const { camera, canvas } = viewer.stage;
    mark.hidden = !place;
    if (place)
      placeOver(mark, place.clone().applyMatrix4(viewer.overlays.root.matrixWorld).project(camera), canvas);
  };
}
