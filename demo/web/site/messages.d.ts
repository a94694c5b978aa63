// What the page and its worker say to each other.

export interface Results {
  check: { html: string; faults: number; mendable: number; failures: number; isClean: boolean };
  mend: { changes: string; zip: Blob | undefined };
}

export interface Job {
  task: keyof Results;
  program: WebAssembly.Module;
  files: Map<string, Blob>;
}

export interface Progress {
  stage: string;
  done: number;
  /** 0 where there is nothing to count. */
  total: number;
}

export type Reply<Task extends keyof Results> =
  { progress: Progress } | { result: Results[Task] } | { failure: string };
