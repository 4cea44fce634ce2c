// How events, and the run as a whole, are put into words.

/** @import {Data, RunEvent} from "./format.js" */
/** @import {Replay} from "./replay.js" */

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/**
 * A time to the same decimal place all through a run, so that the clock does not jitter.
 * @param {Replay} replay
 * @param {number} time
 */
export function roundedTime(replay, time) {
  const [unit, scale] = replay.data.time;
  const places = 5 - Math.floor(Math.log10(scale * replay.end || 1));
  const signed = replay.sense * scale * time;
  const text = places >= 0 && places <= 10 ? signed.toFixed(places) : signed.toExponential(5);
  return `${text} ${unit}`.trim();
}

/**
 * A name, set apart so that one in a right-to-left script does not reorder its neighbours.
 * @param {string} name
 */
function isolated(name) {
  return /[\u0590-\u{10ffff}]/u.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * What happened, without its number.
 * @param {Data} data
 * @param {RunEvent} event
 */
export function whatHappened(data, event) {
  const names = event.between?.map((object) => isolated(data.objects?.[object] ?? ""));
  const pair = names?.join(" and ");
  switch (event.kind) {
    case "start":
      return "Start";
    case "collision":
      return `${pair}`;
    case "limit":
      // The limit of a collapse names only one of its contacts.
      return data.ending.status === "collapse" && event === data.events.at(-2)
        ? "Limit of the collapse"
        : `Limit of the hops of ${pair}`;
    case "pocket":
      return `Pocketing of ${names?.join(" in ")}`;
    case "edge":
      return `Passage of ${names?.join(" over the end of ")}`;
    case "reversal":
      return "Reversal";
    case "impact":
      return `${event.name} reaches 0`;
    case "crossing":
      return `${event.name} ${event.direction === 1 ? "rises" : "falls"} through 0`;
    case "sample":
      return "Sample";
    case "end":
      return stoppedEarly(data) ? `Stop: ${data.ending.status}` : "End";
  }
}

/**
 * @param {Data} data
 * @param {RunEvent} event
 */
export function headline(data, event) {
  const what = whatHappened(data, event);
  if (event.number === undefined) return what;
  return `${event.kind === "impact" ? "Impact" : "Collision"} ${grouped(event.number)}: ${what}`;
}

/**
 * A sentence on what the headline leaves out, or "".
 * @param {Replay} replay
 * @param {number} index
 */
export function remark(replay, index) {
  const { kind } = replay.events[index];
  const order = replay.orderOf(index);
  const { law, ending } = replay.data;
  if (order && law === "symmetric")
    return `${order.step} of ${order.steps} in one impact. The symmetric law bounces all closing contacts at once.`;
  if (order)
    return `Step ${order.step} of ${order.steps} in one simultaneous impact, under the ${law} law.`;
  if (kind === "limit") return "Infinitely many bounces end here.";
  if (kind === "pocket") return "The ball leaves the table.";
  if (kind === "edge") return "The path bends here, with no impulse.";
  if (kind === "reversal") return "Every velocity is negated.";
  return kind === "end" && ending.status === "quiet" ? "Nothing will ever collide again." : "";
}

/**
 * What the picture says of the event that it shows.
 * @param {Replay} replay
 * @param {number} index
 */
export function captionOf(replay, index) {
  const event = replay.events[index];
  const order = replay.orderOf(index);
  if (["start", "sample", "end"].includes(event.kind)) return "";
  return (
    headline(replay.data, event) + (order ? `\n${order.step} of ${order.steps} in this impact` : "")
  );
}

/** @param {Data} data */
export function stoppedEarly({ ending }) {
  return ending.status !== "done" && ending.status !== "quiet";
}

/** @param {Data} data */
export function trustOf({ ending: { digits, bits, assumed } }) {
  if (digits === 0) return { proved: false, text: `Nothing is proved: ${bits}-bit floats` };
  if (assumed > 0) return { proved: false, text: `Not proved: ${counted(assumed, "tie")} assumed` };
  return { proved: true, text: `${counted(digits, "digit")} proved` };
}

/** @param {Replay} replay */
export function summaryOf({ data, events, hasBalls }) {
  const { bodies } = data.scene;
  const hits = events.filter((event) => event.number !== undefined).length;
  const pocketed = events.filter(({ kind }) => kind === "pocket").length;
  const lost = pocketed > 0 ? `, ${grouped(pocketed)} pocketed` : "";
  if (hasBalls) return `${counted(bodies.length, "ball")}, ${counted(hits, "collision")}${lost}`;
  return hits > 0 ? `A continuous system, ${counted(hits, "impact")}` : "A continuous system";
}
