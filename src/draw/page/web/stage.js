// The picture of the present moment.

import { paintBody, paintLink, paintPath, paintTrail } from "./bodies.js";
import { Camera } from "./camera.js";
import { byId, freshContext, readInks } from "./dom.js";
import { Pen } from "./pen.js";
import { fold, foldTrail, overhangs, shiftsOf } from "./periodic.js";
import { NOBODY } from "./player.js";
import { cutRoom } from "./room.js";
import { isGlobe, paintLegend, paintScenery, withinBox } from "./scenery.js";
import { along, distance } from "./vector.js";

/** @import {Disc} from "./bodies.js" */
/** @import {Player} from "./player.js" */
/** @import {Track} from "./track.js" */

// In pixels.
const PARTICLE_RADIUS = 3.5;
const SMALLEST_RADIUS = 1;
const ROOMY_RADIUS = 24;
const LONGEST_ARROW = 140;

// Of playing at the usual speed.
const BALL_TRAIL_SECONDS = 0.7;
const BOB_TRAIL_SECONDS = 2;
// What all balls' paths together may have, so that a frame costs no more late in a long run.
const MOST_PATH_POINTS = 6000;
const MOST_TRAILS = 40;
const LONGEST_LABEL = 32;

export class Stage {
  /** @type {ReturnType<Track["pose"]>[]} */
  poses = [];
  /** @type {Disc[]} */
  discs = [];

  /** @param {Player} player */
  constructor(player) {
    const { scene, options } = player.replay.data;
    this.player = player;
    this.scene = scene;
    /** @type {HTMLCanvasElement} */
    this.canvas = byId("canvas");
    this.camera = new Camera(scene, options.camera);
    this.inks = readInks();
    this.room = cutRoom(scene, 0);
    this.wallsMove = this.room.faces.some(({ face }) => face.velocity.some(Boolean));
    this.hasTrails =
      options.trails && scene.bodies.filter((body) => body.trailed).length <= MOST_TRAILS;
  }

