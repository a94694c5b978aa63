// Shows lines of the user's files.

import { count, element, lastName, prose } from "./dom.js";

/** @import { FileDiff, Quote } from "./data.js" */
/** @import { Child } from "./dom.js" */

/** A diff with more lines than this starts folded. */
const SHORT_DIFF = 16;

/**
 * @param {string} kind
 * @param {string} gutter
 * @param {Child[]} text
 */
function codeLine(kind, gutter, text) {
  const parts = [element("span", "gutter", [gutter]), element("span", "text", text)];
  return element("div", `line ${kind}`, parts);
}

/**
 * @param {string} path
 * @param {string} suffix
 */
function fileName(path, suffix) {
  const name = lastName(path);
  const folder = element("span", "quiet", [path.slice(0, path.length - name.length)]);
  return element("div", "file", [folder, name + suffix]);
}

/** @param {Quote} quote */
export function quoted({ path, line, label, above, parts, below }) {
  const [before, meant, after] = parts;
  const filled = [...above, before + meant + after, ...below].filter((text) => text.trim());
  const indent = Math.min(before.length, ...filled.map((text) => text.search(/\S/)));
  /** @type {(lines: string[], first: number) => HTMLElement[]} */
  const around = (lines, first) =>
    lines.map((text, at) => codeLine("", `${first + at}`, [text.slice(indent)]));
  return element("figure", "code", [
    fileName(path, `:${line}`),
    ...around(above, line - above.length),
    codeLine("meant", `${line}`, [before.slice(indent), element("mark", "", [meant]), after]),
    ...around(below, line + 1),
    label && element("figcaption", "", prose(label)),
  ]);
}

/** @param {FileDiff} diff */
export function diffed({ path, hunks }) {
  const kinds = { " ": "", "-": "removed", "+": "added" };
  const lines = hunks.flat();
  /** @param {string} wanted */
  const signed = (wanted) => lines.filter(([sign]) => sign === wanted).length;
  const blocks = hunks.map((hunk) =>
    element(
      "div",
      "hunk",
      hunk.map(([sign, number, text]) => codeLine(kinds[sign], `${number ?? ""} ${sign}`, [text])),
    ),
  );
  const summary = `The edit: ${count(signed("+"), "line")} added, ${signed("-")} removed`;
  const fold = element("details", "diff", [
    element("summary", "", [summary]),
    element("figure", "code", [fileName(path, ""), ...blocks]),
  ]);
  fold.open = lines.length <= SHORT_DIFF;
  return fold;
}
