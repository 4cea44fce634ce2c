// The keyboard. The guide in index.html lists these keys.

import { byId } from "./dom.js";
import { NOBODY, SPEEDS } from "./player.js";
import { ZOOM_STEP } from "./pointers.js";

/** @import {Stage} from "./stage.js" */

const FRAME_SECONDS = 1 / 30;
const PAN_PIXELS = 40;
const TURN_RADIANS = Math.PI / 24;

/**
 * @param {Stage} stage
 * @param {boolean} shift
 * @returns {Record<string, (() => void) | undefined>}
 */
function actionsOf({ player, camera, scene }, shift) {
  const look = (/** @type {number} */ right, /** @type {number} */ up) =>
    camera.isSpatial && !shift
      ? camera.turn(right * TURN_RADIANS, up * TURN_RADIANS)
      : camera.pan(-right * PAN_PIXELS, up * PAN_PIXELS);
  const nudge = (/** @type {number} */ frames) => {
    player.pause();
    player.advance(frames * FRAME_SECONDS);
  };
  const choices = scene.bodies.length + 1;
  return {
    " ": () => player.toggle(),
    arrowleft: () => player.step(-1, shift),
    arrowright: () => player.step(1, shift),
    ",": () => nudge(-1),
    ".": () => nudge(1),
    home: () => player.goTo(0),
    end: () => player.goTo(Infinity),
    "[": () => player.setSpeed(SPEEDS.indexOf(player.speed) - 1),
    "]": () => player.setSpeed(SPEEDS.indexOf(player.speed) + 1),
    b: () => player.select(((player.selected + 1 + (shift ? choices - 1 : 1)) % choices) - 1),
    escape: () => player.select(NOBODY),
    "+": () => camera.magnify(ZOOM_STEP),
    "=": () => camera.magnify(ZOOM_STEP),
    "-": () => camera.magnify(1 / ZOOM_STEP),
    0: () => camera.reset(),
    w: () => look(0, 1),
    a: () => look(-1, 0),
    s: () => look(0, -1),
    d: () => look(1, 0),
    "?": () => byId("help").click(),
  };
}

/**
 * Whether the browser, or the control that has the focus, has its own use for a key.
 * @param {KeyboardEvent} press
 */
function isSpokenFor(press) {
  const target = /** @type {Element} */ (press.target);
  // Some layouts need AltGr for brackets, which reads as Control and Alt together.
  if (press.metaKey || press.ctrlKey !== press.altKey || target.closest("dialog, select"))
    return true;
  if (press.key === " ") return target.matches("button, [type=checkbox]");
  return press.key.startsWith("Arrow") && target.matches("[type=range]");
}

/** @param {Stage} stage */
export function listenToKeys(stage) {
  document.addEventListener("keydown", (press) => {
    const act = actionsOf(stage, press.shiftKey)[press.key.toLowerCase()];
    if (!act || isSpokenFor(press)) return;
    press.preventDefault();
    act();
    stage.player.refresh();
  });
}
