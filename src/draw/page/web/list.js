// The list of events. Only the rows in view exist.

import { byId, make } from "./dom.js";
import { clamp } from "./vector.js";
import { grouped, roundedTime, whatHappened } from "./words.js";

/** @import {Player} from "./player.js" */

const ROW_HEIGHT = 32;
const SPARE_ROWS = 4;

/**
 * @param {Player} player
 * @param {number} index
 */
function makeRow({ replay }, index) {
  const event = replay.events[index];
  const order = replay.orderOf(index);
  const row = make(
    "div",
    event.number === undefined ? "row mark" : "row",
    make("span", "number", event.number === undefined ? "" : grouped(event.number)),
    make("span", "what", whatHappened(replay.data, event)),
    make("span", "order", order ? `${order.step} of ${order.steps}` : ""),
    make("span", "when", roundedTime(replay, replay.times[index])),
  );
  row.id = `event-${index}`;
  row.style.top = `${index * ROW_HEIGHT}px`;
  row.setAttribute("role", "option");
  row.setAttribute("aria-posinset", `${index + 1}`);
  row.setAttribute("aria-setsize", `${replay.events.length}`);
  return row;
}

class EventList {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #followed = 0;

  /** @param {Player} player */
  constructor(player) {
    const count = player.replay.events.length;
    this.player = player;
    this.list = byId("list");
    this.sheet = this.list.appendChild(make("div", ""));
    this.sheet.style.height = `${count * ROW_HEIGHT}px`;
    this.list.style.setProperty("--number-width", `${grouped(count).length}ch`);
  }

  /** Scrolls only when the event changes, so that the reader can look elsewhere. */
  #follow() {
    const { list } = this;
    const { event } = this.player.cursor;
    if (event === this.#followed) return;
    this.#followed = event;
    const top = event * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - list.clientHeight;
    list.scrollTop = clamp(list.scrollTop, lowest, Math.max(lowest, top - ROW_HEIGHT));
  }

  /** The rows in view, and the present one, which a screen reader must always find. */
  #wanted() {
    const { scrollTop, clientHeight } = this.list;
    const { cursor, replay } = this.player;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const last = Math.min(
      (scrollTop + clientHeight) / ROW_HEIGHT + SPARE_ROWS,
      replay.events.length,
    );
    const indices = new Set([cursor.event]);
    for (let index = first; index < last; index++) indices.add(index);
    return [...indices].sort((a, b) => a - b);
  }

  update() {
    const { player } = this;
    this.#follow();
    const indices = this.#wanted();
    if (indices.join() !== [...this.#rows.keys()].join()) {
      this.#rows = new Map(indices.map((i) => [i, this.#rows.get(i) ?? makeRow(player, i)]));
      this.sheet.replaceChildren(...this.#rows.values());
    }
    for (const [index, row] of this.#rows) {
      row.setAttribute("aria-selected", `${index === player.cursor.event}`);
      row.classList.toggle(
        "involved",
        player.replay.events[index].kind === "collision" &&
          player.replay.involves(index, player.selected),
      );
    }
    this.list.setAttribute("aria-activedescendant", `event-${player.cursor.event}`);
  }

  /** @param {KeyboardEvent} press */
  press(press) {
    const page = Math.floor(this.list.clientHeight / ROW_HEIGHT);
    const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[press.key];
    if (move === undefined) return;
    press.preventDefault();
    this.player.goTo(this.player.cursor.event + move);
  }

  /** @param {MouseEvent} click */
  click(click) {
    const row = /** @type {Element} */ (click.target).closest(".row");
    if (row) this.player.goTo(Number(row.getAttribute("aria-posinset")) - 1);
  }
}

/** @param {Player} player */
export function showList(player) {
  const view = new EventList(player);
  byId("events-title").textContent = player.replay.hasBalls ? "Collisions" : "Events";
  view.list.addEventListener("scroll", () => view.update());
  view.list.addEventListener("keydown", (press) => view.press(press));
  view.list.addEventListener("click", (click) => view.click(click));
  player.watch(() => view.update());
}
