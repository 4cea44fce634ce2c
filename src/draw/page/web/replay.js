// A recorded run, indexed so that any moment of it is found by bisection.

import { doubleOf } from "./format.js";
import { Track } from "./track.js";
import { distance, lastPassing, vectorOf } from "./vector.js";

/** @import {Data} from "./format.js" */
/** @import {Cursor, Knot} from "./track.js" */

// At the usual speed, a run lasts so long at least, and the busiest body takes so long to cross it.
const LEAST_SECONDS = 8;
const SECONDS_TO_CROSS = 2.5;

export class Replay {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.events = data.events;
    this.hasBalls = data.objects !== undefined;

    /** -1 for a motion into the past. Times here count up from 0 either way. */
    this.sense = doubleOf(data.events[data.events.length - 1].time) < 0 ? -1 : 1;
    // Separate impacts that are too close to be told apart may be recorded in either order.
    let latest = 0;
    this.times = Float64Array.from(
      data.events,
      (event) =>
        (latest = Math.max(latest, (this.sense * doubleOf(event.time)) / data.time[1] || 0)),
    );
    this.end = latest;

    const knots = this.#knotsOfEvents();
    data.knots.forEach((rows, point) => this.#addKnots(knots[point], rows));
    this.tracks = knots.map((own) => new Track(own, data.scene.curved));

    /** For each impact, the indices of its collisions. @type {Map<number, number[]>} */
    this.impacts = new Map();
    data.events.forEach(({ impact }, index) => {
      if (impact !== undefined && !this.impacts.get(impact)?.push(index))
        this.impacts.set(impact, [index]);
    });

    const travel = this.tracks.reduce((most, track) => Math.max(most, track.length()), 0);
    const crossings = travel / distance(data.scene.low, data.scene.high);
    /** How long it takes to play at the usual speed. */
    this.seconds = Math.max(LEAST_SECONDS, SECONDS_TO_CROSS * crossings || 0);
    /** The mean speed of the busiest body. */
    this.briskSpeed = travel / this.end || 0;
  }

  #knotsOfEvents() {
    const { columns, scene } = this.data;
    const { dimension, period } = scene;
    /** @type {Knot[][]} */
    const knots = this.data.knots.map(() => []);
    this.events.forEach(({ kind, balls, laps }, event) => {
      balls?.forEach(([ball, ...stated], i) => {
        const values = stated.map((value, k) => doubleOf(value) / columns[k][2]);
        const spin = values.slice(2 * dimension);
        knots[ball].push({
          time: this.times[event],
          event,
          position: vectorOf(values.slice(0, dimension)).map(
            (x, k) => x + period[k] * (laps?.[i][k] ?? 0),
          ),
          // A ball that is crushed has a place, but no velocity.
          velocity: vectorOf(values.slice(dimension, 2 * dimension)).map((v) => v || 0),
          spin: spin.length === 1 ? [0, 0, spin[0]] : spin.length > 0 ? spin : undefined,
          gone: kind === "pocket",
          stated,
          straight: kind === "limit",
        });
      });
    });
    return knots;
  }

  /**
   * @param {Knot[]} knots
   * @param {number[][]} rows
   */
  #addKnots(knots, rows) {
    const { dimension } = this.data.scene;
    for (const row of rows) {
      const [time, ...values] = row.map((value) => value ?? NaN);
      knots.push({
        time: this.sense * time,
        event: this.hasBalls ? this.cursorAt(time).event : 0,
        position: vectorOf(values.slice(0, dimension)),
        velocity: vectorOf(values.slice(dimension)),
        straight: !this.hasBalls,
      });
    }
    if (rows.length > 0) knots.sort((a, b) => a.time - b.time);
  }

  /**
   * The time that walls have moved forwards, less the time that reversals have moved them back.
   * @param {number} time
   */
  wallTime(time) {
    return this.data.scene.reversals.reduce(
      (moved, turn, i) => moved + (i % 2 ? 2 : -2) * Math.max(time - turn, 0),
      time,
    );
  }

  /**
   * After all that happens at a time.
   * @param {number} time
   * @returns {Cursor}
   */
  cursorAt(time) {
    return { time, event: lastPassing(this.times.length, (i) => this.times[i] <= time) };
  }

  /**
   * @param {number} event
   * @returns {Cursor}
   */
  cursorAfter(event) {
    return { time: this.times[event], event };
  }

  /**
   * A collision's place in its impact, from 1, and how many the impact has; null if it is alone.
   * @param {number} event
   */
  orderOf(event) {
    const all = this.impacts.get(this.events[event].impact ?? NaN) ?? [];
    if (all.length < 2) return null;
    return { step: lastPassing(all.length, (i) => all[i] <= event) + 1, steps: all.length };
  }

  /**
   * @param {number} event
   * @param {number} ball
   */
  involves(event, ball) {
    return this.events[event].balls?.some(([own]) => own === ball) ?? false;
  }
}
