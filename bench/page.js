// Measures pages of 10,000 collisions in headless Chromium. Prints docs/page.md's table, and fails
// past a target. Run `./dev test` once, for the browser, and then `node bench/page.js`.

import { statSync } from "node:fs";
import { launch, render, run, visit, worldFile } from "../tests/page/browser.js";

const MOST_BYTES = 3e6;
const MOST_MILLISECONDS = 1000 / 30;
const JUMPS = 200;

const gas = (...words) => worldFile(run(["new", "gas", ...words]));
const CASES = [
  ["three circles in a triangle", "worlds/triangle.yaml"],
  ["the break", "worlds/break.yaml"],
  ["a particle in a wedge, under gravity", "worlds/wedge.yaml"],
  ["1,024 discs", gas("--balls", "1024")],
  ["27 spheres", "worlds/gas-3d.yaml"],
  ["500 spheres", gas("--balls", "500", "--dimension", "3")],
];

/** Jumps the scrubber all over the run, one frame for each jump. */
async function scrub(jumps) {
  const scrubber = document.getElementById("scrubber");
  for (let jump = 1; jump <= jumps; jump++) {
    scrubber.valueAsNumber = (jump * 0.618034) % 1;
    scrubber.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
}

/** The CPU time of the page's own thread: script, layout, and painting without a GPU. */
async function measure(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  await page.reload();
  await page.waitForFunction(() => window.carom);
  const opening = await spent();
  await page.keyboard.press("b");
  await page.evaluate(scrub, JUMPS);
  return { opening, frame: ((await spent()) - opening) / JUMPS };
}

const browser = await launch();
console.log("| World | MB | ms to open | ms a frame |\n| --- | --- | --- | --- |");
for (const [name, world] of CASES) {
  const path = render([world, "--events", "10000"]);
  const { size } = statSync(path);
  const { opening, frame } = await visit(browser, path, measure);
  console.log(
    `| ${name} | ${(size / 1e6).toFixed(2)} | ${opening.toFixed(0)} | ${frame.toFixed(1)} |`,
  );
  if (size >= MOST_BYTES || frame > MOST_MILLISECONDS) process.exitCode = 1;
}
await browser.close();
if (process.exitCode)
  console.error("a page took 3 MB, or a frame more than a thirtieth of a second");
