// From the world to the screen. The projection is parallel, so a sphere stays a circle of one size.

import { along, clamp, dot } from "./vector.js";

/** @import {Scene, Vector} from "./format.js" */

const MARGIN = 36;
const ZOOM_RANGE = /** @type {const} */ ([1 / 4, 1e6]);

export class Camera {
  width = 1;
  height = 1;
  zoom = 1;
  azimuth = 0;
  elevation = 0;
  /** Pixels for each unit of length. */
  scale = 1;
  /** The point at the middle of the screen. @type {Vector} */
  target = [0, 0, 0];
  right = [1, 0, 0];
  upwards = [0, 1, 0];
  towards = [0, 0, 1];

  /**
   * @param {Scene} scene
   * @param {number[]} home the azimuth and the elevation, in degrees
   */
  constructor(scene, home) {
    this.scene = scene;
    this.home = home;
    this.isSpatial = scene.dimension === 3;
    this.reset();
  }

  reset() {
    const { low, high } = this.scene;
    this.zoom = 1;
    this.target = along(low, along(high, low, -1), 1 / 2);
    [this.azimuth, this.elevation] = this.home.map((degrees) => (degrees * Math.PI) / 180);
    this.turn(0, 0);
    // The bounds' extent on the screen, from here. It is kept as the view turns, to be steady.
    // A sphere stands out from a periodic box by as much as its radius.
    const largest = this.scene.bodies.reduce((most, { radius }) => Math.max(most, radius), 0);
    const beyond = this.scene.period.map((length) => (length && this.isSpatial ? largest : 0));
    const size = along(along(high, low, -1), beyond, 1);
    this.extent = [this.right, this.upwards].map((axis) => dot(axis.map(Math.abs), size));
    this.resize(this.width, this.height);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const [across, tall] = this.extent ?? [1, 1];
    const fit = Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / tall);
    this.width = width;
    this.height = height;
    this.scale = Math.abs(fit) * this.zoom;
  }

  /**
   * @param {number} round the vertical, in radians
   * @param {number} over the horizon
   */
  turn(round, over) {
    if (!this.isSpatial) return;
    this.azimuth += round;
    this.elevation = clamp(this.elevation + over, -Math.PI / 2, Math.PI / 2);
    // As in camera.c: at an azimuth of 0, x points right, unless it is the vertical.
    const angle = this.azimuth + (this.scene.up === 1 ? Math.PI / 2 : 0);
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const [level, rise] = [Math.cos(this.elevation), Math.sin(this.elevation)];
    // These are for a vertical z, and any other is a cyclic shift of the axes.
    const shifted = (/** @type {Vector} */ v) =>
      v.map((_, k) => v[(k + 2 - this.scene.up + 3) % 3]);
    this.right = shifted([c, s, 0]);
    this.upwards = shifted([-s * rise, c * rise, level]);
    this.towards = shifted([s * level, -c * level, rise]);
  }

  /**
   * Moves the picture by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.target = along(
      along(this.target, this.right, -dx / this.scale),
      this.upwards,
      dy / this.scale,
    );
  }

  /**
   * Magnifies about a point of the screen.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  magnify(factor, x = this.width / 2, y = this.height / 2) {
    const [dx, dy] = [this.width / 2 - x, this.height / 2 - y];
    this.pan(dx, dy);
    this.zoom = clamp(this.zoom * factor, ...ZOOM_RANGE);
    this.resize(this.width, this.height);
    this.pan(-dx, -dy);
  }

  /**
   * In pixels from the top left corner. What has the greater depth is further away.
   * @param {Vector} point
   */
  project(point) {
    const offset = along(point, this.target, -1);
    return {
      x: this.width / 2 + this.scale * dot(offset, this.right),
      y: this.height / 2 - this.scale * dot(offset, this.upwards),
      depth: -this.scale * dot(offset, this.towards),
    };
  }
}

/** @typedef {ReturnType<Camera["project"]>} Spot */
