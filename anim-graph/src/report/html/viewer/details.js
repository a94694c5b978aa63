// The words beside the graph, for a finding or for a graph.

import { diffed, quoted } from "./code.js";
import { bindingTable } from "./coverage.js";
import { button, capitalised, count, element, headline, prose, section } from "./dom.js";

/** @import { Choice, Finding, Graph, Page } from "./data.js" */

/** Of a graph's findings, how many are listed beside it. */
const MAX_LINKS = 50;

/** @param {string} text */
function paragraph(text) {
  // A number keeps its unit on the same line.
  return element("p", "", prose(capitalised(text).replace(/(\d) s\b/g, "$1\u00a0s")));
}

/** @param {Finding} finding */
export function findingHeading({ severity, rule, message, place }) {
  return [
    element("h2", "", headline(message)),
    element("p", "", [
      element("span", `badge ${severity}`, [severity]),
      element("span", "quiet", [`${rule} · ${place.path}:${place.line}`]),
    ]),
  ];
}

/**
 * @param {Finding} finding
 * @param {Page["rules"]} rules
 */
export function findingDetails(finding, rules) {
  const { help, diff, timeline, related, moreRelated, place, assumes } = finding;
  const rule = rules[finding.rule];
  const moves = timeline?.moves.length ? timeline.moves : ["stand still"];
  const steps = moves.map((move) => element("li", "", [capitalised(move)]));
  const remedy = section("How to mend it", [
    ...(diff.length ? help.split("; and ") : [help]).map(paragraph),
    ...diff.map(diffed),
    diff.length > 0 && element("p", "quiet", prose("`anim-graph check --fix` makes it for you.")),
  ]);
  remedy.className = "remedy";
  const isScript = /\.(cs|gd)$/i.test(place.path);
  // A line of a graph's file says less than the picture does, and less than a script's.
  const quotes = isScript ? [place, ...related] : [...related, place];
  const more = `\`--format json\` lists ${count(moreRelated, "more place")}.`;
  return [
    timeline && section("To see it in the game", [element("ol", "steps", steps)]),
    remedy,
    section("Where", [...quotes.map(quoted), moreRelated > 0 && paragraph(more)]),
    assumes && section("This assumes", [paragraph(assumes)]),
    rule && section(`About ${finding.rule}`, [paragraph(rule.finds), paragraph(rule.why)]),
  ];
}

/** @param {Graph} graph */
export function graphHeading({ name, path, size, transitions }) {
  const parts = `${count(size, "state")}, ${count(transitions.length, "transition")}`;
  return [element("h2", "", [name]), element("p", "quiet", [path ? `${path} · ${parts}` : parts])];
}

/** @param {Graph} graph */
function playedOrNot({ played, notPlayed }) {
  if (played) return section("Played with a character", [bindingTable(played)]);
  const why = notPlayed ?? "it was not taken for a player's main layer";
  const rest = "It was checked in every other way, but a wrong or late clip would not be found.";
  return section("Not played", [paragraph(`${why}.`), paragraph(rest)]);
}

/**
 * Empty for the controller's own graph, which has no findings and is not played.
 * @param {Page} page
 * @param {number} shown
 * @param {(choice: Choice) => void} choose
 */
export function graphDetails({ graphs, findings }, shown, choose) {
  const graph = graphs[shown];
  if (!graph?.path) return [];
  const own = [...findings.entries()].filter(([, finding]) => finding.graph === shown);
  const links = own.slice(0, MAX_LINKS).map(([index, { severity, message }]) => {
    const words = [element("span", `icon ${severity}`), element("span", "", headline(message))];
    return button("finding-link", words, () => choose({ kind: "finding", index }));
  });
  const more = own.length - MAX_LINKS;
  return [
    section("Findings", [
      ...links,
      !own.length && element("p", "quiet", ["None"]),
      more > 0 && element("p", "quiet", [`The list has ${count(more, "other")}.`]),
    ]),
    playedOrNot(graph),
  ];
}
