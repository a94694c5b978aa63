// The page's data, as the Rust files of the folder above write it.

export interface Page {
  title: string;
  opens: number | null;
  findings: Finding[];
  graphs: Graph[];
  rules: Record<string, { finds: string; why: string }>;
  coverage: Coverage | null;
}

export type Severity = "error" | "warning" | "note";

export interface Finding {
  rule: string;
  severity: Severity;
  isPlayer: boolean;
  message: string;
  help: string;
  assumes: string | null;
  place: Quote;
  related: Quote[];
  moreRelated: number;
  diff: FileDiff[];
  graph: number | null;
  marks: Marks;
  timeline: Timeline | null;
}

/** A state by its index, or the name of something that is not a state. */
export type End = number | string;

export interface Marks {
  states: number[];
  transitions: number[];
  missing: [from: End, to: number][];
}

export interface Quote {
  path: string;
  line: number;
  label: string;
  above: string[];
  parts: [before: string, meant: string, after: string];
  below: string[];
}

export interface FileDiff {
  path: string;
  hunks: [sign: " " | "-" | "+", number: number | null, text: string][][];
}

export interface Graph {
  path: string | null;
  name: string;
  size: number;
  picture: { svg: string } | { leftOut: string };
  states: { name: string; path: string; plays: string }[];
  transitions: Transition[];
  isPlayer: boolean;
  played: Binding | null;
  notPlayed: string | null;
}

export interface Transition {
  from: End;
  to: End;
  when: string;
  remark?: string;
}

export interface Binding {
  declared: boolean;
  object?: string;
  scripts?: string[];
  moves?: string[];
  parameters: Record<string, string>;
  requests?: Record<string, string>;
  states: Record<string, string[]>;
}

export type Lane<T> = [frames: number, value: T][];

export interface Timeline {
  moves: string[];
  framesPerTick: number;
  secondsPerTick: number;
  keys: Lane<string>;
  contacts: Lane<string>;
  controller: Lane<{ name: string; wants: number[] }>;
  asked: Lane<string> | null;
  shown: Lane<{ state: number; wrong: boolean }>;
  mended: Lane<string> | null;
  taken: [frame: number, transitions: number[]][];
  parameters: [name: string, values: Lane<string>][];
}

export interface Coverage {
  heading: string;
  isComplete: boolean;
  shortfalls: string[];
  sections: [heading: string, lines: string[]][];
}

/** What the graph shows at one frame of a timeline. */
export interface Moment {
  state: number;
  wrong: boolean;
  wants: number[];
  taken: number[];
}

export type Choice = { kind: "finding" | "graph"; index: number } | { kind: "coverage" };
