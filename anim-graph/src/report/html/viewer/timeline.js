// Plays a finding's trace, and lets it be scrubbed.

import { byId, clamp, element, fill, onKeys } from "./dom.js";
import { nameOf } from "./state.js";

/** @import { Graph, Lane, Moment, Timeline } from "./data.js" */

/** How long a change that lasts one frame takes to play, in milliseconds. */
const SLOW_FRAME = 650;

/**
 * @template T
 * @param {Lane<T>} lane
 */
function spansOf(lane) {
  let end = 0;
  return lane.map(([frames, value]) => {
    end += frames;
    return { start: end - frames, end, value };
  });
}

/**
 * @template T
 * @param {Lane<T>} lane
 * @param {number} frame
 */
function valueAt(lane, frame) {
  return spansOf(lane).find(({ end }) => frame < end)?.value;
}

/**
 * A press lasts one tick, so its bar has room for only a word. It is known by its colour.
 * @param {string} keys Such as `right, press jump`.
 * @returns {[words: string, kind: string]}
 */
function keyBar(keys) {
  /** @type {Record<string, string>} */
  const arrows = { left: "←", right: "→", up: "↑", down: "↓" };
  const [, first = "", rest] = /^(left|right|up|down)(?:, (.*))?$/.exec(keys) ?? [];
  const words = first ? `${arrows[first]} ${rest ?? first}` : keys;
  const isPress = /\b(press|tap|dash)\b/.test(keys);
  return [words.replace(/\b(press|tap) /g, ""), isPress ? "press" : "key"];
}

/**
 * Where each frame starts, and where the last ends. A fault can last one frame in hundreds, so a
 * stretch in which nothing changes is squeezed.
 * @param {Lane<unknown>[]} lanes
 */
function frameEdges(lanes) {
  const changes = new Set(lanes.flatMap((lane) => spansOf(lane).map(({ end }) => end)));
  const edges = [0];
  let place = 0;
  for (const end of [...changes].sort((one, other) => one - other)) {
    const frames = end - (edges.length - 1);
    for (let frame = 0; frame < frames; frame++) {
      place += (1 + Math.log2(frames) / 3) / frames;
      edges.push(place);
    }
  }
  return { edges, changes };
}

export class TimelinePanel {
  /** @type {{ timeline: Timeline, graph: Graph } | null} */
  #shown = null;
  #edges = [0];
  #frame = 0;
  /** The animation frame that is asked for while it plays. */
  #playing = 0;
  #scrubber = byId("scrubber");
  #onMoment;

