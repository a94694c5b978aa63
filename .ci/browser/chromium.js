// What the tests share: Chromium, the command, and pages that must log no error.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FIXTURES = join(ROOT, "anim-graph/tests/fixtures");
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * The program that `CHROMIUM` names, or else the one on the path.
 * @param {string[]} flags
 */
export function launch(flags = []) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert(executablePath, "there is no Chromium on the path; set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
}

/**
 * A page that fails the test if it logs an error or a warning, or throws.
 * @param {TestContext} test
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function newPage(test, browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(`${error.stack}`));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) errors.push(message.text());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * A folder that is removed when the test ends.
 * @param {TestContext} test
 */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "anim-graph-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * Runs the command, which `run` has built.
 * @param {string} folder
 * @param {string[]} args
 */
export function animGraph(folder, args) {
  const command = process.env.ANIM_GRAPH ?? join(TARGET, "debug/anim-graph");
  const run = spawnSync(command, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ifError(run.error);
  return run;
}

/**
 * Saves a picture in `target/screenshots`, to be looked at.
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  mkdirSync(join(TARGET, "screenshots"), { recursive: true });
  await page.screenshot({ path: join(TARGET, "screenshots", `${name}.png`) });
}
