// The page's positions and digits, against those of `carom run`.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { asShown, launch, numbersOn, render, run, textOf, visit, worldFile } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const EXIT_STOPPED = 3;

function traceOf(words, every, status) {
  const text = run(["run", ...words, "--trace", "-", "--every", every], status);
  const [header, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  assert.ok(rows.length > 50);
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

/** The furthest that the page puts any body from where it should be: [time, body, position]. */
function worstMiss(page, places) {
  return page.evaluate((all) => {
    const { replay } = carom;
    const { period } = replay.data.scene;
    const misses = all.map(([time, body, position]) => {
      const pose = replay.tracks[body].pose(replay.cursorAt(Math.abs(time)));
      const apart = position.map((x, k) => x - pose.position[k]);
      const folded = apart.map((x, k) =>
        period[k] ? x - period[k] * Math.round(x / period[k]) : x,
      );
      return pose.gone ? Infinity : Math.hypot(...folded);
    });
    return misses.reduce((most, miss) => Math.max(most, miss));
  }, places);
}

const floor = {
  id: "floor",
  through: [
    [0, 0],
    [1, 0],
  ],
};
const SLIDING = worldFile({
  gravity: [0, -1],
  restitution: "1/2",
  until: 12,
  balls: [
    { id: "slider", position: [-6, "2 + sqrt(10)/3"] },
    { id: "hopper", position: [16, 3], velocity: ["-1/2", 0] },
  ],
  walls: [
    {
      id: "slope",
      through: [
        [0, 0],
        [-3, 1],
      ],
      restitution: 0,
    },
    floor,
  ],
});
const DAMPED = worldFile({
  gravity: [0, -2],
  energy_kept: "0.99",
  until: 500,
  balls: [{ position: [0, 2], velocity: [1, 0] }],
  walls: [floor],
});
const JAMMED = worldFile({
  until: 9,
  balls: [
    { position: [1, 0] },
    { position: [3, 0] },
    { position: [2, 9], velocity: [0, -1], radius: "1/2" },
  ],
  walls: [0, 4].map((x) => ({
    through: [
      [x, 0],
      [x, 1],
    ],
  })),
});

const ball = (position, velocity, more) => ({ position, velocity, radius: "1/2", ...more });
const upright = (x, speed) => ({
  through: [
    [x, 0],
    [x, 1],
  ],
  velocity: [speed, 0],
});
const SHELF = worldFile({
  gravity: [0, -1],
  until: 9,
  balls: [ball([0, "9/2"], [2, 0]), ball([-3, "1/2"], [1, 0])],
  walls: [
    {
      segment: [
        [-1, 4],
        [3, 4],
      ],
    },
    floor,
  ],
});
const PADDLE = worldFile({
  gravity: [0, -1],
  until: 9,
  balls: [ball([0, 0], [0, "1/5"], { mass: "inf" }), ball([0, 3], [0, 0])],
});
const RAIN = worldFile({
  gravity: [0, -1],
  periodic: [5, 4],
  until: 20,
  balls: [ball([1, 1], [3, 1]), ball([3, 2], ["-1/3", "1/7"], { mass: "inf" })],
});
const RING = worldFile({
  gravity: [0, -2],
  periodic: [3, null],
  restitution: "0.99",
  until: 220,
  balls: [ball([1, "3/2"], [1, 0])],
  walls: [floor],
});
const CRUSH = worldFile({
  balls: [ball([2, 0], [1, 0]), ball([-9, 5], [0, 1])],
  until: 30,
  walls: [
    {
      segment: [
        [0, -1],
        [0, 1],
      ],
    },
    upright(6, "-1/4"),
  ],
});

// The last part of a sum of bounces is drawn as a chord, so those worlds are allowed more.
const WORLDS = [
  ["a break", ["worlds/break.yaml", "--events", "200"], "3.7"],
  ["the symmetric law", ["worlds/break-10.yaml", "--law", "symmetric", "--until", "80"], "0.7"],
  [
    "the random law",
    ["worlds/break-6.yaml", "--law", "random", "--seed", "5", "--until", "80"],
    "0.7",
  ],
  ["spheres", ["worlds/gas-3d.yaml", "--until", "10"], "0.37"],
  ["few digits", ["worlds/triangle.yaml", "--until", "99"], "0.7", { own: ["--digits", "3"] }],
  ["plain floats", ["worlds/gas.yaml", "--bits", "53", "--until", "20"], "0.37"],
  ["units", ["worlds/table.yaml", "--events", "100"], "0.01 s"],
  ["gravity", ["worlds/wedge.yaml", "--events", "100"], "0.13"],
  [
    "reversals",
    ["worlds/wedge.yaml", "--reverse-at", "7", "--reverse-at", "9.5", "--events", "30"],
    "0.1",
  ],
  ["sliding and resting", [SLIDING], "0.03"],
  ["hops to a limit", ["worlds/bounce.yaml"], "0.013"],
  [
    "large hops that are summed",
    ["worlds/bounce.yaml", "--set", "e=0.995", "--until", "420"],
    "0.31",
  ],
  ["damped hops that are summed", [DAMPED], "0.31"],
  ["a collapse", ["worlds/collapse.yaml"], "0.003", { status: EXIT_STOPPED, within: 1e-5 }],
  ["a jam", [JAMMED], "0.1", { status: EXIT_STOPPED }],
  ["arcs", ["worlds/stadium.yaml", "--events", "40"], "0.37"],
  ["pegs and pockets, under gravity", ["worlds/galton.yaml"], "0.037"],
  ["spin and pockets", ["worlds/pool.yaml"], "0.037 s"],
  ["other units", ["worlds/superball.yaml"], "0.003 s", { own: ["--units", "cm,ms,rpm"] }],
  ["a piston that turns back", ["worlds/piston.yaml", "--reverse-at", "70"], "0.7"],
  ["sliding off a shelf", [SHELF], "0.07"],
  ["a paddle under gravity", [PADDLE, "--reverse-at", "6"], "0.07"],
  ["periodic pegs", ["worlds/lorentz.yaml", "--events", "100"], "0.37"],
  ["periodic spheres, in floats", ["worlds/hard-spheres.yaml", "--bits", "53"], "0.37"],
  ["falling round a periodic box", [RAIN], "0.07"],
  ["summed hops round a periodic box", [RING], "0.31"],
  ["a crush", [CRUSH], "0.13", { status: EXIT_STOPPED, within: 1e-3 }],
];

for (const [name, words, every, { status = 0, within = 1e-7, own = [] } = {}] of WORLDS) {
  test(`the replay follows the trace: ${name}`, () => {
    const rows = traceOf(words, every, status);
    const ids = [...new Set(rows.map((row) => row.ball))];
    const places = rows.map((row) => [
      Number(row.time),
      ids.indexOf(row.ball),
      [row.x, row.y, row.z ?? 0].map(Number),
    ]);
    return visit(browser, render([...words, ...own], status), async (page) => {
      const miss = await worstMiss(page, places);
      assert.ok(miss < within, `off by ${miss}`);
      assert.equal(await page.locator("#stopped").isVisible(), status === EXIT_STOPPED);
    });
  });
}

for (const until of ["10", "-3"]) {
  test(`the replay follows the trace: a double pendulum, until ${until}`, () => {
    const words = ["worlds/double-pendulum.yaml", `--until=${until}`];
    const places = traceOf(words, "0.037", 0).flatMap(({ time, x1, y1, x2, y2 }) => [
      [Number(time), 0, [x1, y1].map(Number)],
      [Number(time), 1, [x2, y2].map(Number)],
    ]);
    return visit(browser, render(words), async (page) => {
      const miss = await worstMiss(page, places);
      assert.ok(miss < 1e-3, `off by ${miss}`);
      assert.equal(await textOf(page, "#trust"), "Nothing is proved: 53-bit floats");
    });
  });
}

test("each collision shows the digits and closed forms of the log, in its order", () => {
  const words = ["worlds/break-3.yaml", "--digits", "30"];
  const log = run(["run", ...words, "--log", "-"])
    .trim()
    .split("\n")
    .map(JSON.parse);
  assert.equal(log.length, 4);
  return visit(browser, render(words), async (page) => {
    assert.equal(await textOf(page, "#trust"), "30 digits proved");
    for (const { n, time, between, impulse, after: velocities } of log) {
      await page.click("#next");
      await page.selectOption("#chosen", { label: between[1] });
      const title = `Collision ${n}: ${between.join(" and ")}`;
      assert.equal(await textOf(page, ".event h3"), title);
      assert.deepEqual(await numbersOn(page, "event"), {
        t: asShown(time),
        impulse: asShown(impulse),
      });
      const { t, vx, vy } = await numbersOn(page, "ball");
      assert.deepEqual([t, vx, vy], [time, ...velocities[1]].map(asShown));
    }
  });
});

test("spin, pockets and other units are shown as the run has them", () => {
  const words = ["worlds/pool.yaml"];
  const { balls, collisions } = JSON.parse(run(["run", ...words, "--json"]));
  const sunk = balls.filter((own) => own.pocket);
  return visit(browser, render([...words, "--units", "ms"]), async (page) => {
    const summary = `16 balls, ${collisions} collisions, ${sunk.length} pocketed`;
    assert.equal(await textOf(page, "#summary"), summary);
    await page.click("#last");
    await page.selectOption("#chosen", { label: sunk[0].id });
    const title = `At the pocketing of ${sunk[0].id} in ${sunk[0].pocket}`;
    assert.equal(await textOf(page, ".ball h3 + p"), title);
    const { t, x, spin } = await numbersOn(page, "ball");
    assert.equal(x.decimal, sunk[0].position[0].decimal);
    assert.ok(Math.abs(t.decimal / sunk[0].pocketed.decimal - 1000) < 1e-9);
    assert.ok(Math.abs(spin.decimal / sunk[0].spin.decimal - 1 / 1000) < 1e-15);
    assert.equal(await textOf(page, "#clock"), "t ≈ 3000.00 ms");
  });
});

test("a continuous system is shown in other units, to as many digits", () => {
  const world = worldFile({
    coordinates: ["y"],
    lagrangian: "(1 kg)*y'^2/2 - (2 N)*y",
    start: { y: "3 m", "y'": "0 m/s" },
    until: "1 s",
  });
  return visit(browser, render([world, "--digits", "10", "--units", "cm"]), async (page) => {
    await page.click("#last");
    const shown = await numbersOn(page, "event");
    assert.deepEqual([shown.y.decimal, shown["y'"].decimal], ["200.0000000", "-200.0000000"]);
    assert.equal(await textOf(page, "#trust"), "10 digits proved");
  });
});

test("a crushed ball has a place and no velocity", () =>
  visit(browser, render([CRUSH], EXIT_STOPPED), async (page) => {
    await page.click("#last");
    await page.selectOption("#chosen", { index: 1 });
    const cells = page.locator(".ball dd");
    assert.match(await textOf(page, ".ball dd >> nth=1"), /^0\.5/);
    assert.equal(await cells.nth(3).textContent(), "no value");
  }));

test("between collisions, a ball's numbers stay those of the time that they state", () =>
  visit(browser, render(["worlds/break-3.yaml", "--until", "60"]), async (page) => {
    const stateAt = (until) => {
      const { time, balls } = JSON.parse(
        run(["run", "worlds/break-3.yaml", "--until", until, "--json"]),
      );
      const [t, x, y, vx, vy] = [time, ...balls[2].position, ...balls[2].velocity].map(asShown);
      return { t, x, y, vx, vy };
    };
    await page.selectOption("#chosen", { label: "b2" });
    await page.locator("#scrubber").fill("0.9");
    const shown = await numbersOn(page, "ball");
    assert.ok(Number(shown.t.decimal) < 54);
    assert.deepEqual(shown, stateAt(shown.t.exact ?? shown.t.decimal));
    assert.match(await textOf(page, ".ball"), /The picture shows a later time/);
    await page.click("#last");
    assert.deepEqual(await numbersOn(page, "ball"), stateAt("60"));
    assert.doesNotMatch(await textOf(page, ".ball"), /later time/);
  }));

test("a proved continuous system shows the digits of its run, and its impacts", () => {
  const words = ["worlds/bezier.yaml", "--digits", "15", "--until", "6"];
  const { state } = JSON.parse(run(["run", ...words, "--json"]));
  return visit(browser, render(words), async (page) => {
    assert.equal(await textOf(page, "#trust"), "15 digits proved");
    assert.equal(await textOf(page, "#summary"), "A continuous system, 1 impact");
    await page.click("#last");
    const shown = await numbersOn(page, "event");
    assert.deepEqual([shown.s, shown["s'"]], [state.s, state["s'"]].map(asShown));
  });
});

test("plain floats claim no proof, anywhere", () =>
  visit(browser, render(["worlds/break-3.yaml", "--bits", "64"]), async (page) => {
    assert.equal(await textOf(page, "#trust"), "Nothing is proved: 64-bit floats");
    assert.equal(await textOf(page, "#inspector-title"), "Unproved numbers");
  }));

test("an early stop says why", () =>
  visit(browser, render(["worlds/collapse.yaml"], EXIT_STOPPED), async (page) => {
    assert.match(await textOf(page, "#stopped"), /collapse.*infinitely many, and accumulate at/);
  }));

test("10,000 collisions of spheres take under 3 MB, and only a few rows", () => {
  const world = worldFile(run(["new", "gas", "--balls", "2000", "--dimension", "3"]));
  const path = render([world, "--events", "10000"]);
  assert.ok(statSync(path).size < 3e6, `${statSync(path).size} bytes`);
  return visit(browser, path, async (page) => {
    await page.click("#last");
    await page.click("#back");
    assert.equal(await textOf(page, "[aria-selected=true] .number"), "10,000");
    assert.ok((await page.locator(".row").count()) < 30);
    await page.locator("#list").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    await page.getByText("5,003", { exact: true }).click();
    assert.match(await textOf(page, ".event h3"), /^Collision 5,003:/);
  });
});
