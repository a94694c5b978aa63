// Runs each job in a new worker. Ending that is the one way to stop a job, or to get its memory back.

/** @import { Job, Progress, Reply, Results } from "./messages.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let loading;

/** Loads the checker once, or again if that failed. */
export function loadProgram() {
  loading ??= fetch("web_bg.wasm")
    .then(async (response) => {
      if (!response.ok)
        throw new Error(`the checker could not be loaded: status ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    })
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/**
 * @template {keyof Results} Task
 * @param {Task} task
 * @param {Map<string, Blob>} files
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} tell
 * @returns {Promise<Results[Task]>}
 */
export async function runJob(task, files, signal, tell) {
  tell({ stage: "loading the checker", done: 0, total: 0 });
  /** @type {Job} */
  const job = { task, files, program: await loadProgram() };
  signal.throwIfAborted();
  tell({ stage: "looking for files", done: 0, total: 0 });
  const worker = new Worker("worker.js", { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.addEventListener("error", () => reject(new Error("the checker could not be started")));
      worker.addEventListener("message", (/** @type {MessageEvent<Reply<Task>>} */ { data }) => {
        if ("progress" in data) tell(data.progress);
        else if ("result" in data) resolve(data.result);
        else reject(new Error(data.failure));
      });
      worker.postMessage(job);
    });
  } finally {
    worker.terminate();
  }
}
