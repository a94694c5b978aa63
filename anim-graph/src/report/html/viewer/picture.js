// Finds states and arrows in the SVG that `draw` makes, and marks them.

import { nameOf } from "./state.js";

/** @import { End, Graph } from "./data.js" */
/** @import { Box } from "./camera.js" */

const SVG = "http://www.w3.org/2000/svg";
/** How far the end of an arrow can be from the edge of its shape. */
const ARROW_REACH = 20;

/**
 * The box around these parts, with a margin.
 * @param {SVGGraphicsElement[]} parts
 * @returns {Box | null}
 */
export function boxAround(parts, margin = 40) {
  if (!parts.length) return null;
  const boxes = parts.map((part) => part.getBBox());
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + margin;
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * How far a point is from the edge of a shape.
 * @param {DOMPoint} point
 * @param {SVGGraphicsElement} shape
 */
function gapTo(point, shape) {
  const { x, y, width, height } = shape.getBBox();
  const across = Math.max(x - point.x, point.x - x - width);
  return Math.abs(Math.max(across, y - point.y, point.y - y - height));
}

/** @param {SVGElement} arrow */
export function transitionsOf(arrow) {
  return (arrow.dataset.transitions ?? "").split(" ").filter(Boolean).map(Number);
}

export class Picture {
  #graph;
  #tags = document.createElementNS(SVG, "g");

  /**
   * @param {Graph} graph
   * @param {string} text
   */
  constructor(graph, text) {
    const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    if (!(parsed instanceof SVGSVGElement)) throw new Error("a picture is not SVG");
    this.#graph = graph;
    this.svg = parsed;
    this.svg.id = "picture";
    // It would follow the pointer about as a tooltip.
    this.svg.querySelector(":scope > title")?.remove();
    this.svg.setAttribute("aria-label", graph.name);
    this.svg.append(this.#tags);
  }

  /** @param {string} selector */
  #all(selector) {
    return [...this.svg.querySelectorAll(selector)].filter((one) => one instanceof SVGGElement);
  }

  /**
   * @param {End} end
   * @returns {SVGGElement[]}
   */
  shapes(end) {
    const known = typeof end === "number" ? this.#all(`[data-state="${end}"]`) : [];
    if (known.length) return known;
    // Any State has no number, and nor has the box of a machine within a machine.
    const name = nameOf(this.#graph, end);
    return this.#all(":is(.pseudo, .group):not([data-state])").filter(
      (shape) => shape.querySelector("text")?.textContent === name,
    );
  }

  /** @param {number[]} transitions */
  arrows(transitions) {
    const wanted = new Set(transitions);
    if (!wanted.size) return [];
    return this.#all("[data-transitions]").filter((arrow) =>
      transitionsOf(arrow).some((id) => wanted.has(id)),
    );
  }

  /**
   * The dashed arrow between two shapes. It stands for no transition, so it is known by where it
   * ends, and by where it starts or the source that its label names.
   * @param {End} from
   * @param {End} to
   */
  missingArrow(from, to) {
    const [sources, targets] = [this.shapes(from), this.shapes(to)];
    const scored = this.#all("[data-layer] .arrow.missing").flatMap((arrow) => {
      const line = arrow.querySelector("path");
      if (!line) return [];
      const [start, end] = [line.getPointAtLength(0), line.getPointAtLength(line.getTotalLength())];
      if (!targets.some((shape) => gapTo(end, shape) < ARROW_REACH)) return [];
      const gap = Math.min(...sources.map((shape) => gapTo(start, shape)));
      const isNamed = arrow.textContent.includes(nameOf(this.#graph, from));
      return gap < ARROW_REACH || isNamed ? [{ arrow, gap }] : [];
    });
    const [best] = scored.sort((one, other) => one.gap - other.gap);
    return best ? [best.arrow] : [];
  }

  /**
   * Gives a class to these parts and no others.
   * @param {string} name
   * @param {Element[]} parts
   */
  mark(name, parts) {
    for (const part of this.svg.querySelectorAll(`.${name}`)) part.classList.remove(name);
    for (const part of parts) part.classList.add(name);
  }

  /**
   * Replaces the tags that sit on the corners of states.
   * @param {{ shape: SVGGElement, words: string, kind: string }[]} tags
   */
  tag(tags) {
    this.#tags.replaceChildren();
    for (const { shape, words, kind } of tags) {
      const { x, y } = shape.getBBox();
      const tag = document.createElementNS(SVG, "g");
      const pill = document.createElementNS(SVG, "rect");
      const text = document.createElementNS(SVG, "text");
      tag.setAttribute("class", `tag ${kind}`);
      tag.setAttribute("transform", `translate(${x - 4} ${y - 12})`);
      text.textContent = words;
      text.setAttribute("x", "7");
      text.setAttribute("y", "12.5");
      tag.append(pill, text);
      this.#tags.append(tag);
      pill.setAttribute("width", `${text.getComputedTextLength() + 14}`);
      pill.setAttribute("height", "17");
      pill.setAttribute("rx", "8.5");
    }
  }
}
