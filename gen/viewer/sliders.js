// The panel's rows for the controls.

import { element, shortNumber } from './elements.js';

/** @import { Dial } from './dials.js' */
/** @import { Viewer } from './main.js' */

/**
 * The power of ten that divides a range into about a hundred steps, and at most a degree.
 * @param {Dial} dial
 */
function stepFor({ min, max, unit, isWhole }) {
  const step = Number(`1e${Math.round(Math.log10((max - min || 1) / 100))}`);
  return isWhole || (unit === '°' && step > 1) ? 1 : step;
}

/**
 * The slider keeps to the declared range. The box does not, since controls are never clamped.
 * @param {Viewer} viewer
 * @param {Dial} dial
 */
function row(viewer, dial) {
  const { control, label, isWhole } = dial;
  const step = stepFor(dial);
  const decimals = Math.min(Math.max(2 - Math.log10(step), 0), 20);
  const read = () => dial.read(viewer.machine.state.controls);
  const id = `control-${control.index}`;
  const [min, max] = [dial.min, dial.max].map(String);
  const slider = element('input', { type: 'range', id, min, max, step: isWhole ? '1' : 'any' });
  const ariaLabel = `${dial.bone} ${label}`.trim();
  const box = element('input', { type: 'number', step: String(step), ariaLabel });

  // What a person is typing stays as it is, until something else changes the control.
  let boxed = Number.NaN;
  function show() {
    boxed = read();
    box.value = shortNumber(boxed, decimals);
  }
  for (const input of [slider, box]) {
    input.oninput = () => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      viewer.turn(dial, input.valueAsNumber);
      if (input === box) boxed = read();
    };
  }
  box.onchange = box.onblur = show;
  viewer.onRefresh(() => {
    slider.value = String(read());
    if (read() !== boxed) show();
  });

  const name = element('label', { htmlFor: id, title: control.name }, label);
  return element(
    'div',
    { className: 'row' },
    name,
    slider,
    box,
    element('span', { className: 'unit' }, dial.unit),
  );
}

/**
 * Those of the whole rig come first, and then a group for each bone.
 * @param {Viewer} viewer
 */
export function sliderRows(viewer) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map([['', []]]);
  for (const dial of viewer.dials)
    groups.set(dial.bone, [...(groups.get(dial.bone) ?? []), row(viewer, dial)]);
  return [...groups].flatMap(([bone, rows]) =>
    bone ? [element('fieldset', {}, element('legend', {}, bone), ...rows)] : rows,
  );
}
