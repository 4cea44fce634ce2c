// The mouse and the fingers on the picture, and the buttons over it.

import { byId } from "./dom.js";
import { NOBODY } from "./player.js";

/** @import {Place} from "./pen.js" */
/** @import {Stage} from "./stage.js" */

export const ZOOM_STEP = 1.5;
const RADIANS_A_PIXEL = 0.008;

/**
 * In pixels: how far a press may stray and be a click, and how far from a ball it may be.
 * @param {PointerEvent} pointer
 */
function slackOf(pointer) {
  return pointer.pointerType === "touch" ? 14 : 5;
}

class Gestures {
  /** @type {Map<number, Place>} */
  #pressed = new Map();
  #strayed = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {PointerEvent} pointer */
  down(pointer) {
    this.stage.canvas.setPointerCapture(pointer.pointerId);
    this.#strayed = this.#pressed.size > 0 || pointer.button !== 0 ? Infinity : 0;
    this.#pressed.set(pointer.pointerId, { x: pointer.offsetX, y: pointer.offsetY });
  }

  /** @param {PointerEvent} pointer */
  move(pointer) {
    const { camera, canvas, player } = this.stage;
    const from = this.#pressed.get(pointer.pointerId);
    const to = { x: pointer.offsetX, y: pointer.offsetY };
    if (!from) {
      const body = this.stage.bodyAt(to.x, to.y, slackOf(pointer));
      canvas.style.cursor = body === NOBODY ? "" : "pointer";
      return;
    }
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const other = [...this.#pressed.values()].find((place) => place !== from);
    this.#pressed.set(pointer.pointerId, to);
    this.#strayed += Math.hypot(dx, dy);
    if (other) {
      const spread = (/** @type {Place} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      camera.pan(dx / 2, dy / 2);
      camera.magnify(spread(to) / spread(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else if (camera.isSpatial && !pointer.shiftKey && pointer.buttons === 1) {
      camera.turn(-dx * RADIANS_A_PIXEL, dy * RADIANS_A_PIXEL);
    } else {
      camera.pan(dx, dy);
    }
    player.refresh();
  }

  /** @param {PointerEvent} pointer */
  up(pointer) {
    const slack = slackOf(pointer);
    const clicked = this.#pressed.delete(pointer.pointerId) && this.#strayed <= slack;
    if (clicked && pointer.type === "pointerup")
      this.stage.player.select(this.stage.bodyAt(pointer.offsetX, pointer.offsetY, slack));
  }

  /** @param {WheelEvent} wheel */
  scroll(wheel) {
    wheel.preventDefault();
    const pixels = wheel.deltaY * (wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small steps with Control held.
    const factor = Math.exp(-pixels / (wheel.ctrlKey ? 150 : 500));
    this.stage.camera.magnify(factor, wheel.offsetX, wheel.offsetY);
    this.stage.player.refresh();
  }
}

/** @param {Stage} stage */
export function listenToPointers(stage) {
  const { canvas, camera, player } = stage;
  const gestures = new Gestures(stage);
  canvas.addEventListener("pointerdown", (pointer) => gestures.down(pointer));
  canvas.addEventListener("pointermove", (pointer) => gestures.move(pointer));
  canvas.addEventListener("pointerup", (pointer) => gestures.up(pointer));
  canvas.addEventListener("pointercancel", (pointer) => gestures.up(pointer));
  canvas.addEventListener("wheel", (wheel) => gestures.scroll(wheel), { passive: false });
  const buttons = {
    "zoom-in": () => camera.magnify(ZOOM_STEP),
    "zoom-out": () => camera.magnify(1 / ZOOM_STEP),
    fit: () => camera.reset(),
  };
  for (const [id, act] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => {
      act();
      player.refresh();
    });
  }
}
