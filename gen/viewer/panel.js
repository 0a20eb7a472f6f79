// The page's controls and readings. Names from the rig only ever become text nodes and attributes.

const OPEN_BONE_LIST = 200; // a longer one starts closed, since it is rewritten at every pose
const SOUND_PIN_ERROR_MM = 0.1;

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function chip(text, input) {
  return element('label', { className: 'chip' }, element('input', input), text);
}

function counted(list, noun) {
  return `${list.length} ${noun}${list.length === 1 ? '' : 's'}`;
}

// The power of ten that divides a range into some hundreds of steps.
function stepFor({ min, max }) {
  return Number(`1e${Math.round(Math.log10((max - min || 1) / 400))}`);
}

export class Panel {
  #refreshers = [];
  #viewer;

  constructor(viewer) {
    this.#viewer = viewer;
    this.#addHealth(viewer);
    this.#addOverlays(viewer);
    this.#addVariants(viewer);
    this.#addParts(viewer);
    this.#addSequences(viewer);
    this.#addControls(viewer);
    this.#addBones(viewer);
  }

  refresh() {
    for (const refresh of this.#refreshers) refresh();
  }

  // An event handler that also asks for a new picture.
  #action(handler) {
    return (event) => {
      handler(event.target);
      this.#viewer.changed();
    };
  }

  #fill(id, children) {
    byId(id).append(...children);
    byId(id).hidden = children.length === 0;
  }

  #choices(name, items, isChosen, choose) {
    const chips = items.map((item) => {
      const label = chip(item.name, { type: 'radio', name, value: item.name, onchange: this.#action(() => choose(item)) });
      this.#refreshers.push(() => (label.control.checked = isChosen(item)));
      return label;
    });
    return element('div', { className: 'choices', role: 'radiogroup', ariaLabel: name }, ...chips);
  }

  #addHealth({ rig, settings }) {
    const lists = [counted(rig.bones, 'bone'), counted(rig.controls, 'control')];
    byId('summary').textContent = `${lists.join(', ')}, posed by the generated C`;
    const verdict = rig.passes ? 'PASS' : settings.poses > 0 ? 'FAIL' : 'No test poses';
    Object.assign(byId('verdict'), { textContent: verdict, className: rig.passes ? 'good' : 'bad' });
    byId('report').open = verdict === 'FAIL';
    byId('report').querySelector('pre').textContent = rig.report;
    this.#refreshers.push(() => {
      const millimetres = rig.pinError() * 1000;
      byId('pin-error').textContent = rig.pins.length ? `${millimetres.toFixed(4)} mm` : 'No pins';
      byId('pin-error').classList.toggle('bad', !(millimetres < SOUND_PIN_ERROR_MM));
    });
  }

  #addOverlays({ model, overlays, stage }) {
    const layers = [
      ['Mesh', model.root, model.pieces.length],
      ['Bones', overlays.bones, overlays.bones.count],
      ['Pins', overlays.pins, overlays.pins.count],
      ['Sockets', overlays.sockets, overlays.sockets.children.length],
    ];
    for (const [name, layer] of layers.filter(([, , count]) => count > 0)) {
      const onchange = this.#action((input) => (layer.visible = input.checked));
      const label = byId('overlays').appendChild(chip(name, { type: 'checkbox', value: name, onchange }));
      this.#refreshers.push(() => (label.control.checked = layer.visible));
    }
    byId('fit').onclick = this.#action(() => stage.fit());
  }

  #addVariants(viewer) {
    const { variants } = viewer.rig;
    const choices = this.#choices('Finish', variants, (v) => v === viewer.variant, (v) => viewer.showVariant(v));
    this.#fill('variants', variants.length ? [choices] : []);
  }

  #addParts({ rig }) {
    const isShown = (part) => part === rig.shownPart(part.group);
    const choices = (group) => this.#choices(`Group ${group + 1}`, rig.members(group), isShown, (part) => rig.showPart(part));
    this.#fill('parts', rig.partGroups.map(choices));
  }

  #addSequences({ rig, player }) {
    byId('loop').onchange = this.#action((input) => (player.loops = input.checked));
    this.#fill('sequences', rig.sequences.map((sequence) => {
      const id = `sequence-${sequence.index}`;
      const oninput = this.#action((input) => player.seek(sequence, input.valueAsNumber));
      const time = element('input', { type: 'range', id, min: 0, max: sequence.duration, step: 'any', oninput });
      const button = element('button', { type: 'button', onclick: this.#action(() => player.toggle(sequence)) });
      const clock = element('span', { className: 'unit' });
      this.#refreshers.push(() => {
        const current = player.sequence === sequence;
        time.value = current ? player.seconds : 0;
        clock.textContent = `${(current ? player.seconds : sequence.duration).toFixed(1)} s`;
        button.textContent = current && player.playing ? 'Pause' : 'Play';
        button.ariaLabel = `${button.textContent} ${sequence.name}`;
      });
      return element('div', { className: 'row' }, element('label', { htmlFor: id }, sequence.name), time, button, clock);
    }));
  }

  #addControls({ rig, player }) {
    byId('reset').onclick = this.#action(() => {
      player.stop();
      rig.reset();
    });
    this.#fill('controls', rig.controls.map((control) => this.#controlRow(control)));
  }

  // The slider keeps to the declared range. The box does not, since controls are never clamped.
  #controlRow(control) {
    const { rig, player, settings } = this.#viewer;
    const { index, name, min, max } = control;
    const whole = settings.wholeControls.includes(index) || rig.parts.some((part) => part.control === index);
    const step = whole ? 1 : stepFor(control);
    const oninput = this.#action((input) => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      player.playing = false;
      rig.values[index] = input.valueAsNumber;
    });
    const id = `control-${index}`;
    const slider = element('input', { type: 'range', id, min, max, step: whole ? 1 : 'any', oninput });
    const box = element('input', { type: 'number', step: whole ? 1 : 'any', ariaLabel: name, oninput });
    const decimals = Math.min(Math.max(1 - Math.log10(step), 0), 20);
    const show = () => (box.value = Number(rig.values[index].toFixed(decimals)));
    box.onchange = box.onblur = () => box.valueAsNumber === rig.values[index] || show();
    this.#refreshers.push(() => {
      slider.value = rig.values[index];
      if (box !== document.activeElement && box.valueAsNumber !== rig.values[index]) show();
    });
    const unit = element('span', { className: 'unit' }, control.unit === '1' ? '' : control.unit);
    return element('div', { className: 'row' }, element('label', { htmlFor: id }, name), slider, box, unit);
  }

  #addBones({ rig, overlays }) {
    const list = byId('bones');
    list.open = rig.bones.length <= OPEN_BONE_LIST;
    list.ontoggle = () => this.refresh();
    for (const bone of rig.bones) {
      const onclick = this.#action(() => {
        overlays.chosenBone = overlays.chosenBone === bone ? null : bone;
        overlays.bones.visible = true;
      });
      const button = element('button', { type: 'button', onclick }, bone.name);
      const cells = [0, 1, 2].map(() => element('td'));
      list.querySelector('tbody').append(element('tr', {}, element('td', {}, button), ...cells));
      this.#refreshers.push(() => {
        if (!list.open) return;
        button.ariaPressed = overlays.chosenBone === bone;
        const head = overlays.drawnPoint(bone, 0).toArray();
        cells.forEach((cell, axis) => (cell.textContent = head[axis].toFixed(3).replace('-0.000', '0.000')));
      });
    }
  }
}
