// The parts of the infinite walls that bound the balls' room. The page cuts them itself, and does
// not take them from the scene, because walls may move.

import { along, cross, distance, dot } from "./vector.js";

/** @import {Scene, Shape, Vector} from "./format.js" */

// In the plane, an open room is drawn so many times its size further out.
const REACH = 8;
const ROUND_A_SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** @typedef {{point: Vector, normal: Vector, face?: Shape}} Bound */

/**
 * The part of a convex polygon, or of a segment, on the side that a bound's normal points to.
 * @param {Vector[]} polygon
 * @param {Bound} bound
 * @param {number} slack for a polygon that lies in the bound itself
 */
function clip(polygon, { point, normal }, slack) {
  const heights = polygon.map((corner) => dot(along(corner, point, -1), normal) + slack);
  return polygon.flatMap((corner, i) => {
    const next = (i + 1) % polygon.length;
    const kept = heights[i] >= 0 ? [corner] : [];
    if (heights[i] >= 0 === heights[next] >= 0 || (polygon.length === 2 && i === 1)) return kept;
    const share = heights[i] / (heights[i] - heights[next]);
    return [...kept, along(corner, along(polygon[next], corner, -1), share)];
  });
}

/**
 * @param {Vector} middle
 * @param {Vector[]} axes two, of length 1
 * @param {number} half of a side
 */
function square(middle, [u, v], half) {
  return ROUND_A_SQUARE.map(([a, b]) => along(along(middle, u, a * half), v, b * half));
}

/**
 * @param {Scene} scene
 * @param {number} time
 */
export function cutRoom({ dimension, low, high, period, shapes }, time) {
  const size = distance(low, high);
  const middle = along(low, along(high, low, -1), 1 / 2);
  const half = 2 * (REACH + 1) * size;
  const walls = shapes
    .filter(({ kind }) => kind === "face")
    .map((face) => ({ point: along(face.centre, face.velocity, time), normal: face.normal, face }));
  /** @type {Bound[]} */
  const bounds = walls.filter(({ face }) => face.solid);
  AXES.slice(0, dimension).forEach((axis, k) => {
    const reach = dimension === 2 && !period[k] ? REACH * size : 0;
    bounds.push({ point: along(low, axis, -reach), normal: axis });
    bounds.push({ point: along(high, axis, reach), normal: axis.map((x) => -x) });
  });
  const cut = (/** @type {Vector[]} */ polygon, /** @type {Shape=} */ own) =>
    bounds.reduce(
      (left, by) => (own && by.face === own ? left : clip(left, by, 1e-9 * size)),
      polygon,
    );

  const faces = walls.map(({ point, normal, face }) => {
    const foot = along(middle, normal, dot(along(point, middle, -1), normal));
    const across = cross(normal, AXES[Math.abs(normal[2]) < 1 / 2 ? 2 : 0]);
    const u = across.map((x) => x / Math.hypot(...across));
    const whole =
      dimension === 2
        ? [along(foot, u, -half), along(foot, u, half)]
        : square(foot, [u, cross(normal, u)], half);
    return { face, points: cut(whole, face) };
  });
  const plane = dimension === 2 ? square(middle, AXES, half) : [];
  // The plane between the sides of a periodic box, whatever the walls.
  const strip = bounds.reduce((left, by) => (by.face ? left : clip(left, by, 0)), plane);
  return { faces, strip, floor: cut(plane, undefined) };
}

/** @typedef {ReturnType<typeof cutRoom>} Room */
