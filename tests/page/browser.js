// Running Carom, and opening its pages in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = process.env.CAROM_PROGRAM ?? join(ROOT, "build", "carom");

const folder = mkdtempSync(join(tmpdir(), "carom-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let files = 0;

/** What a command prints. It must end with this status. */
export function run(words, status = 0) {
  const result = spawnSync(PROGRAM, words, { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.equal(result.status, status, `carom ${words.join(" ")}: ${result.error ?? result.stderr}`);
  return result.stdout;
}

/** The path of a new file that holds a world, given as text or as an object. */
export function worldFile(world) {
  const path = join(folder, `${files++}.yaml`);
  writeFileSync(path, typeof world === "string" ? world : JSON.stringify(world));
  return path;
}

/** The path of a new page, for a world and its options. */
export function render(words, status = 0) {
  const path = join(folder, `${files++}.html`);
  run(["render", ...words, "-o", path], status);
  return path;
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the page has drawn what it was last told. */
export function settle(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/**
 * Hands an open page to `use`, and then checks that it wrote nothing to the console, threw nothing,
 * and asked for nothing but its own file. `settings` are Playwright's, for a context.
 */
export async function visit(browser, path, use, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, ...settings });
  const address = pathToFileURL(path).href;
  const complaints = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url() === address || complaints.push(request.url()));
  try {
    await page.goto(address);
    await page.waitForFunction(() => window.carom ?? !document.getElementById("problem").hidden);
    await settle(page);
    assert.deepEqual(complaints, []);
    const result = await use(page);
    assert.deepEqual(complaints, []);
    return result;
  } finally {
    await page.close();
  }
}

/** The text of an element, once the page has settled. */
export async function textOf(page, selector) {
  await settle(page);
  return page.locator(selector).textContent();
}

/** The colour of the picture at a place on it, as "#rrggbb". */
export function colourAt(page, place) {
  return page.evaluate(({ x, y }) => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    pixel.drawImage(carom.stage.canvas, -Math.floor(x), -Math.floor(y));
    const channels = [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  }, place);
}

/** The numbers on a card of the inspector, by name, each as `carom run --json` has it. */
export async function numbersOn(page, card) {
  await settle(page);
  return page.locator(`#numbers .${card} dt`).evaluateAll((terms) =>
    Object.fromEntries(
      terms.map(({ textContent: name, nextElementSibling: cell }) => {
        const decimal = cell.querySelector(".digits").textContent;
        return [
          name,
          { decimal, exact: cell.querySelector(".form")?.textContent.slice(2) ?? null },
        ];
      }),
    ),
  );
}

/** A number of `carom run --json` as the page shows it, which does not repeat an integer. */
export function asShown({ decimal, exact }) {
  return { decimal, exact: exact === decimal ? null : exact };
}
