// The page that checks a folder, held to the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { animGraph, FIXTURES, launch, newPage, scratch, screenshot } from "../chromium.js";
import { serve } from "./server.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const UNITY = join(FIXTURES, "unity-projects/article-stale-trigger");
const GODOT = join(FIXTURES, "godot-projects/travel-held-by-at-end");

const site = await serve();
const browser = await launch();
after(() => browser.close().then(site.close));

/**
 * A page that may only get the site's own files.
 * @param {TestContext} t
 */
async function open(t) {
  const page = await newPage(t, browser);
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const sent = [];
  page.context().on("request", (request) => {
    const url = request.url();
    const isOwn = url.startsWith("blob:") || (url.startsWith(site.url) && !url.includes("?"));
    if (!isOwn || request.method() !== "GET") sent.push(url);
  });
  t.after(() => assert.deepEqual(sent, []));
  await page.goto(`${site.url}check.html`);
  return page;
}

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name }).click();

/** @type {(page: Page, folder: string) => Promise<void>} */
async function pick(page, folder) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Choose a folder");
  await (await chooser).setFiles(folder);
}

/** @type {(page: Page, folder: string) => Promise<void>} As the system does, with a real path. */
async function drop(page, folder) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 20, data });
  }
}

/** @type {(page: Page) => Promise<string>} What the page says once its work is over. */
const outcome = (page) => page.locator("#status", { hasText: /\.$/ }).innerText();

/** @type {(page: Page, button: string) => Promise<string>} The path of what it downloads. */
async function downloadBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

/**
 * A copy of a project, with more files.
 * @param {TestContext} t
 * @param {string} project
 * @param {Record<string, string>} more
 */
function copyOf(t, project, more = {}) {
  const folder = join(scratch(t), "My game");
  cpSync(project, folder, { recursive: true });
  for (const [path, text] of Object.entries(more)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** @type {(page: Page, folder: string) => Promise<void>} */
async function assertSameAsTheCommand(page, folder) {
  /** @type {{ findings: { message: string }[] }} */
  const { findings } = JSON.parse(animGraph(folder, ["check", "--format=json"]).stdout);
  assert(findings.length > 0);
  await outcome(page);
  const report = page.frameLocator("#report");
  for (const { message } of findings) {
    await report.getByRole("option", { name: message.replaceAll("`", "") }).waitFor();
  }
  const saved = readFileSync(await downloadBy(page, "Save the report"), "utf8");
  // The command's title is the folder's name, which the checker in a browser is not told.
  const written = animGraph(folder, ["check", "--format=html"]).stdout;
  assert(saved === written.replace(/{"title":"[^"]*"/, '{"title":""'), "the reports differ");
}

for (const [engine, project] of Object.entries({ Unity: UNITY, Godot: GODOT })) {
  test(`a ${engine} folder gets the command's report, and its mended files`, async (t) => {
    const page = await open(t);
    await pick(page, project);
    await assertSameAsTheCommand(page, project);

    const [unpacked, fixed] = [copyOf(t, project), copyOf(t, project)];
    execFileSync("unzip", ["-o", await downloadBy(page, "Download mended files"), "-d", unpacked]);
    const told = animGraph(fixed, ["check", "--fix"]).stdout;
    execFileSync("diff", ["-r", unpacked, fixed]);
    assert.equal(animGraph(unpacked, ["check"]).status, 0);
    const [changes = ""] = (await page.locator("#changes").innerText()).split("\n\n");
    assert(changes.startsWith("Mended ") && told.startsWith(changes), changes);
    await screenshot(page, `site-${engine.toLowerCase()}`);
  });

  test(`the ${engine} sample can be tried`, async (t) => {
    const page = await open(t);
    await screenshot(page, "site-welcome");
    await press(page, `Try the ${engine} sample`);
    await assertSameAsTheCommand(page, project);
  });
}

for (const give of [pick, drop]) {
  test(`a ${give.name} keeps to the project's settings and ignore rules`, async (t) => {
    // More than a browser lists at once, and all before the files that matter.
    const art = Array.from({ length: 150 }, (_, index) => [`Assets/Animations/${index}.png`, ""]);
    const folder = copyOf(t, UNITY, {
      ...Object.fromEntries(art),
      "anim-graph.toml": "rules.stale-trigger = 'off'",
      ".gitignore": "Old/",
      ".git/info/exclude": "Older/",
      "Assets/Old/a.controller": "junk",
      "Assets/Older/a.controller": "junk",
      "Library/a.controller": "junk",
      "Assets/Library/<b>é.controller": "junk",
    });
    const page = await open(t);
    await give(page, folder);
    assert.match(await outcome(page), /^1 error or warning\..* Not every file could be checked\.$/);
    await assertSameAsTheCommand(page, folder);
  });
}

test("Unity's Assets folder alone is still a project", async (t) => {
  const page = await open(t);
  await drop(page, join(UNITY, "Assets"));
  assert.equal(await outcome(page), "2 errors or warnings. At least 1 can be mended for you.");
});

test("a deeply nested script is checked, and one past the limit is refused", async (t) => {
  const nested = `${"if (a) { ".repeat(60)}anim.Play(${"(".repeat(60)}"Idle"${")".repeat(60)});${"}".repeat(60)}`;
  const past = `anim.Play(${"(".repeat(5000)}"Idle"${")".repeat(5000)});`;
  /** @type {(name: string, body: string) => string} */
  const script = (name, body) =>
    `class ${name} : MonoBehaviour { Animator anim; bool a; void Update() { ${body} } }`;
  const folder = copyOf(t, UNITY, {
    "Assets/Deep.cs": script("Deep", nested),
    "Assets/Deeper.cs": script("Deeper", past),
  });
  const page = await open(t);
  await pick(page, folder);
  assert.match(await outcome(page), /Not every file could be checked/);
  await assertSameAsTheCommand(page, folder);
});

test("a long check shows its progress, and can be stopped", async (t) => {
  const graph = readFileSync(join(GODOT, "player.tscn"), "utf8");
  const copies = Array.from({ length: 1000 }, (_, index) => [`more/${index}.tscn`, graph]);
  const page = await open(t);
  await pick(page, copyOf(t, GODOT, Object.fromEntries(copies)));
  await page.getByText(/reading scenes, prefabs and scripts: \d+ of 100\d/).waitFor();
  await screenshot(page, "site-progress");
  const [worker] = page.workers();
  assert(worker);
  await Promise.all([worker.waitForEvent("close"), press(page, "Stop")]);
  assert.equal(await outcome(page), "Stopped.");

  await pick(page, GODOT);
  await assertSameAsTheCommand(page, GODOT);
});

test("a folder with no game, or no files, is told so", async (t) => {
  const [page, folder] = [await open(t), scratch(t)];
  await drop(page, folder);
  assert.equal(await outcome(page), "Checking failed: the folder has no files.");
  writeFileSync(join(folder, "notes.txt"), "");
  await drop(page, folder);
  await page.getByText("There is nothing to check").waitFor();
});

test("a file that is gone by the time of mending is named, and nothing is mended", async (t) => {
  const [page, folder] = [await open(t), copyOf(t, GODOT)];
  await pick(page, folder);
  await outcome(page);
  rmSync(join(folder, "player.tscn"));
  await press(page, "Download mended files");
  await page.getByText("No file could be mended").waitFor();
  assert.match(
    await page.locator("#changes").innerText(),
    /player\.tscn: cannot be read: .*changed/,
  );
});
