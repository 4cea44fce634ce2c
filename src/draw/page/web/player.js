// What the reader has chosen: the moment, the speed, the selection and what is drawn.

import { clamp } from "./vector.js";

/** @import {Replay} from "./replay.js" */
/** @import {Cursor} from "./track.js" */

export const SPEEDS = [1 / 1000, 1 / 100, 1 / 16, 1 / 4, 1 / 2, 1, 2, 4, 16, 100];
export const NOBODY = -1;

// After a stall, as in a hidden tab, the replay goes on from where it was.
const LONGEST_FRAME_SECONDS = 0.25;

export class Player {
  /** @type {(() => void)[]} */
  #views = [];
  #frameIsDue = false;
  /** @type {number | null} */
  #lastFrame = null;

  /** @param {Replay} replay */
  constructor(replay) {
    const { options, scene } = replay.data;
    this.replay = replay;
    this.cursor = replay.cursorAfter(0);
    /** Whether the cursor was put on its event, and not merely at some time after it. */
    this.onEvent = true;
    this.playing = false;
    this.speed = 1;
    this.selected = replay.hasBalls && scene.bodies.length === 1 ? 0 : NOBODY;
    this.shown = { paths: options.paths, arrows: options.arrows, labels: options.labels };
  }

  /** @param {() => void} update called once in each frame in which anything has changed */
  watch(update) {
    this.#views.push(update);
    this.refresh();
  }

  refresh() {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    requestAnimationFrame((now) => {
      if (this.playing) {
        this.advance(Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS));
        this.playing = this.cursor.time < this.replay.end;
      }
      this.#lastFrame = this.playing ? now : null;
      this.#frameIsDue = false;
      if (this.playing) this.refresh();
      for (const update of this.#views) update();
    });
  }

  /** The run's time that passes in a second of playing. */
  get rate() {
    return (this.speed * this.replay.end) / this.replay.seconds;
  }

  /** @param {number} seconds of playing */
  advance(seconds) {
    this.seek(this.cursor.time + seconds * this.rate);
  }

  /** @param {number} time */
  seek(time) {
    this.cursor = this.replay.cursorAt(clamp(time, 0, this.replay.end));
    this.onEvent = time >= this.replay.end;
    this.refresh();
  }

  /** @param {number} event */
  goTo(event) {
    this.cursor = this.replay.cursorAfter(clamp(event, 0, this.replay.events.length - 1));
    this.onEvent = true;
    this.pause();
  }

  /**
   * @param {number} direction 1 or -1
   * @param {boolean} [own] whether only the selected ball's events count
   */
  step(direction, own = false) {
    const { replay, cursor, selected } = this;
    const between = cursor.time > replay.times[cursor.event];
    let event = cursor.event + (direction < 0 && between ? 0 : direction);
    const filtered = own && replay.hasBalls && selected !== NOBODY;
    while (filtered && replay.events[event] && !replay.involves(event, selected))
      event += direction;
    this.goTo(event);
  }

  pause() {
    this.playing = false;
    this.refresh();
  }

  toggle() {
    if (!this.playing && this.cursor.time >= this.replay.end) this.goTo(0);
    this.playing = !this.playing;
    this.refresh();
  }

  /** @param {number} index into SPEEDS */
  setSpeed(index) {
    this.speed = SPEEDS[clamp(index, 0, SPEEDS.length - 1)];
    this.refresh();
  }

  /** @param {number} body or NOBODY */
  select(body) {
    this.selected = body;
    this.refresh();
  }
}
