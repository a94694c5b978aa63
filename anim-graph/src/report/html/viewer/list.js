// The list of findings or of graphs, with its filter.

import { button, byId, clamp, count, element, fill, headline, lastName, onKeys } from "./dom.js";
import { graphTitle } from "./graph.js";

/** @import { Choice, Finding, Page, Severity } from "./data.js" */

/**
 * @typedef {object} Row
 * @property {"finding" | "graph"} kind
 * @property {number} index
 * @property {string} group
 * @property {Severity | null} severity
 * @property {string} title
 * @property {string} subtitle
 * @property {string} words What the filter searches, in lower case.
 */

/** @type {Severity[]} */
export const SEVERITIES = ["error", "warning", "note"];
/** Rows are made this many at a time, as they are scrolled to. */
const BATCH = 100;

/** @param {Finding} finding */
function groupOf({ severity, isPlayer }) {
  if (severity === "note") return "Notes";
  return isPlayer ? "The player" : "The rest of the game";
}

/**
 * @param {Page} page
 * @returns {Row[]}
 */
function findingRows({ findings, graphs }) {
  return findings.map((finding, index) => {
    const { severity, rule, message, place, related } = finding;
    const paths = [graphs[finding.graph ?? -1], place, ...related].map((one) => one?.path);
    const words = [severity, rule, message, place.label, ...paths].join(" ").toLowerCase();
    const subtitle = `${lastName(place.path)} · ${rule}`;
    const group = groupOf(finding);
    return { kind: "finding", index, group, severity, title: message, subtitle, words };
  });
}

/**
 * @param {Page} page
 * @returns {Row[]}
 */
function graphRows({ findings, graphs }) {
  /** @type {Severity[][]} */
  const found = graphs.map(() => []);
  for (const { graph, severity } of findings) found[graph ?? -1]?.push(severity);
  return graphs.map((graph, index) => {
    const own = found[index] ?? [];
    const names = graph.states.map(({ name }) => name).join(" ");
    const facts = [
      count(graph.size, "state"),
      own.length > 0 && count(own.length, "finding"),
      graph.isPlayer && (graph.played ? "played" : "not played"),
    ];
    return {
      kind: "graph",
      index,
      group: graph.isPlayer ? "The player" : "The rest of the game",
      severity: SEVERITIES.find((severity) => own.includes(severity)) ?? null,
      title: graphTitle(graph),
      subtitle: facts.filter(Boolean).join(" · "),
      words: `${graph.path} ${graph.name} ${names}`.toLowerCase(),
    };
  });
}

export class List {
  /** @type {"finding" | "graph"} */
  #kind = "finding";
  /** @type {Set<Severity | null>} */
  #hidden = new Set();
  /** @type {Row[]} Those that pass the filter. */
  #rows = [];
  #made = 0;
  /** @type {Row | undefined} */
  #chosen;
  #box = byId("list");
  #filter = /** @type {HTMLInputElement} */ (byId("filter"));
  #all;
  #choose;

