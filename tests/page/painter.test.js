// What the page makes of each part of its data format, from records that are written out here.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { colourAt, launch, render, settle, textOf, visit, worldFile } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const COLOUR = "#0072b2";
const SHAPE = {
  points: [],
  velocity: [0, 0, 0],
  normal: [0, 0, 0],
  centre: [0, 0, 0],
  radius: 0,
  hollow: false,
  angles: [0, 2 * Math.PI],
};

/** A page for one disc in the square from 0 to 10, with these events, and changes to the scene. */
function pageOf(events, scene) {
  const path = render([worldFile({ balls: [{ id: "a", position: [0, 0] }] }), "--no-trails"]);
  const html = readFileSync(path, "utf8");
  const [, packed] = html.match(/<script id="data"[^>]*>([^<]*)/);
  const data = JSON.parse(inflateSync(Buffer.from(packed, "base64")));
  Object.assign(data.scene, { low: [0, 0, 0], high: [10, 10, 0], ...scene });
  data.scene.bodies[0].colour = COLOUR;
  data.objects.push("other");
  data.columns.push(["spin", "", 1]);
  data.events = events.map(([kind, time, state, more]) => ({
    kind,
    time: `${time}`,
    balls: [[0, ...state.map(String)]],
    ...more,
  }));
  writeFileSync(path, html.replace(packed, deflateSync(JSON.stringify(data)).toString("base64")));
  return path;
}

/** The picture's colours at points of the world, at a time. */
async function coloursAt(page, time, ...points) {
  await page.evaluate((t) => carom.player.seek(t), time);
  await settle(page);
  const places = await page.evaluate(
    (all) => all.map(([x, y]) => carom.stage.camera.project([x, y, 0])),
    points,
  );
  return Promise.all(places.map((place) => colourAt(page, place)));
}

test("a ball that falls round a periodic box is folded into it, on both sides of a seam", () => {
  const events = [
    ["start", 0, [5, 5, 0, 0]],
    ["end", 8, [5, 1, 0, -16], { laps: [[0, -6, 0]] }],
  ];
  return visit(browser, pageOf(events, { period: [0, 10, 0], curved: true }), async (page) => {
    assert.deepEqual(await coloursAt(page, 5, [5.4, 0.5], [5.4, 9.5]), [COLOUR, COLOUR]);
    assert.deepEqual(await coloursAt(page, 7, [5.4, 6]), [COLOUR]);
    await page.check("#paths");
    const [inside, outside] = await coloursAt(page, 7, [5, 8], [5, -0.3]);
    assert.notEqual(inside, (await coloursAt(page, 0, [5, 8]))[0]);
    assert.equal(outside, (await coloursAt(page, 0, [5, -0.3]))[0]);
  });
});

test("a pocketed ball vanishes, and keeps the numbers of that time", () => {
  const events = [
    ["start", 0, [1, 5, 1, 0]],
    ["pocket", 6, [7, 5, 1, 0], { between: [0, 1] }],
    ["end", 9, [], { balls: [] }],
  ];
  const pocket = { ...SHAPE, kind: "pocket", centre: [8, 5, 0], radius: 1 };
  return visit(browser, pageOf(events, { shapes: [pocket] }), async (page) => {
    assert.deepEqual(await coloursAt(page, 5.9, [6.9, 5.4]), [COLOUR]);
    assert.notDeepEqual(await coloursAt(page, 6.1, [6.9, 5.4]), [COLOUR]);
    await page.click("#last");
    assert.equal(await textOf(page, ".ball h3 + p"), "At the pocketing of a in other");
  });
});

test("a disc's mark turns counter-clockwise with its spin, and a wall moves", () => {
  const events = [
    ["start", 0, [5, 5, 0, 0, Math.PI / 2]],
    ["end", 3, [5, 5, 0, 0, Math.PI / 2]],
  ];
  const piston = { ...SHAPE, kind: "face", normal: [1, 0, 0], velocity: [1, 0, 0], solid: true };
  return visit(browser, pageOf(events, { shapes: [piston] }), async (page) => {
    const [mark, plain, room] = await coloursAt(page, 1, [5, 5.6], [5, 4.4], [2, 5]);
    assert.deepEqual([mark, plain], ["#ffffff", COLOUR]);
    assert.notEqual((await coloursAt(page, 3, [2, 5]))[0], room);
  });
});

test("a wall turns back at a reversal, and a peg repeats with a periodic box", async () => {
  const events = [
    ["start", 0, [8, 2, 0, 0]],
    ["end", 8, [8, 2, 0, 0]],
  ];
  const peg = { ...SHAPE, kind: "round", centre: [0, 5, 0], velocity: [1, 0, 0], radius: 1 };
  const scene = { shapes: [{ ...peg, solid: true }], period: [10, 10, 0], reversals: [3] };
  return visit(browser, pageOf(events, scene), async (page) => {
    const [inside, image, floor] = await coloursAt(page, 0, [0.5, 5], [9.5, 5], [5, 5]);
    assert.equal(image, inside);
    assert.notEqual(inside, floor);
    assert.deepEqual(await coloursAt(page, 8, [8, 5], [2, 5]), [inside, floor]);
    assert.deepEqual(await coloursAt(page, 5, [1, 5], [5, 5]), [inside, floor]);
  });
});

test("a spherical peg hides a ball behind it, and not one in front", async () => {
  const seen = (camera) => {
    const world = worldFile({
      until: 1,
      balls: [{ position: [4, 0, 0] }],
      walls: [{ circle: { center: [0, 0, 0], radius: 2 } }],
    });
    return visit(browser, render([world, `--camera=${camera},0`]), async (page) => {
      const colour = await colourAt(page, await page.evaluate(() => carom.stage.discs[0]));
      return parseInt(colour.slice(5), 16) - parseInt(colour.slice(1, 3), 16) > 60;
    });
  };
  assert.notEqual(await seen(90), await seen(-90));
});
