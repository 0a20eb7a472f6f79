// Joins the rig, the picture and the panel. A picture is drawn only when something has changed.

import { Group } from 'three';
import { Model } from './model.js';
import { Overlays } from './overlays.js';
import { Panel } from './panel.js';
import { Player } from './player.js';
import { Rig, setMatrix } from './rig.js';
import { Stage } from './stage.js';

class Viewer {
  variant = null;
  #panel;
  #framePending = false;
  #lastTime = null; // of the previous frame, while something is moving

  constructor(rig, model, settings) {
    Object.assign(this, { rig, model, settings });
    this.player = new Player(rig);
    this.overlays = new Overlays(rig, document.getElementById('labels'));
    const hasMesh = model.pieces.length > 0;
    this.overlays.bones.visible = this.overlays.pins.visible = this.overlays.sockets.visible = !hasMesh;

    const rigSpace = Object.assign(new Group(), { matrixAutoUpdate: false }).add(model.root, this.overlays.root);
    setMatrix(rigSpace.matrix, settings.world);
    const measure = () => {
      rigSpace.updateMatrixWorld(true);
      const points = model.points();
      return points.length > 0 ? points : this.overlays.points();
    };
    this.stage = new Stage(document.getElementById('canvas'), measure, () => this.changed());
    this.stage.scene.add(rigSpace);
    if (hasMesh) this.stage.addLight();
    this.#panel = new Panel(this);

    const variant = rig.variants.find(({ isDefault }) => isDefault);
    if (variant) this.showVariant(variant);
    this.#pose();
    this.stage.furnish();
    this.changed();
  }

  showVariant(variant) {
    this.variant = variant;
    this.model.showVariant(variant);
  }

  changed() {
    if (!this.#framePending) requestAnimationFrame((time) => this.#frame(time));
    this.#framePending = true;
  }

  #pose() {
    this.rig.evaluate();
    this.model.update();
    this.overlays.update();
    this.#panel.refresh();
  }

  #frame(time) {
    this.#framePending = false;
    const seconds = (time - (this.#lastTime ?? time)) / 1000;
    this.player.advance(seconds);
    const moving = this.rig.fadeParts(seconds) || this.player.playing;
    this.#pose();
    this.stage.render();
    this.overlays.placeLabels(this.stage.camera, this.stage.canvas);
    this.#lastTime = moving ? time : null;
    if (moving) this.changed();
  }

  get idle() {
    return !this.#framePending;
  }
}

export async function start(readFile) {
  const settings = JSON.parse(new TextDecoder().decode(readFile('settings.json')));
  const rig = await Rig.load(readFile('rig.wasm'));
  return new Viewer(rig, await Model.load(readFile('mesh.glb'), rig), settings);
}
