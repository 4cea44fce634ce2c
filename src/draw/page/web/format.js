// What Carom writes into a page: this JSON, deflated and then in base 64.

/** @typedef {number[]} Vector Three coordinates; in two dimensions the last is 0. */

/**
 * A number as the engine gave it: its digits, alone or with a closed form, or null if it has no
 * digits. A long closed form is an index into `forms`.
 * @typedef {string | [string, string | number] | null} Stated
 */

/**
 * The label of a unit, and how many of it make the SI unit. Stated numbers are in these units, and
 * all others in SI.
 * @typedef {[string, number]} Unit
 */

/**
 * @typedef {object} RunEvent
 * @property {"start" | "collision" | "limit" | "pocket" | "edge" | "reversal" | "end" | "impact" | "crossing" | "sample"} kind
 * @property {Stated} time
 * @property {number} [number] of a collision, as in the log; or of an impact at a barrier
 * @property {number} [impact] shared by the collisions of one impact
 * @property {number[]} [between] balls are numbered from 0, and then walls and pockets
 * @property {Vector} [normal] from the first of them, to a few digits
 * @property {Stated} [impulse]
 * @property {[number, ...Stated[]][]} [balls] a ball's number, and its `columns` after it:
 *     position, velocity and any spin. A ball is gone after its "pocket"
 * @property {Vector[]} [laps] in a periodic box: the periods that were taken off their positions
 * @property {string} [name] of a barrier or a watch
 * @property {number} [direction] of a crossing
 * @property {Stated[]} [state] of a continuous system: the first so many of `columns`
 */

/**
 * @typedef {object} Body
 * @property {string} name
 * @property {number} radius 0 for a particle
 * @property {string} colour
 * @property {boolean} trailed
 */

/**
 * As in scene.h. It moves at its velocity, and turns back at each reversal.
 * @typedef {object} Shape
 * @property {"face" | "chain" | "curve" | "round" | "pocket"} kind
 * @property {Vector[]} points
 * @property {Vector} velocity
 * @property {Vector} normal
 * @property {Vector} centre
 * @property {number} radius
 * @property {[number, number]} angles
 * @property {boolean} closed
 * @property {boolean} solid
 * @property {boolean} hollow
 */

/**
 * @typedef {object} Scene
 * @property {number} dimension
 * @property {number} up the axis that is drawn upwards
 * @property {boolean} curved whether balls' paths bend between their collisions
 * @property {Vector} low
 * @property {Vector} high
 * @property {Vector} period 0 in a direction that is open
 * @property {number[]} reversals their times
 * @property {Body[]} bodies
 * @property {{ends: number[], spring: boolean}[]} links between bodies, or the points after them
 * @property {Shape[]} shapes
 */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {Scene} scene
 * @property {{camera: number[], paths: boolean, trails: boolean, arrows: boolean, labels: boolean, dark: boolean}} options
 * @property {string[]} [objects] in a world of balls: their names, and the walls'
 * @property {string} [law]
 * @property {Unit} time
 * @property {Unit} length
 * @property {Unit} [impulse]
 * @property {[string, ...Unit][]} columns the name and unit of each number of a state
 * @property {RunEvent[]} events from "start" to "end"
 * @property {string[]} forms "" for one that was left out
 * @property {number[][][]} knots for each point, where no event places it: a time, a position and
 *     a velocity, with as many coordinates as the scene has dimensions
 * @property {{status: string, reason: string, digits: number, bits: number, assumed: number}} ending
 */

/**
 * @param {string} text
 * @returns {Promise<Data>}
 */
export function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @param {Stated} stated */
export function digitsOf(stated) {
  return Array.isArray(stated) ? stated[0] : stated;
}

/**
 * The nearest double, to draw with; NaN if there are no digits.
 * @param {Stated} stated
 */
export function doubleOf(stated) {
  return Number(digitsOf(stated) ?? NaN);
}

/**
 * Null if the engine had none, and "" if it was left out of the page.
 * @param {Stated} stated
 * @param {Data} data
 */
export function formOf(stated, data) {
  if (!Array.isArray(stated)) return null;
  return typeof stated[1] === "string" ? stated[1] : data.forms[stated[1]];
}
