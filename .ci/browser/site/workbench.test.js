// The workbench, played with real key presses.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPage, screenshot } from "../chromium.js";
import { serve } from "./server.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const site = await serve();
const browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
after(() => browser.close().then(site.close));

/** @param {Page} page */
const change = (page) => page.locator("#change").innerText();

/**
 * Lets one frame pass. Time stands still otherwise, so a slow machine plays the same game.
 * @param {Page} page
 * @param {number} milliseconds
 */
const frame = (page, milliseconds) => page.clock.fastForward(milliseconds);

/**
 * Runs right until the character leaves the first ledge.
 * @param {TestContext} t
 */
async function runOffTheLedge(t) {
  const page = await newPage(t, browser, { viewport: { width: 1280, height: 760 } });
  page.setDefaultTimeout(300_000);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(site.url);
  await page.locator("#status").waitFor({ state: "hidden" });
  await page.keyboard.down("ArrowRight");
  for (let frames = 0; !(await change(page)).startsWith("Run → Fall"); frames++) {
    assert(frames < 100, `the last change was "${await change(page)}"`);
    await frame(page, 34);
  }
  return page;
}

test("a jump pressed just after leaving a ledge is a coyote jump", async (t) => {
  const page = await runOffTheLedge(t);
  await page.keyboard.down("Space");
  await frame(page, 34);
  assert.match(await change(page), /^Fall → Jump: coyote/);
  for (let frames = 0; frames < 4; frames++) await frame(page, 50);
  await screenshot(page, "site-workbench");
});

test("a jump pressed too late is none", async (t) => {
  const page = await runOffTheLedge(t);
  for (let frames = 0; frames < 3; frames++) await frame(page, 50);
  await page.keyboard.down("Space");
  await frame(page, 34);
  assert.match(await change(page), /^Run → Fall/);
});

test("with no WebGL, the page says what it needs", async (t) => {
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(site.url);
  await page.getByText("It needs WebAssembly and WebGL").waitFor({ timeout: 300_000 });
});