  /** @param {(moment: Moment) => void} onMoment */
  constructor(onMoment) {
    this.#onMoment = onMoment;
    byId("play").addEventListener("click", () => this.toggle());
    byId("step-back").addEventListener("click", () => this.step(-1));
    byId("step-on").addEventListener("click", () => this.step(1));
    this.#scrubber.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#scrubber.setPointerCapture(event.pointerId);
      this.#scrub(event);
    });
    this.#scrubber.addEventListener("pointermove", (event) => {
      if (this.#scrubber.hasPointerCapture(event.pointerId)) this.#scrub(event);
    });
    onKeys(this.#scrubber, {
      ArrowLeft: () => this.step(-1),
      ArrowDown: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.step(1),
      PageDown: () => this.step(-10),
      PageUp: () => this.step(10),
      Home: () => this.step(-Infinity),
      End: () => this.step(Infinity),
      " ": () => this.toggle(),
    });
  }

  get #last() {
    return this.#edges.length - 2;
  }

  get #width() {
    return this.#edges.at(-1) ?? 1;
  }

  /**
   * Opens on the frame that shows the fault.
   * @param {Timeline | null} timeline
   * @param {Graph | undefined} graph
   */
  show(timeline, graph) {
    this.#pause();
    this.#shown = timeline && graph ? { timeline, graph } : null;
    if (!timeline || !graph) return;
    const { keys, contacts, controller, asked, shown, mended } = timeline;
    const all = [keys, contacts, controller, asked ?? [], shown, mended ?? []];
    const { edges, changes } = frameEdges(all);
    this.#edges = edges;
    /** @type {(clip: { state: number, wrong: boolean }) => [string, string]} */
    const clipBar = ({ state, wrong }) => [nameOf(graph, state), wrong ? "wrong" : "clip"];
    /** @type {[string, HTMLElement | null][]} */
    const tracks = [
      ["Tick", this.#ruler([0, ...changes], timeline.framesPerTick)],
      ["Keys", this.#track(keys, keyBar)],
      ["Touching", this.#track(contacts, (what) => [what, what === "air" ? "air" : "contact"])],
      ["Character", this.#track(controller, ({ name }) => [name, "doing"])],
      ["Script asks for", asked && this.#track(asked, (name) => [name, "asked"])],
      ["Clip shown", this.#track(shown, clipBar)],
      ["Once mended", mended && this.#track(mended, (name) => [name, "mended"])],
    ];
    const lanes = tracks.filter(([, track]) => track);
    const names = lanes.map(([name]) => element("div", "lane-name", [name]));
    fill(byId("lane-names"), names);
    fill(
      byId("tracks"),
      lanes.map(([, track]) => track),
    );
    this.#scrubber.ariaValueMax = `${this.#last}`;
    const fault = spansOf(shown).findLast(({ value }) => value.wrong);
    this.#goTo(fault ? fault.end - 1 : this.#last);
  }

  /**
   * @param {HTMLElement} part
   * @param {number} start
   * @param {number} end
   */
  #place(part, start, end) {
    const [left = 0, right = 0] = [this.#edges[start], this.#edges[end]];
    part.style.left = `${(100 * left) / this.#width}%`;
    part.style.width = `${(100 * (right - left)) / this.#width}%`;
    return part;
  }

  /**
   * @param {number[]} changes
   * @param {number} framesPerTick
   */
  #ruler(changes, framesPerTick) {
    const starts = changes.filter((frame) => frame % framesPerTick === 0 && frame <= this.#last);
    starts.sort((one, other) => one - other);
    const marks = starts.map((frame, at) => {
      const mark = element("span", "tick", [`${frame / framesPerTick}`]);
      return this.#place(mark, frame, starts[at + 1] ?? this.#last + 1);
    });
    return element("div", "track", marks);
  }

  /**
   * @template T
   * @param {Lane<T>} lane
   * @param {(value: T) => [words: string, kind: string]} describe
   */
  #track(lane, describe) {
    const bars = spansOf(lane).map(({ start, end, value }) => {
      const [words, kind] = describe(value);
      const bar = element("span", `bar ${kind}`, [words]);
      bar.title = typeof value === "string" ? value : words;
      return words && this.#place(bar, start, end);
    });
    return element("div", "track", bars);
  }

  /** @param {number} place */
  #frameAt(place) {
    return this.#edges.findLastIndex((edge) => edge <= place);
  }

  /** @param {PointerEvent} event */
  #scrub(event) {
    const { left, width } = this.#scrubber.getBoundingClientRect();
    this.#pause();
    this.#goTo(this.#frameAt(((event.clientX - left) / width) * this.#width));
  }

  /** @param {number} frames */
  step(frames) {
    this.#pause();
    this.#goTo(this.#frame + frames);
  }

  toggle() {
    if (this.#playing || !this.#shown) return this.#pause();
    const from = this.#frame < this.#last ? (this.#edges[this.#frame] ?? 0) : 0;
    const began = performance.now();
    const advance = () => {
      const frame = this.#frameAt(from + (performance.now() - began) / SLOW_FRAME);
      if (frame !== this.#frame) this.#goTo(frame);
      if (frame >= this.#last) this.#pause();
      else this.#playing = requestAnimationFrame(advance);
    };
    byId("play").textContent = "Pause";
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    byId("play").textContent = "Play";
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#shown) return;
    const { timeline, graph } = this.#shown;
    const frame = clamp(wanted, 0, this.#last);
    const [doing, showing] = [valueAt(timeline.controller, frame), valueAt(timeline.shown, frame)];
    if (!doing || !showing) return;
    this.#frame = frame;
    this.#place(byId("playhead"), frame, frame + 1);

    const { framesPerTick, secondsPerTick } = timeline;
    const seconds = ((frame / framesPerTick) * secondsPerTick).toFixed(2);
    const clock = `tick ${Math.floor(frame / framesPerTick)} · ${seconds} s`;
    const moment = byId("moment");
    byId("clock").textContent = clock;
    moment.classList.toggle("wrong", showing.wrong);
    fill(moment, [
      "The character is in ",
      element("b", "", [doing.name]),
      showing.wrong ? ", but " : ", and ",
      element("b", "", [nameOf(graph, showing.state)]),
      " is shown",
    ]);
    this.#scrubber.ariaValueNow = `${frame}`;
    this.#scrubber.ariaValueText = `${clock}. ${moment.textContent}`;

    const parameters = timeline.parameters.map(([name, lane]) => {
      const value = valueAt(lane, frame);
      const isNew = value !== valueAt(lane, frame - 1);
      return element("span", isNew ? "value changed" : "value", [
        `${name} `,
        element("b", "", [value]),
      ]);
    });
    fill(byId("parameters"), parameters);
    // The way by which it came stays lit, since taking it lasts only a frame.
    const taken = timeline.taken.findLast(([at]) => at <= frame)?.[1] ?? [];
    this.#onMoment({ ...showing, wants: doing.wants, taken });
  }
}
