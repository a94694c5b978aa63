// The page that `check --format html` and `draw --format html` write.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { animGraph, FIXTURES, launch, newPage, ROOT, scratch, screenshot } from "./chromium.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const UNITY = join(FIXTURES, "unity-projects/article-stale-trigger");
const GODOT = join(FIXTURES, "godot-projects/run-off-ledge");
const EXAMPLES = join(ROOT, "docs/examples");

const browser = await launch();
after(() => browser.close());

/**
 * Opens what the command writes, from the disk. It may ask for nothing else.
 * @param {TestContext} t
 * @param {string} folder
 * @param {string[]} args
 * @param {BrowserContextOptions} options
 */
async function open(t, folder, args = ["check"], options = {}) {
  const file = join(scratch(t), "report.html");
  animGraph(folder, [...args, "-o", file]);
  const page = await newPage(t, browser, options);
  /** @type {Set<string>} */
  const requests = new Set();
  page.on("request", (request) => requests.add(request.url()));
  t.after(() => assert.deepEqual([...requests], [pathToFileURL(file).href]));
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = (page, selector) => page.locator(selector).innerText();
/** @type {(page: Page, mark: string) => Promise<string[]>} The names of the states so marked. */
const states = (page, mark) => page.locator(`#picture .state${mark} > text`).allTextContents();
/** @type {(page: Page) => Promise<number[]>} */
const view = async (page) =>
  `${await page.locator("#picture").getAttribute("viewBox")}`.split(" ").map(Number);

/**
 * @param {Page} page
 * @param {string} selector
 */
async function middleOf(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert(box);
  return /** @type {const} */ ([box.x + box.width / 2, box.y + box.height / 2]);
}

/** @param {string} name */
const door = (name) => `states = ["Shut", ${JSON.stringify(name)}]
transitions = [{ from = "Shut", to = ${JSON.stringify(name)}, when = "near && !near" }]
parameters = { near = "bool" }
`;

test("choosing a finding marks it, and scrubbing its trace moves the graph", async (t) => {
  const page = await open(t, UNITY);
  await page.getByRole("option", { name: "The trigger" }).click();
  assert.match(await text(page, "#heading"), /fires Run → Jump/);
  assert.deepEqual((await states(page, ".is-involved")).sort(), ["Jump", "Run"]);
  assert.match(await text(page, "#details"), /anim\.SetTrigger\("Jump"\)/);

  await page.getByRole("option", { name: "Fall keeps playing" }).click();
  assert.equal(await page.locator("#picture .arrow.missing.is-marked").count(), 1);
  assert.equal(await text(page, "#moment"), "The character is in Jump, but Fall is shown");
  assert.deepEqual(await states(page, ".is-wrong"), ["Fall"]);
  assert.deepEqual(await states(page, ".is-wanted"), ["Jump"]);
  await screenshot(page, "report-unity");
  await page.getByText("The edit").click();
  assert.match(await text(page, ".diff"), /\+\s+m_ConditionEvent: Jump/);

  await page.mouse.move(...(await middleOf(page, ".bar.clip:text-is('Idle')")));
  await page.mouse.down();
  assert.deepEqual(await states(page, ".is-playing"), ["Idle"]);
  assert.deepEqual(await states(page, ".is-wrong"), []);
  assert.match(await text(page, "#parameters"), /Speed 0\n/);
  await page.mouse.move(...(await middleOf(page, ".bar.clip:text-is('Run')")));
  assert.deepEqual(await states(page, ".is-playing"), ["Run"]);
  assert.match(await text(page, "#parameters"), /Speed 0\.5/);
  assert.match(`${await page.locator("#picture .is-taken").textContent()}`, /Speed > 0\.1/);
  await page.mouse.up();

  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator("#moment.wrong").waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("it lists the command's findings, and each missing arrow is its finding's own", async (t) => {
  const page = await open(t, EXAMPLES);
  /** @type {{ findings: unknown[] }} */
  const { findings } = JSON.parse(animGraph(EXAMPLES, ["check", "--format", "json"]).stdout);
  assert.equal(await page.locator(".row").count(), findings.length);

  await page.getByRole("searchbox").fill("NO-WAY missing");
  const arrows = new Set();
  for (const row of await page.locator(".row").all()) {
    await row.click();
    arrows.add(await page.locator("#picture .missing.is-marked > path").getAttribute("d"));
  }
  assert.equal(arrows.size, 3);
  const title = await text(page, "#heading");
  await page.reload();
  assert.equal(await text(page, "#heading"), title);

  await page.getByRole("button", { name: "warnings" }).click();
  assert.equal(await page.locator(".row").count(), await page.locator(".row .error").count());
  assert.equal(await text(page, "#list-note"), `2 of ${findings.length} findings`);
});

test("the graph pans and zooms, and a state lists its transitions", async (t) => {
  const page = await open(t, EXAMPLES, ["draw", "1-no-way-into-jump.anim.toml"]);
  const [x = 0, , width = 0] = await view(page);
  const [across, down] = await middleOf(page, "#picture .state");
  await page.mouse.move(across, down);
  await page.mouse.down();
  await page.mouse.move(across + 50, down);
  await page.mouse.up();
  assert(((await view(page))[0] ?? x) < x);
  assert(await page.locator("#card").isHidden());
  await page.getByRole("button", { name: "Zoom in" }).click();
  assert(((await view(page))[2] ?? width) < width);
  await page.getByRole("button", { name: "Fit" }).click();
  assert.equal((await view(page))[0], x);

  await page.locator("#picture .state > text", { hasText: "Fall" }).click();
  const ways = () => page.locator("#card li > div").allInnerTexts();
  assert.deepEqual(await ways(), ["Fall → Idle", "Fall → Run", "Jump → Fall"]);
  await page.locator("#card").getByRole("button", { name: "Jump" }).click();
  assert.deepEqual(await states(page, ".is-chosen"), ["Jump"]);
  await screenshot(page, "report-draw");
});

test("the controller's own graph has a page too", async (t) => {
  const page = await open(t, ROOT, ["draw"]);
  await page.getByRole("combobox").selectOption({ label: "Airborne/Jump" });
  assert.match(await text(page, "#card"), /Fall → Jump\s+[^\n]*coyote/);
  await screenshot(page, "report-controller");
});

test("it works by keyboard alone, in the dark", async (t) => {
  const page = await open(t, UNITY, ["check"], { colorScheme: "dark" });
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** @param {string} id */
  const tabTo = async (id) => {
    for (let tries = 0; !(await page.locator(`#${id}:focus`).count()); tries++) {
      assert(tries < 30, `Tab never reaches #${id}`);
      await press("Tab");
    }
  };
  await press("/", "t", "r", "i", "g", "g", "e", "r", " ", "f", "i", "r", "Enter");
  assert.match(await text(page, "#heading"), /The trigger/);
  await tabTo("states");
  await press("ArrowDown");
  assert.equal(await text(page, "#card h2"), "Fall");
  await press("Escape");
  assert(await page.locator("#card").isHidden());
  await tabTo("canvas");
  const [x = 0] = await view(page);
  await press("ArrowLeft");
  assert(((await view(page))[0] ?? x) < x);
  await tabTo("scrubber");
  await press("Home", "ArrowRight", "ArrowRight", "0");
  assert.match(await text(page, "#clock"), /^tick 2 /);
  assert.deepEqual(await states(page, ".is-playing"), ["Run"]);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(background, "rgb(13, 17, 23)");
  await screenshot(page, "report-dark");
});

test("it says what was played, and fits a phone", async (t) => {
  const page = await open(t, GODOT, ["check"], { viewport: { width: 400, height: 800 } });
  assert.match(await text(page, "#verdict"), /1 played/);
  assert.deepEqual(await states(page, ".is-wrong"), ["Run"]);
  assert.equal(await text(page, ".bar.asked >> nth=-1"), "Run");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await page.getByRole("button", { name: "What was checked" }).click();
  assert.match(await text(page, "#coverage"), /Read from the scripts of Player/);
});

test("a user's text stays text, and what was not checked is said", async (t) => {
  const [folder, name] = [scratch(t), '<img src=x onerror=alert(1)> <!--<script> "&amp; 跳'];
  writeFileSync(join(folder, "<b>.anim.toml"), door(name));
  writeFileSync(join(folder, "<i>.anim.toml"), "states = [");
  const page = await open(t, folder);
  assert((await text(page, "#heading")).includes(name));
  assert((await states(page, "")).includes(name));
  await page.getByRole("combobox").selectOption({ label: name });
  assert.equal(await text(page, "#card h2"), name);
  assert.match(await text(page, "#verdict"), /none played.*1 file could not be checked/s);
  await page.getByRole("button", { name: "What was checked" }).click();
  assert.match(await text(page, ".gap >> nth=0"), /<i>\.anim\.toml:1/);
  assert.equal(await page.locator("img, i, b").count(), 0);
});

test("a project with 2,000 graphs", async (t) => {
  const folder = scratch(t);
  const graph = readFileSync(join(FIXTURES, "unity/no-condition-no-exit-time.controller"), "utf8");
  for (let n = 1000; n < 3000; n++) {
    writeFileSync(join(folder, `${n}.controller`), graph.replace("Opened", `Opened${n}`));
  }
  // These pass what one page lays out.
  const names = JSON.stringify(Array.from({ length: 600 }, (_, n) => `S${n}`));
  const large = `states = ${names}\ntransitions = [{ from = "S0", to = "S1", at_end = true }]`;
  for (let n = 10; n < 20; n++) writeFileSync(join(folder, `large-${n}.anim.toml`), large);
  const page = await open(t, folder);
  assert.match(await text(page, "#verdict"), /2,010 graphs/);
  assert((await page.locator(".row").count()) <= 200);
  await page.getByRole("searchbox").fill("Opened2999 ignored");
  await page.locator(".row").click();
  assert.deepEqual((await states(page, ".is-involved")).sort(), ["Closed", "Opened2999"]);
  await screenshot(page, "report-large");
  await page.getByRole("button", { name: "Graphs" }).click();
  await page.getByRole("listbox", { name: "Graphs" }).press("End");
  assert.match(await text(page, "#no-picture"), /anim-graph draw "large-19.*S0 → S1/s);
});
