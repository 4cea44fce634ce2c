// Painting what is not a body: walls, guides, pockets, the scale and the axes.

import { seamsOf, shiftsOf } from "./periodic.js";
import { along, dot } from "./vector.js";

/** @import {Scene, Shape, Unit, Vector} from "./format.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Room} from "./room.js" */

const WALL_WIDTH = 2;
const WALL_BACKING = 7;

/**
 * A plane is filled only if it is behind the balls.
 * @param {Pen} pen
 * @param {Shape} face
 * @param {Vector[]} points
 */
function paintFace(pen, face, points) {
  const { camera, inks } = pen;
  if (camera.isSpatial) {
    const facing = dot(face.normal, camera.towards);
    pen.trace(points, true);
    if (facing > 0) pen.fill(inks.wall, 0.13 - 0.09 * facing);
    pen.stroke(inks.wall, 1, facing > 0 ? 0.55 : 0.25);
    return;
  }
  const behind = points.map((point) =>
    along(point, face.normal, face.solid ? -WALL_WIDTH / 2 / camera.scale : 0),
  );
  pen.trace(behind).stroke(inks.wall, WALL_WIDTH);
}

/**
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {Vector} shift
 */
function paintShape(pen, shape, shift) {
  const { camera, inks } = pen;
  const points = shape.points.map((point) => along(point, shift, 1));
  const centre = camera.project(along(shape.centre, shift, 1));
  const radius = shape.radius * camera.scale;
  switch (shape.kind) {
    case "face":
      return pen;
    case "curve":
      return pen.trace(points, shape.closed).stroke(inks.soft, 1.25, 0.7);
    case "pocket":
      return pen.circle(centre, radius).fill("#000", 0.75).stroke(inks.soft, 1);
    case "chain":
      pen.trace(points, shape.closed);
      break;
    case "round":
      pen.circle(centre, radius, ...shape.angles);
      break;
  }
  if (shape.solid) pen.fill(inks.line);
  if (shape.hollow && !camera.isSpatial) pen.fill(inks.floor);
  return pen.stroke(inks.wall, camera.isSpatial ? 1 : WALL_WIDTH);
}

/**
 * Whether it is a solid sphere, which hides what is behind it and so is painted among the balls.
 * @param {Scene} scene
 * @param {Shape} shape
 */
export function isGlobe({ dimension }, { kind, solid }) {
  return dimension === 3 && kind === "round" && solid;
}

/**
 * In the plane, what crosses a side of a periodic box is cut off there.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Room} room
 * @param {() => void} paint
 */
export function withinBox(pen, { dimension, period }, { strip }, paint) {
  pen.context.save();
  if (dimension === 2 && period.some(Boolean)) pen.trace(strip, true).context.clip();
  paint();
  pen.context.restore();
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Room} room
 * @param {number} time
 */
export function paintScenery(pen, scene, room, time) {
  const { faces, floor } = room;
  // A band along each solid line, of which the floor then covers the inner half.
  for (const { face, points } of scene.dimension === 2 ? faces : [])
    if (face.solid) pen.trace(points).stroke(pen.inks.line, 2 * WALL_BACKING);
  if (faces.length > 0 || scene.period.some(Boolean)) pen.trace(floor, true).fill(pen.inks.floor);
  for (const { face, points } of faces) paintFace(pen, face, points);
  pen.context.setLineDash([5, 5]);
  for (const seam of seamsOf(scene)) pen.trace(seam).stroke(pen.inks.soft, 1);
  pen.context.setLineDash([]);
  withinBox(pen, scene, room, () => {
    // Containers come first, because they are filled.
    for (const hollow of [true, false])
      for (const shape of scene.shapes.filter(
        (own) => own.hollow === hollow && !isGlobe(scene, own),
      ))
        for (const shift of shiftsOf(shape, time, scene.period)) paintShape(pen, shape, shift);
  });
}

/**
 * A bar of a round length, and in three dimensions the directions of the axes.
 * @param {Pen} pen
 * @param {Unit} unit
 */
export function paintLegend(pen, [unit, scale]) {
  const { camera, inks } = pen;
  const longest = (scale * Math.min(100, camera.width / 5)) / camera.scale;
  const power = 10 ** Math.floor(Math.log10(longest));
  const length = power * ([5, 2].find((factor) => factor * power <= longest) ?? 1);
  const [left, y] = [16, camera.height - 10];
  const right = left + (length / scale) * camera.scale;
  const corners = [left, left, right, right].map((x, i) => ({ x, y: i % 3 ? y : y - 4 }));
  pen.through(corners).stroke(inks.soft, 1);
  const text =
    `${power >= 1e-4 && power < 1e6 ? Number(length.toPrecision(1)) : length.toExponential(0)} ${unit}`.trim();
  pen.label(text, { x: (left + right) / 2, y: y - 8 }, inks.soft);
  if (!camera.isSpatial) return;
  const origin = { x: camera.width - 42, y: camera.height - 38 };
  ["x", "y", "z"].forEach((name, k) => {
    const out = (/** @type {number} */ pixels) => ({
      x: origin.x + pixels * camera.right[k],
      y: origin.y - pixels * camera.upwards[k],
    });
    pen.through([origin, out(20)]).stroke(inks.soft, 1);
    pen.label(name, out(29), inks.soft);
  });
}
