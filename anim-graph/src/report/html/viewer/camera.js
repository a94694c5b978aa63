// Pans and zooms an SVG by mouse, touch and keyboard.

import { clamp, onKeys } from "./dom.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;
const LARGEST_FIT = 1.3;
/** Below this scale, labels cannot be read. */
const LEGIBLE = 0.6;

export class Camera {
  /** @type {SVGSVGElement | null} */
  #svg = null;
  /** @type {Box} */
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  /** The middle of the view, in the picture's units. */
  #centre = { x: 0, y: 0 };
  #scale = 1;
  /** Frames the view again when its size changes, until the user moves it. */
  #reframe = () => {};
  /** @type {Box | null} Kept in sight. */
  #revealed = null;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  #isDragging = false;
  #host;

  /**
   * @param {HTMLElement} host
   * @param {(path: EventTarget[]) => void} onClick
   */
  constructor(host, onClick) {
    this.#host = host;
    new ResizeObserver(() => this.#update()).observe(host);
    host.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    host.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#isDragging = this.#pointers.size > 0;
      if (event.button === 0 || event.button === 1) this.#pointers.set(event.pointerId, event);
    });
    host.addEventListener("pointermove", (event) => this.#onMove(event));
    host.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    host.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && !this.#isDragging) {
        onClick(event.composedPath());
      }
    });
    onKeys(host, {
      ArrowLeft: () => this.#pan(PAN_STEP, 0),
      ArrowRight: () => this.#pan(-PAN_STEP, 0),
      ArrowUp: () => this.#pan(0, PAN_STEP),
      ArrowDown: () => this.#pan(0, -PAN_STEP),
    });
  }

  /** @param {SVGSVGElement} svg */
  attach(svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#whole = { x, y, width, height };
  }

  fit() {
    this.#frame(() => this.#show(this.#whole, LARGEST_FIT));
  }

  /**
   * Shows the whole picture if it can be read that way, and else this part of it.
   * @param {Box | null} part
   */
  focus(part) {
    this.#frame(() => {
      if (!part || this.#scaleFor(this.#whole) >= LEGIBLE) this.#show(this.#whole, LARGEST_FIT);
      else this.#show(part, 0.9);
    });
  }

  /**
   * Pans as little as will bring `part` into sight.
   * @param {Box} part
   */
  reveal(part) {
    this.#revealed = part;
    this.#update();
  }

  /** @param {number} steps */
  zoom(steps) {
    this.#zoomAt(ZOOM_STEP ** steps, null);
  }

  /** @param {() => void} reframe */
  #frame(reframe) {
    this.#reframe = reframe;
    this.#revealed = null;
    this.#update();
  }

  /** @param {Box} box */
  #scaleFor(box) {
    const { clientWidth, clientHeight } = this.#host;
    return Math.max(0.001, Math.min(clientWidth / box.width, clientHeight / box.height));
  }

  /**
   * @param {Box} box
   * @param {number} largest
   */
  #show(box, largest) {
    this.#scale = Math.min(largest, this.#scaleFor(box));
    this.#centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  #update() {
    this.#reframe();
    const width = this.#host.clientWidth / this.#scale;
    const height = this.#host.clientHeight / this.#scale;
    if (!(width > 0 && height > 0)) return;
    const part = this.#revealed;
    if (part) {
      this.#centre = {
        x: clamp(this.#centre.x, part.x + part.width - width / 2, part.x + width / 2),
        y: clamp(this.#centre.y, part.y + part.height - height / 2, part.y + height / 2),
      };
    }
    const { x, y } = this.#centre;
    this.#svg?.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    const { x, y, width, height } = this.#whole;
    this.#centre = {
      x: clamp(this.#centre.x - right / this.#scale, x, x + width),
      y: clamp(this.#centre.y - down / this.#scale, y, y + height),
    };
    this.#frame(() => {});
  }

  /**
   * @param {number} factor
   * @param {MouseEvent | null} at The point that stays where it is, or else the middle.
   */
  #zoomAt(factor, at) {
    const before = this.#scale;
    this.#scale = clamp(before * factor, Math.min(0.3, this.#scaleFor(this.#whole)), 4);
    const host = this.#host.getBoundingClientRect();
    const shift = 1 - this.#scale / before;
    this.#pan(
      at ? (at.clientX - host.left - host.width / 2) * shift : 0,
      at ? (at.clientY - host.top - host.height / 2) * shift : 0,
    );
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps with Ctrl held.
    this.#zoomAt(Math.exp(-clamp(pixels * (event.ctrlKey ? 5 : 1), -150, 150) / 500), event);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    /** @type {(a: MouseEvent, b: MouseEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.#isDragging && apart(event, last) < CLICK_SLOP) return;
    this.#isDragging = true;
    this.#host.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((one) => one !== event);
    if (other) this.#zoomAt(apart(event, other) / Math.max(1, apart(last, other)), other);
    else this.#pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }
}
