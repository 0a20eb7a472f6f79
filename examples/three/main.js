// A tractor drives in a circle, lifts its sprayer and folds the boom. `rigc build --for web` wrote both packages.

import { load as loadSprayer } from 'boom_sprayer';
import { load as loadTractor } from 'maxxum_150';
import * as THREE from 'three';

const RADIUS = 7; // metres
const SPEED = 1.5; // metres a second
const { radToDeg } = THREE.MathUtils;

const scene = new THREE.Scene();
scene.background = new THREE.Color(0xcfe3f5);
scene.add(new THREE.HemisphereLight(0xffffff, 0x6b7a4a, 2), new THREE.PolarGridHelper(2 * RADIUS));
scene.add(new THREE.DirectionalLight(0xffffff, 2).translateX(1));

const [tractor, sprayer] = await Promise.all([loadTractor(), loadSprayer()]);
scene.add(tractor.object);
tractor.controls.steering_deg = 20;
tractor.choosePart('dual_wheels');
sprayer.hitch(tractor, 'rear_attachment');
sprayer.play('fold');

/** @param {number} seconds */
function drive(seconds) {
  const distance = SPEED * seconds;
  const heading = distance / RADIUS;
  tractor.object.position.set(RADIUS * Math.sin(heading), 0, RADIUS * Math.cos(heading));
  tractor.object.rotation.y = heading;
  tractor.controls.wheel_spin_FL = tractor.controls.wheel_spin_FR = radToDeg(distance / 0.7);
  tractor.controls.wheel_spin_RL = tractor.controls.wheel_spin_RR = radToDeg(distance / 0.9);
  tractor.controls.rear_hitch_lift_deg = 12 - 12 * Math.cos(seconds);
}

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(35);
camera.position.set(14, 9, 20);
document.body.append(renderer.domElement);

renderer.setAnimationLoop((milliseconds) => {
  drive(milliseconds / 1000);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  camera.lookAt(tractor.object.position);
  renderer.render(scene, camera);
  document.body.dataset.state = 'ready';
});
