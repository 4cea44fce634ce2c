// Unpacks the run, and joins the parts of the page.

import { paintTicks, showControls } from "./controls.js";
import { byId, readInks } from "./dom.js";
import { unpack } from "./format.js";
import { showInspector } from "./inspector.js";
import { listenToKeys } from "./keys.js";
import { showList } from "./list.js";
import { Player } from "./player.js";
import { listenToPointers } from "./pointers.js";
import { Replay } from "./replay.js";
import { Stage } from "./stage.js";
import { stoppedEarly, summaryOf, trustOf } from "./words.js";

/** @param {Replay} replay */
function showHeading(replay) {
  const { data } = replay;
  const trust = trustOf(data);
  byId("title").textContent = data.title;
  byId("summary").textContent = summaryOf(replay);
  byId("trust").textContent = trust.text;
  byId("trust").classList.toggle("doubtful", !trust.proved);
  byId("canvas").setAttribute("aria-label", `A picture of ${data.title}. ${summaryOf(replay)}.`);
  byId("stopped").hidden = !stoppedEarly(data);
  byId("stopped").textContent = `Stopped early (${data.ending.status}): ${data.ending.reason}.`;
  /** @type {HTMLDialogElement} */
  const guide = byId("guide");
  byId("help").addEventListener("click", () => guide.showModal());
}

/**
 * Follows the system's choice of light or dark, which the button overrides.
 * @param {Stage} stage
 */
function followTheme(stage) {
  const { player } = stage;
  const { classList } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (/** @type {boolean} */ dark) => {
    classList.toggle("dark", dark);
    byId("theme").setAttribute("aria-pressed", `${dark}`);
    stage.inks = readInks();
    paintTicks(player.replay);
    player.refresh();
  };
  apply(system.matches || player.replay.data.options.dark);
  system.addEventListener("change", () => apply(system.matches));
  byId("theme").addEventListener("click", () => apply(!classList.contains("dark")));
}

async function start() {
  const replay = new Replay(await unpack(byId("data").textContent ?? ""));
  const player = new Player(replay);
  const stage = new Stage(player);
  byId("main").hidden = false;
  showHeading(replay);
  followTheme(stage);
  stage.paint();
  player.watch(() => stage.paint());
  showList(player);
  showControls(player);
  showInspector(player);
  listenToPointers(stage);
  listenToKeys(stage);
  new ResizeObserver(() => {
    paintTicks(replay);
    player.refresh();
  }).observe(stage.canvas);
  // For scripts that drive the page, such as its tests.
  Object.assign(window, { carom: { replay, player, stage } });
}

start().catch((error) => {
  byId("problem").hidden = false;
  byId("problem").textContent =
    `The run can't be shown. The file may be damaged, or the browser too old. (${error})`;
  throw error;
});
