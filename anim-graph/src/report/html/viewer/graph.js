// The graph's panel: its picture, what a finding marks on it, and the chosen state.

import { Camera } from "./camera.js";
import { button, byId, element, fill, lastName, prose } from "./dom.js";
import { boxAround, Picture, transitionsOf } from "./picture.js";
import { stateCard, transitionList, waysOf } from "./state.js";

/** @import { End, Finding, Graph, Moment } from "./data.js" */
/** @import { Child } from "./dom.js" */

/** @param {Graph} graph */
export function graphTitle(graph) {
  return graph.path ? `${lastName(graph.path)} · ${graph.name}` : graph.name;
}

export class GraphPanel {
  /** @type {Graph | null} */
  #graph = null;
  /** @type {Picture | null} */
  #picture = null;
  #canvas = byId("canvas");
  #card = byId("card");
  #menu = /** @type {HTMLSelectElement} */ (byId("states"));
  /** The picture brings its own style, which must not reach the page. */
  #root = this.#canvas.attachShadow({ mode: "open" });
  camera = new Camera(this.#canvas, (path) => this.#onClick(path));

  constructor() {
    byId("zoom-in").addEventListener("click", () => this.camera.zoom(1));
    byId("zoom-out").addEventListener("click", () => this.camera.zoom(-1));
    byId("zoom-fit").addEventListener("click", () => this.camera.fit());
    this.#menu.addEventListener("change", () =>
      this.#menu.value ? this.#choose(Number(this.#menu.value)) : this.closeCard(),
    );
  }

  /**
   * @param {Graph | undefined} graph
   * @param {Finding | null} finding
   */
  show(graph, finding) {
    byId("graph").hidden = !graph;
    this.#graph = graph ?? null;
    this.#picture = null;
    this.closeCard();
    if (!graph) return;
    byId("graph-name").textContent = graphTitle(graph);
    const options = graph.states.map((state, id) => new Option(state.path, `${id}`));
    options.sort((one, other) => one.text.localeCompare(other.text));
    fill(this.#menu, [new Option("Choose a state", ""), ...options]);
    this.#canvas.hidden = !("svg" in graph.picture);
    byId("no-picture").hidden = !this.#canvas.hidden;
    if ("svg" in graph.picture) this.#draw(new Picture(graph, graph.picture.svg), finding);
    else this.#list(graph, graph.picture.leftOut);
  }

  /**
   * @param {Picture} picture
   * @param {Finding | null} finding
   */
  #draw(picture, finding) {
    const style = /** @type {HTMLTemplateElement} */ (byId("graph-style")).content;
    this.#root.replaceChildren(picture.svg, style.cloneNode(true));
    this.#picture = picture;
    this.camera.attach(picture.svg);
    const { states = [], transitions = [], missing = [] } = finding?.marks ?? {};
    const marked = [
      ...states.flatMap((state) => picture.shapes(state)),
      ...picture.arrows(transitions),
      ...missing.flatMap(([from, to]) => picture.missingArrow(from, to)),
    ];
    const ends = [...this.#endsOf(transitions), ...missing.flat()];
    const involved = ends.flatMap((end) => picture.shapes(end));
    picture.mark("is-marked", marked);
    picture.mark("is-involved", involved);
    picture.svg.classList.toggle("has-marks", marked.length > 0);
    picture.svg.dataset.severity = finding?.severity ?? "";
    this.camera.focus(boxAround([...marked, ...involved]));
  }

  /**
   * @param {Graph} graph
   * @param {string} reason
   */
  #list(graph, reason) {
    const all = [...graph.transitions.keys()];
    fill(byId("no-picture"), [
      element("p", "", prose(reason)),
      transitionList(graph, all, (state) => this.#choose(state)),
    ]);
  }

  /** @param {number[]} transitions */
  #endsOf(transitions) {
    const known = transitions.flatMap((id) => this.#graph?.transitions[id] ?? []);
    return known.flatMap(({ from, to }) => [from, to]);
  }

  /** @param {Moment} moment */
  follow({ state, wrong, wants, taken }) {
    const picture = this.#picture;
    if (!picture) return;
    const playing = picture.shapes(state);
    const wanted = wrong ? wants.flatMap((one) => picture.shapes(one)) : [];
    picture.mark("is-playing", playing);
    picture.mark("is-wrong", wrong ? playing : []);
    picture.mark("is-wanted", wanted);
    picture.mark("is-taken", picture.arrows(taken));
    const [words, kind] = wrong ? ["wrong clip", "is-bad"] : ["playing", "is-now"];
    picture.tag([
      ...playing.map((shape) => ({ shape, words, kind })),
      ...wanted.map((shape) => ({ shape, words: "should play", kind: "is-good" })),
    ]);
    const box = boxAround(playing, 24);
    if (box) this.camera.reveal(box);
  }

  /** @param {EventTarget[]} path */
  #onClick(path) {
    const parts = path.filter((one) => one instanceof SVGGElement);
    const state = parts.find((part) => part.dataset.state)?.dataset.state;
    const transitions = parts.flatMap(transitionsOf);
    const name = parts.find((part) => part.matches(".pseudo"))?.textContent;
    if (state) this.#choose(Number(state));
    else if (name && this.#graph?.transitions.some(({ from }) => from === name)) this.#choose(name);
    else if (transitions.length && this.#graph) {
      const list = transitionList(this.#graph, transitions, (one) => this.#choose(one));
      this.#openCard([element("h2", "", ["This arrow"]), list], transitions, []);
    } else this.closeCard();
  }

  /** @param {End} end */
  #choose(end) {
    if (!this.#graph) return;
    const { out, into } = waysOf(this.#graph, end);
    const shapes = this.#picture?.shapes(end) ?? [];
    const content = stateCard(this.#graph, end, (state) => this.#choose(state));
    this.#openCard(content, [...out, ...into], shapes);
    if (typeof end === "number") this.#menu.value = `${end}`;
    const box = boxAround(shapes, 24);
    if (box) this.camera.reveal(box);
  }

  /**
   * @param {Child[]} content
   * @param {number[]} transitions
   * @param {Element[]} shapes
   */
  #openCard(content, transitions, shapes) {
    const hadFocus = this.#card.contains(document.activeElement);
    const close = button("close", ["×"], () => this.closeCard());
    close.ariaLabel = "Close";
    fill(this.#card, [close, ...content]);
    this.#card.hidden = false;
    this.#card.scrollTop = 0;
    this.#menu.value = "";
    if (hadFocus) close.focus();
    const picture = this.#picture;
    if (!picture) return;
    const neighbours = [...new Set(this.#endsOf(transitions))].flatMap((end) =>
      picture.shapes(end),
    );
    picture.mark("is-chosen", [...shapes, ...picture.arrows(transitions)]);
    picture.mark("is-neighbour", neighbours);
    picture.svg.classList.add("has-choice");
  }

  closeCard() {
    if (this.#card.contains(document.activeElement)) this.#menu.focus();
    this.#card.hidden = true;
    this.#menu.value = "";
    this.#picture?.mark("is-chosen", []);
    this.#picture?.svg.classList.remove("has-choice");
  }
}
