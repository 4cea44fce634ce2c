// Strokes and fills that the painters share.

/** @import {Camera} from "./camera.js" */
/** @import {Inks} from "./dom.js" */
/** @import {Vector} from "./format.js" */

/** @typedef {{x: number, y: number}} Place */

export const FULL_TURN = 2 * Math.PI;

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Inks} inks
   */
  constructor(context, camera, inks) {
    this.context = context;
    this.camera = camera;
    this.inks = inks;
  }

  /**
   * Begins a path through places on the screen.
   * @param {Place[]} places
   * @param {boolean} [closed]
   */
  through(places, closed = false) {
    this.context.beginPath();
    for (const { x, y } of places) this.context.lineTo(x, y);
    if (closed) this.context.closePath();
    return this;
  }

  /**
   * The same for points of the world.
   * @param {Vector[]} points
   * @param {boolean} [closed]
   */
  trace(points, closed = false) {
    return this.through(
      points.map((point) => this.camera.project(point)),
      closed,
    );
  }

  /**
   * Begins a circle, or an arc that goes counter-clockwise.
   * @param {Place} centre
   * @param {number} radius
   */
  circle({ x, y }, radius, from = 0, to = FULL_TURN) {
    this.context.beginPath();
    this.context.arc(x, y, radius, -from, -to, true);
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  stroke(colour, width, opacity = 1) {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.globalAlpha = opacity;
    context.stroke();
    context.globalAlpha = 1;
    return this;
  }

  /** @param {string | CanvasGradient} paint */
  fill(paint, opacity = 1) {
    const { context } = this;
    context.fillStyle = paint;
    context.globalAlpha = opacity;
    context.fill();
    context.globalAlpha = 1;
    return this;
  }

  /**
   * @param {Place} from
   * @param {Place} to
   * @param {string} colour
   */
  arrow(from, to, colour) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!(length > 2)) return;
    const head = Math.min(8, length / 2) / length;
    const [dx, dy] = [(to.x - from.x) * head, (to.y - from.y) * head];
    const neck = { x: to.x - dx, y: to.y - dy };
    const barbs = [-0.42, 0.42].map((side) => ({ x: neck.x + side * dy, y: neck.y - side * dx }));
    this.through([from, neck]).stroke(colour, 1.5);
    this.through([to, ...barbs], true).fill(colour);
  }

  /**
   * Text with a halo, which can be read on anything.
   * @param {string} text
   * @param {Place} middle
   * @param {string} colour
   */
  label(text, { x, y }, colour) {
    const { context, inks } = this;
    context.font = inks.font;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.strokeStyle = inks.panel;
    context.lineWidth = 3;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }
}
