// Vectors of three coordinates, and other small arithmetic.

/** @import {Vector} from "./format.js" */

/**
 * The vector of these two or three coordinates.
 * @param {number[]} values
 * @returns {Vector}
 */
export function vectorOf(values) {
  return [values[0], values[1], values[2] ?? 0];
}

/**
 * a + k*b
 * @param {Vector} a
 * @param {Vector} b
 * @param {number} k
 * @returns {Vector}
 */
export function along(a, b, k) {
  return [a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]];
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * @param {Vector} a
 * @param {Vector} b
 * @returns {Vector}
 */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * The last index below `count` that passes, or 0 if none does. Those that pass come first.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
export function lastPassing(count, passes) {
  let low = 0;
  for (let high = count; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}
