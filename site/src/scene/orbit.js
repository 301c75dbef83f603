/** The camera: it circles the middle of a box that runs from −1 to 1 across, and less in height. */

import { PerspectiveCamera, Vector3 } from "three";

export const HALF_HEIGHT = 0.74;

const HOME = { turn: 0.55, tilt: 0.48, zoom: 1 };
const OVERHEAD = Math.PI / 2 - 1e-3;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Orbit {
  camera = new PerspectiveCamera(14.2, 1, 1, 60);
  #view = { ...HOME };
  /** @type {Box} */
  #box = { left: 0, top: 0, width: 1, height: 1 };

  get overhead() {
    return this.#view.tilt > 1.35;
  }

  /** @type {(turn: number, tilt: number) => void} */
  rotate(turn, tilt) {
    this.#view.turn += turn;
    this.#view.tilt = clamp(this.#view.tilt + tilt, 0.05, OVERHEAD);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#view.zoom = clamp(this.#view.zoom * factor, 0.7, 3);
  }

  toggleOverhead() {
    this.#view = this.overhead ? { ...HOME } : { turn: 0, tilt: OVERHEAD, zoom: 1 };
  }

  /** @param {Box} box */
  aim(box) {
    this.#box = box;
    const { turn, tilt, zoom } = this.#view;
    const aspect = box.width / box.height;
    this.camera.aspect = aspect;
    // From above, the floor is taller on screen than the whole box is from the side.
    this.camera.zoom = zoom * (1 - 0.14 * Math.sin(tilt) ** 2) * Math.min(0.92, aspect / 1.42);
    this.camera.position.setFromSphericalCoords(9.6, Math.PI / 2 - tilt, turn);
    this.camera.lookAt(0, -0.33 * Math.cos(tilt), 0);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** Where a point of the box lands in the drawing. */
  project(/** @type {number[]} */ [x, y, z]) {
    const { left, top, width, height } = this.#box;
    const seen = new Vector3(x, y, z).project(this.camera);
    return [left + (width * (1 + seen.x)) / 2, top + (height * (1 - seen.y)) / 2];
  }

  /** The point of the floor that lies under a place in the drawing. */
  onFloor(/** @type {number} */ x, /** @type {number} */ y) {
    const { left, top, width, height } = this.#box;
    const eye = this.camera.position;
    const ray = new Vector3((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height, 0)
      .unproject(this.camera)
      .sub(eye);
    // Above the horizon, the ray counts as pointing just below it.
    const reach = (-HALF_HEIGHT - eye.y) / Math.min(ray.y, -1e-6);
    return [eye.x + reach * ray.x, eye.z + reach * ray.z];
  }
}
