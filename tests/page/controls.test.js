// The page as a reader uses it: by mouse, by keyboard and by touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { colourAt, launch, render, settle, textOf, visit, worldFile } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const CRADLE = render(["worlds/cradle.yaml", "--until", "10"]);
const SPHERES = render(["worlds/gas-3d.yaml", "--events", "20"]);
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const timeOn = (page) => page.evaluate(() => carom.player.cursor.time);

/** Where a body is drawn, in the window. */
async function discOf(page, body) {
  await settle(page);
  return page.evaluate((index) => {
    const { x, y, radius } = carom.stage.discs[index];
    const { left, top } = carom.stage.canvas.getBoundingClientRect();
    return { x: left + x, y: top + y, radius, onCanvas: { x, y } };
  }, body);
}

function assertNear(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not near ${expected}`);
}

async function drag(page, from, dx, dy) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + dx, from.y + dy, { steps: 2 });
  await page.mouse.up();
}

test("stepping passes the impulse along a cradle, one contact at a time", () =>
  visit(browser, CRADLE, async (page) => {
    const moving = () =>
      page.evaluate(() => carom.stage.poses.flatMap(({ velocity }, i) => (velocity[0] ? [i] : [])));
    const steps = await page.evaluate(() => carom.stage.poses.length - 1);
    for (let step = 1; step <= steps; step++) {
      await page.click("#next");
      assert.match(await textOf(page, "#spoken"), new RegExp(`Step ${step} of ${steps} in one`));
      assert.deepEqual(await moving(), [step]);
    }
    await page.click("#back");
    await settle(page);
    assert.deepEqual(await moving(), [steps - 1]);
  }));

test("scrubbing moves the picture, and playing runs to the end and stops", () =>
  visit(browser, CRADLE, async (page) => {
    const start = await discOf(page, 0);
    const colour = await page.evaluate(() => carom.replay.data.scene.bodies[0].colour);
    assert.equal(await colourAt(page, start.onCanvas), colour);
    const box = await page.locator("#scrubber").boundingBox();
    await drag(page, { x: box.x + 8, y: box.y + box.height / 2 }, box.width / 2 - 8, 0);
    assertNear(await timeOn(page), 5, 0.05);
    assert.equal(await colourAt(page, (await discOf(page, 0)).onCanvas), colour);
    assert.notEqual(await colourAt(page, start.onCanvas), colour);

    await page.selectOption("#speed", { label: "16×" });
    await page.getByRole("button", { name: "Play" }).click();
    await page.waitForFunction(() => !carom.player.playing);
    assert.equal(await textOf(page, "#clock"), "t ≈ 10.0000");
  }));

test("a click selects a ball, the wheel zooms about the pointer, and a drag pans", () =>
  visit(browser, CRADLE, async (page) => {
    const disc = await discOf(page, 2);
    await page.mouse.click(disc.x, disc.y);
    const name = await page.evaluate(() => carom.replay.data.objects[2]);
    assert.equal(await textOf(page, ".ball h3"), name);

    await page.mouse.wheel(0, -300);
    await page.waitForFunction(() => carom.stage.camera.zoom > 1.5);
    assertNear((await discOf(page, 2)).x, disc.x, 2);
    await drag(page, disc, 50, -30);
    assertNear((await discOf(page, 2)).y, disc.y - 30, 2);
    assert.equal(await textOf(page, ".ball h3"), name);

    await page.click("#fit");
    assert.deepEqual(await discOf(page, 2), disc);
    await page.mouse.click(disc.x, disc.y + 3 * disc.radius);
    await page.locator(".ball").waitFor({ state: "detached" });
  }));

test("the keyboard alone plays, steps, selects and zooms", () =>
  visit(browser, CRADLE, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await settle(page);
      return page.evaluate(() => {
        const { cursor, playing, selected, speed } = carom.player;
        return { event: cursor.event, playing, selected, speed, zoom: carom.stage.camera.zoom };
      });
    };
    assert.equal((await press("ArrowRight", "ArrowRight", "ArrowLeft")).event, 1);
    assert.equal((await press("Home", "b", "b", "b", "b", "Shift+B")).selected, 2);
    assert.equal((await press("Shift+ArrowRight")).event, 2);
    assert.equal((await press("Escape")).selected, -1);
    assert.equal((await press("+", "+", "-")).zoom, 1.5);
    assert.equal((await press("[", "[", "[", "]")).speed, 1 / 4);
    assert.equal((await press("Space")).playing, true);
    assert.equal((await press("Space")).playing, false);
    await press("End");
    assert.equal(await timeOn(page), 10);

    await page.focus("#list");
    assert.equal((await press("Home", "ArrowDown", "ArrowDown")).event, 2);
    assert.equal(await page.getAttribute("#list", "aria-activedescendant"), "event-2");
    await page.focus("#next");
    assert.deepEqual(await press("Space"), { ...(await press()), event: 3, playing: false });
    await press("?");
    assert.ok(await page.getByRole("dialog").isVisible());
  }));

test("a drag or a key turns a world of spheres, and a click finds the front one", () =>
  visit(browser, SPHERES, async (page) => {
    const azimuth = () => page.evaluate(() => carom.stage.camera.azimuth);
    const [first, disc] = [await azimuth(), await discOf(page, 0)];
    await drag(page, disc, 80, 0);
    const second = await azimuth();
    assert.ok(second < first);
    assert.notDeepEqual(await discOf(page, 0), disc);
    await page.keyboard.press("d");
    assert.ok((await azimuth()) > second);

    await settle(page);
    const depths = await page.evaluate(() => carom.stage.discs.map(({ depth }) => depth));
    const front = depths.indexOf(Math.min(...depths));
    const { x, y } = await discOf(page, front);
    await page.mouse.click(x, y);
    assert.equal(await page.evaluate(() => carom.player.selected), front);
  }));

test("on a phone it fits the width, a tap selects, and a pinch zooms", () =>
  visit(
    browser,
    CRADLE,
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      const { x, y } = await discOf(page, 1);
      await page.touchscreen.tap(x, y);
      assert.equal(await page.evaluate(() => carom.player.selected), 1);

      const session = await page.context().newCDPSession(page);
      const touch = (type, spreads) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: spreads.map((spread, id) => ({ x: 180 + spread, y, id })),
        });
      await touch("touchStart", [-30, 30]);
      await touch("touchMove", [-60, 60]);
      await touch("touchEnd", []);
      await settle(page);
      assertNear(await page.evaluate(() => carom.stage.camera.zoom), 2, 0.01);
      assert.equal(await page.evaluate(() => carom.player.selected), 1);
    },
    PHONE,
  ));

test("axe finds no fault of accessibility, in dark or in light", () => {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const use = async (page) => {
    await page.evaluate(axe);
    await page.keyboard.press("b");
    await page.keyboard.press("ArrowRight");
    for (const scheme of ["dark", "light"]) {
      await settle(page);
      const report = await page.evaluate(() => window.axe.run());
      const faults = report.violations.flatMap(({ id, nodes }) =>
        nodes.map((n) => `${id} ${n.html}`),
      );
      assert.deepEqual(faults, []);
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), scheme);
      await page.click("#theme");
    }
  };
  return visit(browser, CRADLE, use, { colorScheme: "dark" });
});

test("names stay text, and the page's policy allows no request", () => {
  const names = ["</script><b>", '"><b>&amp; <!--', "@DATA@ $& \\ é 球"];
  const name = "</title><b>@DATA@";
  const balls = names.map((id, i) => ({ id, position: [3 * i, 0], velocity: [-i, 0] }));
  return visit(browser, render([worldFile({ name, balls }), "--labels"]), async (page) => {
    assert.equal(await page.title(), name);
    assert.equal(await textOf(page, "h1"), name);
    assert.deepEqual((await page.locator("#chosen option").allTextContents()).slice(1), names);
    await page.keyboard.press("b");
    await page.keyboard.press("ArrowRight");
    assert.equal(await textOf(page, ".ball h3"), names[0]);
    assert.equal(await textOf(page, "#event-1 .what"), `${names[0]} and ${names[1]}`);
    assert.equal(await page.locator("b").count(), 0);

    const policy = await page.getAttribute("[http-equiv=Content-Security-Policy]", "content");
    const sources = policy.split(";").flatMap((rule) => rule.trim().split(" ").slice(1));
    assert.match(policy, /^default-src 'none';/);
    assert.deepEqual(new Set(sources), new Set(["'none'", "'unsafe-inline'", "data:"]));
  });
});