  /**
   * The body at a place on the screen: the frontmost there, or else the nearest within reach.
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  bodyAt(x, y, reach) {
    let best = { body: NOBODY, gap: reach, depth: Infinity };
    this.scene.bodies.forEach((_, body) => {
      if (this.poses[body].gone) return;
      const disc = this.discs[body];
      const gap = Math.max(Math.hypot(disc.x - x, disc.y - y) - disc.radius, 0);
      if (gap < best.gap || (gap === best.gap && disc.depth <= best.depth))
        best = { body, gap, depth: disc.depth };
    });
    return best.body;
  }

  paint() {
    const { camera, canvas, player, scene } = this;
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    this.poses = player.replay.tracks.map((track) => track.pose(player.cursor));
    for (const pose of this.poses) pose.position = fold(pose.position, scene.period);
    this.discs = this.poses.map(({ position, mark }, i) => {
      const radius = (scene.bodies[i]?.radius ?? 0) * camera.scale;
      const shown = radius > 0 ? Math.max(radius, SMALLEST_RADIUS) : PARTICLE_RADIUS;
      const { x, y, depth } = camera.project(position);
      return { x, y, depth, radius: shown, mark };
    });
    const pen = new Pen(freshContext(canvas), camera, this.inks);
    const wallTime = player.replay.wallTime(player.cursor.time);
    if (this.wallsMove) this.room = cutRoom(scene, wallTime);
    paintScenery(pen, scene, this.room, wallTime);
    this.#paintPaths(pen);
    this.#paintBodies(pen);
    if (player.onEvent) this.#paintContacts(pen);
    scene.bodies.forEach((_, body) => this.#annotate(pen, body));
    paintLegend(pen, player.replay.data.length);
  }

  /** @param {Pen} pen */
  #paintPaths(pen) {
    const { replay, cursor, shown, selected } = this.player;
    const { bodies } = this.scene;
    const seconds = replay.hasBalls ? BALL_TRAIL_SECONDS : BOB_TRAIL_SECONDS;
    const span = (seconds * replay.end) / replay.seconds;
    // A bob's knots are bounded, however long the run.
    const most = replay.hasBalls ? MOST_PATH_POINTS / bodies.length : Infinity;
    bodies.forEach(({ colour, trailed }, body) => {
      if (!shown.paths && body !== selected && !(trailed && this.hasTrails)) return;
      const trail = replay.tracks[body].trail(cursor, shown.paths ? 0 : cursor.time - span, most);
      for (const piece of foldTrail(trail, this.scene.period)) {
        if (shown.paths) paintPath(pen, piece, colour);
        else paintTrail(pen, piece, cursor.time, span, colour);
      }
    });
  }

  /** @param {Pen} pen */
  #globes(pen) {
    const { camera, player, scene } = this;
    const time = player.replay.wallTime(player.cursor.time);
    return scene.shapes
      .filter((shape) => isGlobe(scene, shape))
      .flatMap((shape) =>
        shiftsOf(shape, time, scene.period).map((shift) => {
          const spot = camera.project(along(shape.centre, shift, 1));
          const disc = { ...spot, radius: shape.radius * camera.scale };
          return { depth: spot.depth, paint: () => paintBody(pen, disc, this.inks.line) };
        }),
      );
  }

  /**
   * From the back to the front. A link goes behind both of its ends.
   * @param {Pen} pen
   */
  #paintBodies(pen) {
    const { discs, scene } = this;
    const links = scene.links.map(({ ends: [a, b], spring }) => ({
      depth: Math.max(discs[a].depth, discs[b].depth),
      paint: () => paintLink(pen, discs[a], discs[b], spring),
    }));
    const points = this.poses.flatMap(({ position, gone }, i) => {
      const { radius, colour } = scene.bodies[i] ?? { radius: 0, colour: this.inks.wall };
      const images = (this.camera.isSpatial ? [] : overhangs(position, radius, scene.period)).map(
        (centre) => ({
          ...discs[i],
          ...this.camera.project(centre),
        }),
      );
      return (gone ? [] : [discs[i], ...images]).map((disc) => ({
        depth: disc.depth,
        paint: () => paintBody(pen, disc, colour),
      }));
    });
    const all = [...links, ...this.#globes(pen), ...points];
    if (this.camera.isSpatial) all.sort((a, b) => b.depth - a.depth);
    withinBox(pen, scene, this.room, () => all.forEach((item) => item.paint()));
  }

  /**
   * Marks the contact of the present collision, and the earlier ones of its impact.
   * @param {Pen} pen
   */
  #paintContacts(pen) {
    const { replay, cursor } = this.player;
    const { kind, between, impact } = replay.events[cursor.event];
    if (kind !== "collision") return;
    for (const object of between ?? []) {
      const disc = object < this.scene.bodies.length ? this.discs[object] : null;
      if (disc) pen.circle(disc, disc.radius).stroke(this.inks.spark, 2);
    }
    const steps = replay.impacts.get(impact ?? NaN) ?? [];
    const marked = new Set();
    for (const step of steps.filter((event) => event <= cursor.event).reverse()) {
      const { between: pair = [], normal } = replay.events[step];
      if (!normal || marked.has(pair.join())) continue;
      marked.add(pair.join());
      const point = along(this.poses[pair[0]].position, normal, this.scene.bodies[pair[0]].radius);
      const present = step === cursor.event;
      pen.circle(this.camera.project(point), present ? 4 : 2.5);
      pen
        .fill(present ? this.inks.spark : this.inks.ink)
        .stroke(this.inks.panel, present ? 1.5 : 1);
    }
  }

  /**
   * @param {Pen} pen
   * @param {number} body
   */
  #annotate(pen, body) {
    const { shown, selected, onEvent, cursor, replay } = this.player;
    const disc = this.discs[body];
    if (this.poses[body].gone) return;
    const struck = onEvent && replay.events[cursor.event].between?.includes(body);
    if (body === selected) pen.circle(disc, disc.radius + 3.5).stroke(this.inks.accent, 2);
    if (shown.arrows || struck || body === selected) this.#paintVelocity(pen, body);
    if (!shown.labels && body !== selected) return;
    const letters = [...this.scene.bodies[body].name];
    if (letters.length > LONGEST_LABEL) letters.splice(LONGEST_LABEL, Infinity, "…");
    const rise = disc.radius > ROOMY_RADIUS ? disc.radius / 2 : disc.radius + 13;
    pen.label(letters.join(""), { x: disc.x, y: disc.y - rise }, this.inks.ink);
  }

  /**
   * An arrow of the brisk speed is a twelfth as long as the scene, whatever the zoom.
   * @param {Pen} pen
   * @param {number} body
   */
  #paintVelocity(pen, body) {
    const { camera, scene } = this;
    const { position, velocity } = this.poses[body];
    const speed = Math.hypot(...velocity);
    const usual = distance(scene.low, scene.high) / 12 / camera.zoom;
    const length = Math.min(
      (usual * speed) / (this.player.replay.briskSpeed || speed),
      LONGEST_ARROW / camera.scale,
    );
    const tip = camera.project(along(position, velocity, length / speed));
    pen.arrow(this.discs[body], tip, this.inks.ink);
  }
}
