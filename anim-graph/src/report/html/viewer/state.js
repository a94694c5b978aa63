// The card that lists a state's transitions, or an arrow's.

import { button, capitalised, count, element, section } from "./dom.js";

/** @import { End, Graph } from "./data.js" */

/** Rows of one list. */
const MAX_ROWS = 200;

/**
 * @param {Graph} graph
 * @param {End} end
 */
export function nameOf(graph, end) {
  return typeof end === "number" ? (graph.states[end]?.name ?? "") : end;
}

/**
 * The indexes of the transitions out of `end` and into it.
 * @param {Graph} graph
 * @param {End} end
 */
export function waysOf(graph, end) {
  /** @param {"from" | "to"} side */
  const at = (side) => graph.transitions.flatMap((one, id) => (one[side] === end ? [id] : []));
  return { out: at("from"), into: at("to") };
}

/**
 * @param {Graph} graph
 * @param {number[]} ids
 * @param {(state: number) => void} onState
 */
export function transitionList(graph, ids, onState) {
  /** @param {End} end */
  const link = (end) =>
    typeof end === "number" ? button("link", [nameOf(graph, end)], () => onState(end)) : end;
  const rows = ids.slice(0, MAX_ROWS).flatMap((id) => graph.transitions[id] ?? []);
  return element("ul", "ways", [
    ...rows.map(({ from, to, when, remark }) =>
      element("li", "", [
        element("div", "", [link(from), " → ", link(to)]),
        when ? element("code", "", [when]) : element("span", "quiet", ["no condition"]),
        remark && element("div", "quiet", [remark]),
      ]),
    ),
    !ids.length && element("li", "quiet", ["None"]),
    ids.length > MAX_ROWS && element("li", "quiet", [count(ids.length - MAX_ROWS, "other")]),
  ]);
}

/**
 * @param {Graph} graph
 * @param {End} end
 * @param {(state: number) => void} onState
 */
export function stateCard(graph, end, onState) {
  const state = typeof end === "number" ? graph.states[end] : undefined;
  const { out, into } = waysOf(graph, end);
  const fromAnywhere = state ? waysOf(graph, "Any State").out : [];
  return [
    element("h2", "", [state?.path ?? nameOf(graph, end)]),
    state?.plays && element("p", "quiet", [capitalised(state.plays)]),
    section("Ways out", [transitionList(graph, out, onState)]),
    state && section("Ways in", [transitionList(graph, into, onState)]),
    fromAnywhere.length > 0 &&
      section("From any state", [transitionList(graph, fromAnywhere, onState)]),
  ];
}
