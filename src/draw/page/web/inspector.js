// The engine's numbers. Each is shown as the text that the engine wrote, under the time that it
// belongs to. No number that the page has computed appears here.

import { byId, make } from "./dom.js";
import { digitsOf, formOf } from "./format.js";
import { NOBODY } from "./player.js";
import { headline, remark, trustOf } from "./words.js";

/** @import {Data, RunEvent, Stated} from "./format.js" */
/** @import {Player} from "./player.js" */
/** @import {Replay} from "./replay.js" */

/** @typedef {[name: string, unit: string, value: Stated]} Entry */

/**
 * @param {Data} data
 * @param {Entry} entry
 */
function valueCell(data, [, unit, stated]) {
  const digits = digitsOf(stated);
  if (digits === null) return make("dd", "", make("span", "aside", "no value"));
  const form = formOf(stated, data);
  const cell = make("dd", "", make("span", "digits", digits));
  if (unit) cell.append(make("span", "aside", ` ${unit}`));
  if (form === "") cell.append(make("div", "aside", "closed form left out, for size"));
  else if (form !== null && form !== digits) cell.append(make("div", "form", `= ${form}`));
  return cell;
}

/**
 * @param {Data} data
 * @param {RunEvent} event
 * @param {Entry[]} entries
 */
function numbersAt(data, event, entries) {
  /** @type {Entry[]} */
  const all = [["t", data.time[0], event.time], ...entries];
  const list = make("dl", "");
  for (const entry of all) list.append(make("dt", "", entry[0]), valueCell(data, entry));
  return list;
}

/**
 * @param {Data} data
 * @param {Stated[]} state
 * @returns {Entry[]}
 */
function stateEntries(data, state) {
  return state.map((value, i) => [data.columns[i][0], data.columns[i][1], value]);
}

/** @param {string} text */
function asides(text) {
  return text ? [make("p", "aside", text)] : [];
}

/**
 * @param {Replay} replay
 * @param {number} index
 */
function eventCard(replay, index) {
  const { data } = replay;
  const event = replay.events[index];
  const entries = stateEntries(data, event.state ?? []);
  if (event.impulse !== undefined && data.impulse)
    entries.push(["impulse", data.impulse[0], event.impulse]);
  return make(
    "article",
    "event",
    make("h3", "", headline(data, event)),
    ...asides(remark(replay, index)),
    numbersAt(data, event, entries),
  );
}

/**
 * @param {Replay} replay
 * @param {number} ball
 * @param {{event: number, stated?: Stated[]}} record
 */
function ballCard({ data, events }, ball, record) {
  const { name, colour } = data.scene.bodies[ball];
  const event = events[record.event];
  const swatch = make("span", "dot");
  swatch.style.background = colour;
  const what = headline(data, event).replace(/^./, (letter) => letter.toLowerCase());
  const when =
    event.kind === "collision"
      ? `Just after ${what}`
      : `${event.kind === "reversal" ? "Just after" : "At"} the ${what}`;
  return make(
    "article",
    "ball",
    make("h3", "", swatch, make("bdi", "", name)),
    ...asides(when),
    numbersAt(data, event, stateEntries(data, record.stated ?? [])),
  );
}

/** @param {Player} player */
export function showInspector(player) {
  const { replay } = player;
  const panel = byId("numbers");
  /** @type {HTMLSelectElement} */
  const chooser = byId("chosen");
  byId("inspector-title").textContent = trustOf(replay.data).proved
    ? "Proved numbers"
    : "Unproved numbers";
  chooser.add(new Option("Select…"));
  for (const { name } of replay.data.scene.bodies) chooser.add(new Option(name));
  chooser.addEventListener("change", () => player.select(chooser.selectedIndex - 1));

  let shown = "";
  player.watch(() => {
    const { cursor, selected } = player;
    const ball = replay.hasBalls ? selected : NOBODY;
    const record = ball === NOBODY ? null : replay.tracks[ball].record(cursor);
    const later = !record?.gone && cursor.time > replay.times[record?.event ?? cursor.event];
    const wanted = [cursor.event, selected, later].join();
    if (wanted === shown) return;
    shown = wanted;
    chooser.selectedIndex = selected + 1;
    const card = record ? ballCard(replay, ball, record) : eventCard(replay, cursor.event);
    card.append(...asides(later ? "The picture shows a later time than these." : ""));
    panel.replaceChildren(card);
    if (record && replay.events[cursor.event].between)
      panel.append(eventCard(replay, cursor.event));
    else if (!record && replay.hasBalls)
      panel.append(make("article", "aside", "Click a ball for its position and velocity."));
  });
}
