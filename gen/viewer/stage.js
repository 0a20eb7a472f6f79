// The renderer, the camera, the light and the ground.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const FIRST_VIEW = new THREE.Vector3(1, 0.5, 1.15);
const SUN = new THREE.Vector3(-0.05, 1, 0.55).normalize();
const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 1.15;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Stage {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(30);
  #renderer;
  #orbit;
  #sun = new THREE.DirectionalLight(0xffffff, 1.5);
  #ground = new THREE.Group();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => THREE.Vector3[]} measure gives the points, in the world, that should be in view
   * @param {() => void} changed asks for a new picture
   */
  constructor(canvas, measure, changed) {
    this.canvas = canvas;
    this.measure = measure;
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.camera.position.copy(FIRST_VIEW);
    this.#orbit = new OrbitControls(this.camera, canvas);
    this.#orbit.addEventListener('change', changed);
    this.#addGround();
    canvas.addEventListener('keydown', (event) => this.#onKey(event));
    new ResizeObserver(changed).observe(canvas);
  }

  // Only meshes need it, and it is slow to prepare without a graphics card.
  addLight() {
    const generator = new THREE.PMREMGenerator(this.#renderer);
    this.scene.environment = generator.fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 32 }).texture;
    this.scene.environmentIntensity = 0.5;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#sun.shadow.radius = 3;
    this.scene.add(this.#sun, this.#sun.target);
  }

  #addGround() {
    const shadow = new THREE.ShadowMaterial({ opacity: 0.25, depthWrite: false });
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(8, 8).rotateX(-Math.PI / 2), shadow);
    floor.receiveShadow = true;
    const grid = new THREE.PolarGridHelper(1.1, 12, 4, 96, 0x7d8794, 0x7d8794);
    Object.assign(grid.material, { transparent: true, opacity: 0.3, depthWrite: false });
    this.scene.add(this.#ground.add(floor, grid));
  }

  // Lays out the ground and the light for the machine as it stands now.
  furnish() {
    const box = new THREE.Box3().setFromPoints(this.measure());
    const { center, radius } = boundingSphere(box);
    this.#ground.position.set(center.x, box.min.y, center.z);
    this.#ground.scale.setScalar(radius);
    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(SUN, 3 * radius);
    this.#sun.shadow.normalBias = radius / 200;
    const reach = 1.8 * radius;
    const frustum = {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: radius / 10,
      far: 7 * radius,
    };
    Object.assign(this.#sun.shadow.camera, frustum);
    this.fit();
  }

  // Backs the camera off, in its present direction, until the whole machine is in view.
  fit() {
    this.#resize();
    const points = this.measure();
    const { center, radius } = boundingSphere(new THREE.Box3().setFromPoints(points));
    const toView = this.camera.quaternion.clone().invert();
    const slope = 0.82 * Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    let distance = radius;
    for (const point of points) {
      const { x, y, z } = point.sub(center).applyQuaternion(toView);
      distance = Math.max(distance, z + Math.max(Math.abs(x) / this.camera.aspect, Math.abs(y)) / slope);
    }
    Object.assign(this.#orbit, { minDistance: radius / 50, maxDistance: distance * 20 });
    Object.assign(this.camera, { near: radius / 100, far: distance * 40 });
    this.#orbit.target.copy(center);
    this.camera.position.set(0, 0, distance).applyQuaternion(this.camera.quaternion).add(center);
    this.#orbit.update();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) {
      this.#orbit.pan(arrow[0] * 30, arrow[1] * -30);
    } else if (arrow) {
      this.#orbit.rotateLeft(arrow[0] * KEY_TURN);
      this.#orbit.rotateUp(arrow[1] * KEY_TURN);
    } else if (event.key === '+' || event.key === '=') {
      this.#orbit.dollyIn(1 / KEY_ZOOM);
    } else if (event.key === '-') {
      this.#orbit.dollyOut(1 / KEY_ZOOM);
    } else if (event.key.toLowerCase() === 'f') {
      this.fit();
    } else {
      return;
    }
    event.preventDefault();
  }

  #resize() {
    const size = new THREE.Vector2(this.canvas.clientWidth || 1, this.canvas.clientHeight || 1);
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      !size.equals(this.#renderer.getSize(new THREE.Vector2())) ||
      ratio !== this.#renderer.getPixelRatio()
    ) {
      this.#renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    this.camera.aspect = size.x / size.y;
    this.camera.updateProjectionMatrix();
  }

  render() {
    this.#resize();
    this.#renderer.render(this.scene, this.camera);
  }
}

/**
 * A rig that is a single point gets a radius of 1.
 * @param {THREE.Box3} box
 */
function boundingSphere(box) {
  const sphere = box.getBoundingSphere(new THREE.Sphere());
  if (!(sphere.radius > 0)) sphere.radius = 1;
  return sphere;
}