  /**
   * @param {Page} page
   * @param {(choice: Choice) => void} choose
   */
  constructor(page, choose) {
    this.#all = { finding: findingRows(page), graph: graphRows(page) };
    this.#choose = choose;
    for (const kind of /** @type {const} */ (["finding", "graph"])) {
      const tab = byId(`tab-${kind}s`);
      tab.append(element("span", "quiet", [` ${this.#all[kind].length.toLocaleString("en")}`]));
      tab.addEventListener("click", () => {
        this.#open(kind);
        this.move(0);
      });
    }
    fill(
      byId("levels"),
      SEVERITIES.map((severity) => this.#levelToggle(severity)),
    );
    this.#filter.addEventListener("input", () => this.#refill());
    this.#box.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#box;
      if (scrollHeight - scrollTop < 3 * clientHeight) this.#makeUpTo(this.#made + BATCH);
    });
    const enter = () => {
      this.#box.focus();
      this.move(0);
    };
    onKeys(this.#filter, { Enter: enter, ArrowDown: enter });
    onKeys(this.#box, {
      ArrowDown: () => this.move(1),
      ArrowUp: () => this.move(-1),
      PageDown: () => this.move(10),
      PageUp: () => this.move(-10),
      Home: () => this.move(-Infinity),
      End: () => this.move(Infinity),
    });
    this.#open("finding");
  }

  /** @param {Severity} severity */
  #levelToggle(severity) {
    const number = this.#all.finding.filter((row) => row.severity === severity).length;
    const label = [element("span", `icon ${severity}`), count(number, severity)];
    const toggle = button("level", label, () => {
      if (!this.#hidden.delete(severity)) this.#hidden.add(severity);
      toggle.ariaPressed = `${!this.#hidden.has(severity)}`;
      this.#refill();
    });
    toggle.ariaPressed = "true";
    return number > 0 && toggle;
  }

  /** @param {"finding" | "graph"} kind */
  #open(kind) {
    if (kind !== this.#kind) this.#filter.value = "";
    this.#kind = kind;
    byId("tab-findings").ariaPressed = `${kind === "finding"}`;
    byId("tab-graphs").ariaPressed = `${kind === "graph"}`;
    byId("levels").hidden = kind === "graph";
    this.#box.ariaLabel = kind === "graph" ? "Graphs" : "Findings";
    this.#refill();
  }

  #refill() {
    const all = this.#all[this.#kind];
    const wanted = this.#filter.value.toLowerCase().split(/\s+/);
    this.#rows = all.filter(
      ({ kind, severity, words }) =>
        !(kind === "finding" && this.#hidden.has(severity)) &&
        wanted.every((word) => words.includes(word)),
    );
    this.#made = 0;
    this.#box.replaceChildren();
    this.#makeUpTo(BATCH);
    this.#showChoice();
    const passed = `${this.#rows.length.toLocaleString("en")} of ${count(all.length, this.#kind)}`;
    const note = this.#rows.length < all.length ? passed : "";
    byId("list-note").textContent = all.length ? note : `No ${this.#kind}s`;
  }

  /** @param {number} end */
  #makeUpTo(end) {
    for (const row of this.#rows.slice(this.#made, end)) {
      const { kind, index, group, severity, title, subtitle } = row;
      if (group !== this.#rows[this.#made - 1]?.group) {
        const heading = element("div", "group", [group]);
        heading.role = "presentation";
        this.#box.append(heading);
      }
      const option = element("div", "row", [
        element("span", `icon ${severity ?? "fine"}`),
        element("span", "", kind === "finding" ? headline(title) : [title]),
        element("span", "quiet", [subtitle]),
      ]);
      option.id = `row-${index}`;
      option.role = "option";
      option.ariaSelected = "false";
      option.addEventListener("click", () => this.#choose({ kind, index }));
      this.#box.append(option);
      this.#made++;
    }
  }

  #showChoice() {
    this.#box.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
    this.#box.removeAttribute("aria-activedescendant");
    const at = this.#chosen ? this.#rows.indexOf(this.#chosen) : -1;
    if (!this.#chosen || at < 0) return;
    this.#makeUpTo(at + 1);
    const option = byId(`row-${this.#chosen.index}`);
    option.ariaSelected = "true";
    this.#box.setAttribute("aria-activedescendant", option.id);
    if (at === 0) this.#box.scrollTop = 0;
    else option.scrollIntoView({ block: "nearest" });
  }

  /**
   * Shows what was chosen, here or elsewhere on the page.
   * @param {Choice} choice
   */
  select(choice) {
    this.#chosen = choice.kind === "coverage" ? undefined : this.#all[choice.kind][choice.index];
    if (this.#chosen && this.#chosen.kind !== this.#kind) this.#open(this.#chosen.kind);
    else this.#showChoice();
  }

  /**
   * Chooses a row further down, or the first if none that is listed is chosen.
   * @param {number} rows
   */
  move(rows) {
    const at = this.#chosen ? this.#rows.indexOf(this.#chosen) : -1;
    const row =
      this.#rows[at < 0 && rows < Infinity ? 0 : clamp(at + rows, 0, this.#rows.length - 1)];
    if (row) this.#choose({ kind: row.kind, index: row.index });
  }
}
