// A periodic box. Tracks run on through its images, and are folded back into it to be drawn.

import { along, distance } from "./vector.js";

/** @import {Scene, Shape, Vector} from "./format.js" */
/** @import {Trail} from "./track.js" */

const MOST_FOLDS = 200;

/**
 * The corner of the image that a point is in.
 * @param {Vector} point
 * @param {Vector} period
 */
function cornerOf(point, period) {
  return point.map((x, k) => (period[k] ? period[k] * Math.floor(x / period[k]) : 0));
}

/**
 * @param {Vector} point
 * @param {Vector} period
 */
export function fold(point, period) {
  return along(point, cornerOf(point, period), -1);
}

/**
 * The centres of the other images of a ball that reach into the box.
 * @param {Vector} centre within the box
 * @param {number} radius
 * @param {Vector} period
 */
export function overhangs(centre, radius, period) {
  let all = [centre];
  period.forEach((length, k) => {
    if (!length) return;
    const laps = [-1, 1].filter(
      (lap) => Math.abs(centre[k] + (lap - 0.5) * length) < length / 2 + radius,
    );
    const shifted = (/** @type {Vector} */ point) =>
      laps.map((lap) => point.map((x, j) => (j === k ? x + lap * length : x)));
    all = [...all, ...all.flatMap(shifted)];
  });
  return all.slice(1);
}

/**
 * How far each image of a shape that may reach into the box is from where the shape began.
 * @param {Shape} shape
 * @param {number} time for which it has moved
 * @param {Vector} period
 */
export function shiftsOf({ points, centre, radius, velocity }, time, period) {
  const anchor = points[0] ?? centre;
  const reach = points.reduce((most, point) => Math.max(most, distance(point, anchor)), radius);
  const place = fold(along(anchor, velocity, time), period);
  return [place, ...overhangs(place, reach, period)].map((image) => along(image, anchor, -1));
}

/**
 * A trail as pieces within the box, cut where it leaves.
 * @param {Trail} trail
 * @param {Vector} period
 * @returns {Trail[]}
 */
export function foldTrail(trail, period) {
  if (!period.some(Boolean)) return [trail];
  const corner = cornerOf(trail[0].position, period);
  const inside = (/** @type {Trail[0]} */ { time, position }) => ({
    time,
    position: along(position, corner, -1),
  });
  const pieces = [[inside(trail[0])]];
  for (let i = 1; i < trail.length && pieces.length < MOST_FOLDS;) {
    const piece = pieces[pieces.length - 1];
    const [from, to] = [piece[piece.length - 1], inside(trail[i])];
    const step = along(to.position, from.position, -1);
    const shares = period.map((length, k) =>
      length && step[k] ? ((step[k] > 0 ? length : 0) - from.position[k]) / step[k] : Infinity,
    );
    const share = Math.min(...shares);
    if (!(share < 1)) {
      piece.push(to);
      i++;
      continue;
    }
    const axis = shares.indexOf(share);
    const jump = period.map((length, k) => (k === axis ? Math.sign(step[k]) * length : 0));
    const time = from.time + share * (to.time - from.time);
    const position = along(from.position, step, share);
    piece.push({ time, position });
    pieces.push([{ time, position: along(position, jump, -1) }]);
    corner[axis] += jump[axis];
  }
  return pieces;
}

/**
 * The edges of the sides that are joined.
 * @param {Scene} scene
 */
export function seamsOf({ dimension, low, high, period }) {
  const corner = (/** @type {number} */ bits) => low.map((x, k) => (bits & (1 << k) ? high[k] : x));
  const seams = [];
  for (let bits = 0; bits < 1 << dimension; bits++)
    for (let k = 0; k < dimension; k++)
      if (!(bits & (1 << k)) && period.some((length, j) => length && j !== k))
        seams.push([corner(bits), corner(bits | (1 << k))]);
  return seams;
}
