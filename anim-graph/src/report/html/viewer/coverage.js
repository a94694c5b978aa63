// Says what was checked and played, and what was not.

import { button, capitalised, element, lastName, prose, section } from "./dom.js";
import { graphTitle } from "./graph.js";

/** @import { Binding, Choice, Coverage, Graph } from "./data.js" */

/** The headings of what the check did not cover. */
const GAPS = ["could not be checked", "not played", "skipped"];
/** A project with more players than this has their bindings only beside their graphs. */
const MAX_PLAYERS = 20;

/** @param {Binding} binding */
export function bindingTable(binding) {
  const { declared, object, scripts = [], moves = [], parameters, requests = {}, states } = binding;
  const guessed = "guessed from names; `anim-graph init` lets you correct it";
  const origin = object ? `read from the scripts of ${object}` : guessed;
  /** @type {[string, string[]][]} */
  const rows = [
    ["Binding", [capitalised(declared ? "declared, not guessed" : origin)]],
    ["Scripts", scripts],
    ["Moves", moves.length ? [moves.join(", ")] : []],
    ["Parameters", Object.entries(parameters).map(([name, feed]) => `${name} = \`${feed}\``)],
    ["Calls", Object.entries(requests).map(([call, when]) => `${call} when \`${when}\``)],
    ["Clips", Object.entries(states).map(([one, all]) => `${lastName(one)}: ${all.join(", ")}`)],
  ];
  const cells = rows
    .filter(([, lines]) => lines.length)
    .flatMap(([name, lines]) => [
      element("dt", "", [name]),
      ...lines.map((line) => element("dd", "", prose(line))),
    ]);
  return element("dl", "", cells);
}

/**
 * @param {Coverage} coverage
 * @param {Graph[]} graphs
 * @param {(choice: Choice) => void} choose
 */
export function coverageView({ heading, sections }, graphs, choose) {
  const lists = sections.map(([name, lines]) => {
    const items = lines.map((line) => element("li", "", prose(line)));
    const made = section(capitalised(name), [element("ul", "", items)]);
    made.classList.toggle("gap", GAPS.includes(name));
    return made;
  });
  const played = [...graphs.entries()].filter(([, graph]) => graph.played);
  const players = played.slice(0, MAX_PLAYERS).map(([index, graph]) => {
    const link = button("link", [graphTitle(graph)], () => choose({ kind: "graph", index }));
    const table = graph.played && bindingTable(graph.played);
    return element("section", "", [element("h3", "", ["How it played ", link]), table]);
  });
  const none = "No graph was played with a character, so a wrong or late clip would not be found.";
  const more = "The Graphs list has the other players, each with how it was played.";
  return [
    element("h2", "", [heading]),
    graphs.length > 0 && !played.length && element("p", "", [none]),
    ...lists,
    ...players,
    played.length > MAX_PLAYERS && element("p", "quiet", [more]),
  ];
}
