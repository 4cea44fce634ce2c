// The buttons, the scrubber and the options.

import { byId, freshContext, readInks, setText } from "./dom.js";
import { SPEEDS } from "./player.js";
import { captionOf, headline, remark, roundedTime } from "./words.js";

/** @import {Player} from "./player.js" */
/** @import {Replay} from "./replay.js" */

/**
 * A mark over the scrubber for each collision, taller where they crowd.
 * @param {Replay} replay
 */
export function paintTicks(replay) {
  /** @type {HTMLCanvasElement} */
  const canvas = byId("ticks");
  const context = freshContext(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const counts = new Uint32Array(Math.ceil(width / 2));
  replay.events.forEach(({ number, name }, i) => {
    if (number ?? name) counts[Math.floor((replay.times[i] / replay.end) * (counts.length - 1))]++;
  });
  const most = Math.max(4, ...counts);
  context.fillStyle = readInks().soft;
  counts.forEach((count, i) => {
    const tall = height * Math.sqrt(count / most);
    context.fillRect(2 * i, height - tall, 1, tall);
  });
}

/** @param {Player} player */
function showTransport(player) {
  const last = player.replay.events.length - 1;
  byId("first").addEventListener("click", () => player.goTo(0));
  byId("back").addEventListener("click", () => player.step(-1));
  byId("play").addEventListener("click", () => player.toggle());
  byId("next").addEventListener("click", () => player.step(1));
  byId("last").addEventListener("click", () => player.goTo(last));
  player.watch(() => {
    const { cursor, playing } = player;
    const atStart = cursor.event === 0 && cursor.time === 0;
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    const icon = playing ? "#i-pause" : "#i-play";
    if (byId("play-icon").getAttribute("href") !== icon)
      byId("play-icon").setAttribute("href", icon);
    // A button that was really disabled would lose the keyboard's focus.
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", `${atStart}`);
    for (const id of ["next", "last"])
      byId(id).setAttribute("aria-disabled", `${cursor.event === last}`);
  });
}

/** @param {Player} player */
function showTime(player) {
  const { replay } = player;
  /** @type {HTMLInputElement} */
  const scrubber = byId("scrubber");
  scrubber.addEventListener("input", () => {
    player.pause();
    player.seek(scrubber.valueAsNumber * replay.end);
  });
  player.watch(() => {
    const { time, event } = player.cursor;
    const clock = `t ≈ ${roundedTime(replay, time)}`;
    scrubber.valueAsNumber = time / replay.end || 0;
    setText(byId("clock"), clock);
    setText(byId("caption"), player.onEvent && !player.playing ? captionOf(replay, event) : "");
    if (player.playing) return;
    scrubber.setAttribute("aria-valuetext", clock);
    const said = `${headline(replay.data, replay.events[event])}, ${clock}. ${remark(replay, event)}`;
    setText(byId("spoken"), player.onEvent ? said : "");
  });
}

/** @param {Player} player */
function showOptions(player) {
  /** @type {HTMLSelectElement} */
  const speeds = byId("speed");
  for (const speed of SPEEDS) speeds.add(new Option(speed < 1 ? `1/${1 / speed}×` : `${speed}×`));
  speeds.addEventListener("change", () => player.setSpeed(speeds.selectedIndex));
  player.watch(() => {
    const index = SPEEDS.indexOf(player.speed);
    if (speeds.selectedIndex !== index) speeds.selectedIndex = index;
  });
  for (const name of /** @type {const} */ (["paths", "arrows", "labels"])) {
    /** @type {HTMLInputElement} */
    const box = byId(name);
    box.checked = player.shown[name];
    box.addEventListener("change", () => {
      player.shown[name] = box.checked;
      player.refresh();
    });
  }
}

/** @param {Player} player */
export function showControls(player) {
  showTransport(player);
  showTime(player);
  showOptions(player);
}
