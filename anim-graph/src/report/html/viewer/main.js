// Joins the panels, and keeps what is chosen in the address.

import { coverageView } from "./coverage.js";
import { findingDetails, findingHeading, graphDetails, graphHeading } from "./details.js";
import { byId, count, element, fill, onKeys } from "./dom.js";
import { GraphPanel } from "./graph.js";
import { List, SEVERITIES } from "./list.js";
import { TimelinePanel } from "./timeline.js";

/** @import { Choice, Coverage, Page } from "./data.js" */

/** @type {Page} */
const page = JSON.parse(byId("data").textContent ?? "");
const graphPanel = new GraphPanel();
const timelinePanel = new TimelinePanel((moment) => graphPanel.follow(moment));
const list = new List(page, choose);

/** @param {Choice} choice */
function show(choice) {
  const isCoverage = choice.kind === "coverage";
  byId("view").hidden = isCoverage;
  byId("coverage").hidden = !isCoverage;
  byId("show-coverage").ariaPressed = `${isCoverage}`;
  list.select(choice);
  if (isCoverage) return timelinePanel.show(null, undefined);

  const finding = choice.kind === "finding" ? page.findings[choice.index] : undefined;
  const graph = page.graphs[finding ? (finding.graph ?? -1) : choice.index];
  const details = byId("details");
  if (finding) {
    fill(byId("heading"), findingHeading(finding));
    fill(details, findingDetails(finding, page.rules));
  } else if (graph) {
    fill(byId("heading"), graphHeading(graph));
    fill(details, graphDetails(page, choice.index, choose));
  }
  details.scrollTop = 0;
  byId("timeline").hidden = !finding?.timeline;
  graphPanel.show(graph, finding ?? null);
  timelinePanel.show(finding?.timeline ?? null, graph);
}

/** @param {Choice} choice */
function choose(choice) {
  const focused = document.activeElement;
  show(choice);
  if (focused && !focused.checkVisibility?.()) byId("list").focus();
  // A page within another, or made in memory, has no address of its own.
  if (window.parent !== window || !/^(file|https?):$/.test(location.protocol)) return;
  const name = choice.kind === "coverage" ? "checked" : `${choice.kind}-${choice.index + 1}`;
  history.replaceState(null, "", `#${name}`);
}

/** @returns {Choice} */
function firstChoice() {
  const [, kind, number] = /^#(finding|graph)-([1-9]\d*)$/.exec(location.hash) ?? [];
  const index = Number(number) - 1;
  if (kind === "finding" && page.findings[index]) return { kind, index };
  if (kind === "graph" && page.graphs[index]) return { kind, index };
  if (location.hash === "#checked" && page.coverage) return { kind: "coverage" };
  if (page.opens !== null) return { kind: "graph", index: page.opens };
  if (page.findings.length) return { kind: "finding", index: 0 };
  const isWhole = page.graphs.length > 0 && !page.coverage?.shortfalls.length;
  return isWhole ? { kind: "graph", index: 0 } : { kind: "coverage" };
}

/** @param {Coverage} coverage */
function verdict({ isComplete, shortfalls }) {
  const faults = SEVERITIES.filter((severity) => severity !== "note").flatMap((severity) => {
    const number = page.findings.filter((finding) => finding.severity === severity).length;
    return number ? [element("span", `badge ${severity}`, [count(number, severity)])] : [];
  });
  const isClean = isComplete && !faults.length && !shortfalls.length;
  const played = page.graphs.filter((graph) => graph.played).length;
  return [
    isClean && element("span", "badge fine", ["No fault found"]),
    ...faults,
    element("span", "quiet", [
      `${count(page.graphs.length, "graph")}, ${played || "none"} played with a character`,
    ]),
    ...shortfalls.map((shortfall) => element("span", "shortfall", [shortfall])),
  ];
}

byId("title").textContent = page.title;
document.title = page.title ? `${page.title} · anim-graph` : "anim-graph";
byId("show-coverage").hidden = !page.coverage;
byId("side").hidden = !page.coverage;
if (page.coverage) {
  fill(byId("verdict"), verdict(page.coverage));
  fill(byId("coverage"), coverageView(page.coverage, page.graphs, choose));
}
byId("show-coverage").addEventListener("click", () =>
  byId("coverage").hidden ? choose({ kind: "coverage" }) : list.move(0),
);
window.addEventListener("hashchange", () => show(firstChoice()));
onKeys(document.body, {
  j: () => list.move(1),
  k: () => list.move(-1),
  p: () => timelinePanel.toggle(),
  ",": () => timelinePanel.step(-1),
  ".": () => timelinePanel.step(1),
  "+": () => graphPanel.camera.zoom(1),
  "=": () => graphPanel.camera.zoom(1),
  "-": () => graphPanel.camera.zoom(-1),
  0: () => graphPanel.camera.fit(),
  "/": () => byId("filter").focus(),
  Escape: () => graphPanel.closeCard(),
});
show(firstChoice());
