// The path of one point, interpolated between the places that the engine gave.

import { along, cross, distance, dot, lastPassing } from "./vector.js";

/** @import {Stated, Vector} from "./format.js" */

/**
 * A moment of the replay. The time alone would not tell the steps of one impact apart.
 * @typedef {object} Cursor
 * @property {number} time
 * @property {number} event the last that has happened
 */

/**
 * @typedef {object} Knot
 * @property {number} time
 * @property {number} event its own, or else the last before it
 * @property {Vector} position
 * @property {Vector} velocity that it leaves with
 * @property {Vector} [spin] in the plane, it is along z
 * @property {Vector} [mark] the direction of a spot that turns with the ball
 * @property {boolean} [gone] it has left the table
 * @property {Stated[]} [stated] the engine's numbers, if it belongs to an event
 * @property {boolean} [straight] the way here is a chord, whatever the velocity before
 */

/** @typedef {{position: Vector, velocity: Vector}} Pose */
/** @typedef {{time: number, position: Vector}[]} Trail From the present backwards. */

// In a leg shorter than this share of the time so far, rounding would pass for an acceleration.
const SHORTEST_BENT_LEG = 1e-11;
const PIECES_OF_A_BEND = 16;

/**
 * Rodrigues's rotation.
 * @param {Knot} knot
 * @param {number} time
 */
function markAfter({ mark, spin, time: since }, time) {
  const rate = spin ? Math.hypot(...spin) : 0;
  if (!mark || !spin || !rate) return mark;
  const axis = spin.map((w) => w / rate);
  const across = along(mark, axis, -dot(mark, axis));
  const angle = rate * (time - since);
  return along(along(mark, across, Math.cos(angle) - 1), cross(axis, across), Math.sin(angle));
}

export class Track {
  /**
   * @param {Knot[]} knots in order; at least one
   * @param {boolean} curved
   */
  constructor(knots, curved) {
    this.knots = knots;
    this.curved = curved;
    for (let i = 0; i < knots.length && knots[0].spin !== undefined; i++) {
      knots[i].spin ??= knots[i - 1].spin;
      knots[i].mark = i > 0 ? markAfter(knots[i - 1], knots[i].time) : [1, 0, 0];
    }
  }

  /**
   * The index of the last knot that has been passed.
   * @param {Cursor} cursor
   */
  find({ time, event }) {
    const { knots } = this;
    return lastPassing(knots.length, (i) => knots[i].event <= event && knots[i].time <= time);
  }

  /**
   * On the leg after a knot: the one parabola that has the knot's position and velocity, and
   * reaches the next knot on time. That needs no knowledge of gravity, or of what holds the ball.
   * @param {number} index
   * @param {number} time
   * @returns {Pose}
   */
  poseOnLeg(index, time) {
    const from = this.knots[index];
    const to = this.knots[index + 1];
    if (!to || time === from.time) return from;
    const span = to.time - from.time;
    const share = (time - from.time) / span;
    if (to.straight) {
      const position = along(from.position, along(to.position, from.position, -1), share);
      return { position, velocity: from.velocity };
    }
    const position = along(from.position, from.velocity, time - from.time);
    if (!this.curved || span <= SHORTEST_BENT_LEG * time)
      return { position, velocity: from.velocity };
    const bend = along(to.position, along(from.position, from.velocity, span), -1);
    return {
      position: along(position, bend, share * share),
      velocity: along(from.velocity, bend, (2 * share) / span),
    };
  }

  /** @param {Cursor} cursor */
  pose(cursor) {
    const index = this.find(cursor);
    const knot = this.knots[index];
    const { position, velocity } = this.poseOnLeg(index, cursor.time);
    return { position, velocity, mark: markAfter(knot, cursor.time), gone: knot.gone === true };
  }

  /**
   * The latest knot that has the engine's numbers.
   * @param {Cursor} cursor
   */
  record(cursor) {
    let index = this.find(cursor);
    while (index > 0 && !this.knots[index].stated) index--;
    return this.knots[index];
  }

  /**
   * Points of the path, from the cursor back to a time, or as far as `most` of them reach.
   * @param {Cursor} cursor
   * @param {number} since
   * @param {number} most
   */
  trail(cursor, since, most) {
    let index = this.find(cursor);
    let end = cursor.time;
    const points = [{ time: end, position: this.poseOnLeg(index, end).position }];
    for (; index >= 0 && end > since && points.length < most; index--) {
      const start = Math.max(this.knots[index].time, since);
      const pieces = this.curved && !this.knots[index + 1]?.straight ? PIECES_OF_A_BEND : 1;
      for (let piece = pieces - 1; piece >= 0 && start < end; piece--) {
        const time = start + ((end - start) * piece) / pieces;
        points.push({ time, position: this.poseOnLeg(index, time).position });
      }
      end = start;
    }
    return points;
  }

  /** About how far it travels in all. */
  length() {
    let sum = 0;
    for (let i = 1; i < this.knots.length; i++) {
      const [from, to] = [this.knots[i - 1], this.knots[i]];
      const middle = this.poseOnLeg(i - 1, (from.time + to.time) / 2).position;
      sum += distance(from.position, middle) + distance(middle, to.position) || 0;
    }
    return sum;
  }
}
