// The page's choices and readings.

import { byId, element, fill, shortNumber } from './elements.js';
import { sliderRows } from './sliders.js';

/** @import { Named } from '../targets/web/files/rig.js' */
/** @import { Viewer } from './main.js' */

const OPEN_BONE_LIST = 200; // a longer one starts closed, since it is rewritten at every pose

/**
 * @param {unknown[]} list
 * @param {string} noun
 */
function counted(list, noun) {
  return `${list.length} ${noun}${list.length === 1 ? '' : 's'}`;
}

/**
 * @param {Viewer} viewer
 * @param {{type: string, name?: string, value: string}} properties
 * @param {() => boolean} isOn
 * @param {(on: boolean) => void} set
 */
function chip(viewer, properties, isOn, set) {
  const input = element('input', properties);
  input.onchange = viewer.action(() => set(input.checked));
  viewer.onRefresh(() => {
    input.checked = isOn();
  });
  return element('label', { className: 'chip' }, input, properties.value);
}

/**
 * @param {Viewer} viewer
 * @param {string} name
 * @param {Named[]} items
 * @param {(item: Named) => boolean} isChosen
 * @param {(item: Named) => void} choose
 */
function choices(viewer, name, items, isChosen, choose) {
  const chips = items.map((item) =>
    chip(
      viewer,
      { type: 'radio', name, value: item.name },
      () => isChosen(item),
      () => choose(item),
    ),
  );
  return element('div', { className: 'choices', role: 'radiogroup', ariaLabel: name }, ...chips);
}

/** @param {Viewer} viewer */
function addHealth(viewer) {
  const { rig, passes, report } = viewer.inspection;
  const lists = [counted(rig.bones, 'bone'), counted(rig.controls, 'control')];
  byId('summary').textContent = `${lists.join(', ')}, posed by the generated C`;
  const verdict = passes ? 'PASS' : viewer.settings.poses > 0 ? 'FAIL' : 'No test poses';
  Object.assign(byId('verdict'), { textContent: verdict, className: passes ? 'good' : 'bad' });
  byId('report').toggleAttribute('open', verdict === 'FAIL');
  byId('report').append(element('pre', {}, report));
}

/** @param {Viewer} viewer */
function addLayers(viewer) {
  const chips = viewer.layers.map(({ name, node }) =>
    chip(
      viewer,
      { type: 'checkbox', value: name },
      () => node.visible,
      (visible) => Object.assign(node, { visible }),
    ),
  );
  fill('overlays', chips);
  byId('fit').onclick = viewer.action(() => viewer.stage.fit());
}

/** @param {Viewer} viewer */
function addVariants(viewer) {
  const { machine } = viewer;
  const variants = machine.rig.variants.filter(({ name }) => machine.variants.includes(name));
  const finishes = choices(
    viewer,
    'Finish',
    variants,
    ({ name }) => name === machine.variant,
    ({ name }) => Object.assign(machine, { variant: name }),
  );
  fill('variants', variants.length ? [finishes] : []);
}

/** @param {Viewer} viewer */
function addParts(viewer) {
  const { machine } = viewer;
  const members = machine.rig.parts.filter(({ control }) => control >= 0);
  const groups = [...new Set(members.map(({ group }) => group))].map((group) =>
    choices(
      viewer,
      `Group ${group + 1}`,
      members.filter((part) => part.group === group),
      ({ index }) => machine.state.settledOpacities[index] === 1,
      ({ name }) => machine.choosePart(name),
    ),
  );
  fill('parts', groups);
}

/** @param {Viewer} viewer */
function addSequences(viewer) {
  const { playback, rig } = viewer.machine;
  const loop = chip(
    viewer,
    { type: 'checkbox', value: 'Loop' },
    () => playback.loop,
    (on) => Object.assign(playback, { loop: on }),
  );
  byId('sequences').firstElementChild?.append(loop);
  const rows = rig.sequences.map((sequence) => {
    const { index, name, duration } = sequence;
    const id = `sequence-${index}`;
    const time = element('input', { type: 'range', id, min: '0', max: String(duration), step: 'any' });
    const button = element('button', { type: 'button' });
    const clock = element('span', { className: 'unit' });
    time.oninput = () => viewer.seek(sequence, time.valueAsNumber);
    button.onclick = () => viewer.toggle(sequence);
    viewer.onRefresh(() => {
      const isCurrent = playback.sequence === name;
      time.value = String(isCurrent ? playback.seconds : 0);
      clock.textContent = `${(isCurrent ? playback.seconds : duration).toFixed(1)} s`;
      button.textContent = isCurrent && playback.playing ? 'Pause' : 'Play';
      button.ariaLabel = `${button.textContent} ${name}`;
    });
    return element('div', { className: 'row' }, element('label', { htmlFor: id }, name), time, button, clock);
  });
  fill('sequences', rows);
}

/** @param {Viewer} viewer */
function addTrace(viewer) {
  const { trace } = viewer;
  const menu = /** @type {HTMLSelectElement} */ (byId('traced'));
  for (const [index, { name, kind }] of trace.points.entries()) {
    if (kind !== trace.points[index - 1]?.kind) menu.append(element('optgroup', { label: kind }));
    menu.lastElementChild?.append(element('option', { value: String(index) }, name));
  }
  menu.onchange = viewer.action(() => {
    trace.point = trace.points[Number(menu.value)];
  });
  byId('trace').hidden = !trace.sweep;
  viewer.onRefresh(() => {
    byId('sweep').textContent = trace.point
      ? `Over ${trace.sweep?.name}: ${trace.length.toFixed(3)} m long`
      : '';
  });
}

/** @param {Viewer} viewer */
function addOutputs(viewer) {
  const { rig, outputs } = viewer.machine;
  const rows = rig.outputs.map(({ name, unit }) => {
    const reading = element('output');
    viewer.onRefresh(() => {
      reading.textContent = `${shortNumber(outputs[name], 4)} ${unit === '1' ? '' : unit}`;
    });
    return element('p', { className: 'reading' }, element('span', {}, name), reading);
  });
  fill('outputs', rows);
}

/** @param {Viewer} viewer */
function addBones(viewer) {
  const { overlays } = viewer;
  const { bones } = viewer.machine.rig;
  const list = /** @type {HTMLDetailsElement} */ (byId('bones'));
  list.open = bones.length <= OPEN_BONE_LIST;
  list.ontoggle = () => viewer.changed();
  for (const bone of bones) {
    const onclick = viewer.action(() => {
      overlays.chosenBone = overlays.chosenBone === bone ? null : bone;
      overlays.bones.visible = true;
    });
    const button = element('button', { type: 'button', onclick }, bone.name);
    const cells = [0, 1, 2].map(() => element('td'));
    list.querySelector('tbody')?.append(element('tr', {}, element('td', {}, button), ...cells));
    viewer.onRefresh(() => {
      if (!list.open) return;
      button.ariaPressed = String(overlays.chosenBone === bone);
      for (const [axis, metres] of overlays.drawnPoint(bone, 0).toArray().entries()) {
        cells[axis].textContent = metres.toFixed(3).replace('-0.000', '0.000');
      }
    });
  }
}

/** @param {Viewer} viewer */
export function addPanel(viewer) {
  for (const add of [
    addHealth,
    addLayers,
    addVariants,
    addParts,
    addSequences,
    addTrace,
    addOutputs,
    addBones,
  ]) {
    add(viewer);
  }
  byId('reset').onclick = viewer.action(() => viewer.machine.reset());
  fill('controls', sliderRows(viewer));
}
