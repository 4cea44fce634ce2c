// Painting balls and bobs, their trails, and the rods and springs between them.

import { clamp, dot } from "./vector.js";

/** @import {Spot} from "./camera.js" */
/** @import {Vector} from "./format.js" */
/** @import {Pen, Place} from "./pen.js" */
/** @import {Trail} from "./track.js" */

/** @typedef {Spot & {radius: number, mark?: Vector}} Disc A body on the screen. */

const TRAIL_SHADES = 12;
const SPRING_TURNS = 9;
const SMALLEST_SHADED = 3;

/**
 * @param {Pen} pen
 * @param {Disc} disc
 * @param {string} colour
 */
export function paintBody(pen, disc, colour) {
  const { x, y, radius } = disc;
  const { width, height, isSpatial, right, upwards, towards } = pen.camera;
  if (!(x > -radius && y > -radius && x < width + radius && y < height + radius)) return;
  pen.circle(disc, radius).fill(colour);
  if (radius < SMALLEST_SHADED) return;
  if (isSpatial) {
    const [left, top] = [x - 0.35 * radius, y - 0.4 * radius];
    const light = pen.context.createRadialGradient(left, top, 0, left, top, 1.5 * radius);
    light.addColorStop(0, "#ffffffa0");
    light.addColorStop(0.42, "#ffffff00");
    light.addColorStop(0.43, "#00000000");
    light.addColorStop(1, "#00000080");
    pen.fill(light);
  }
  pen.circle(disc, radius - 0.5).stroke("#000", 1, 0.35);
  if (!disc.mark) return;
  // A sphere has a spot at each end of a diameter, so that one is always in view.
  const reach = (isSpatial && dot(disc.mark, towards) < 0 ? -0.68 : 0.68) * radius;
  const [dx, dy] = [reach * dot(disc.mark, right), reach * dot(disc.mark, upwards)];
  pen
    .circle({ x: x + dx, y: y - dy }, radius / 5)
    .fill("#fff")
    .stroke("#000", 1, 0.5);
}

/**
 * The colour for a body's path. That of a white ball would not show.
 * @param {Pen} pen
 * @param {string} colour
 */
function threadOf(pen, colour) {
  return /^#([ef].){3}$/.test(colour) ? pen.inks.soft : colour;
}

/**
 * @param {Pen} pen
 * @param {Trail} trail
 * @param {string} colour
 */
export function paintPath(pen, trail, colour) {
  pen.trace(trail.map(({ position }) => position)).stroke(threadOf(pen, colour), 1, 0.7);
}

/**
 * A path that fades with age.
 * @param {Pen} pen
 * @param {Trail} trail
 * @param {number} now
 * @param {number} span the age at which nothing is left
 * @param {string} colour
 */
export function paintTrail(pen, trail, now, span, colour) {
  const places = trail.map(({ position }) => pen.camera.project(position));
  /** @type {Place} */
  let from = places[0];
  pen.context.lineCap = "butt";
  const first = Math.floor((TRAIL_SHADES * (now - trail[0].time)) / span);
  for (let shade = first, next = 1; shade < TRAIL_SHADES && next < trail.length; shade++) {
    const until = now - (span * (shade + 1)) / TRAIL_SHADES;
    const stretch = [from];
    while (next < trail.length && trail[next].time > until) stretch.push(places[next++]);
    if (next < trail.length) {
      const [a, b] = [places[next - 1], places[next]];
      const share = (trail[next - 1].time - until) / (trail[next - 1].time - trail[next].time);
      from = { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
      stretch.push(from);
    }
    pen.through(stretch).stroke(threadOf(pen, colour), 2, 0.7 * (1 - shade / TRAIL_SHADES));
  }
  pen.context.lineCap = "round";
}

/**
 * @param {Pen} pen
 * @param {Place} from
 * @param {Place} to
 * @param {boolean} spring
 */
export function paintLink(pen, from, to, spring) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const swing = clamp(7 / Math.hypot(dx, dy), 0, 1 / 5);
  const corners = [from];
  for (let i = 0, count = spring ? 2 * SPRING_TURNS + 1 : -1; i <= count; i++) {
    const share = 0.15 + (0.7 * clamp(i - 0.5, 0, count - 1)) / (count - 1);
    const side = i === 0 || i === count ? 0 : swing * (-1) ** i;
    corners.push({ x: from.x + share * dx - side * dy, y: from.y + share * dy + side * dx });
  }
  pen.through([...corners, to]).stroke(pen.inks.soft, spring ? 1.5 : 2.5);
}
