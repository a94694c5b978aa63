// The page that checks a folder.

/** @import { Folder } from "./folder.js" */
/** @import { Progress, Results } from "./messages.js" */
import { causeOf, download, element } from "./dom.js";
import { droppedFolder, pickedFolder, sampleFolder } from "./folder.js";
import { loadProgram, runJob } from "./jobs.js";

/** @param {string} id */
const part = (id) => element(id, HTMLElement);
const picker = element("folder", HTMLInputElement);
const frame = element("report", HTMLIFrameElement);

/** @type {{ folder: Folder, report: Blob, summary: string, canMend: boolean } | undefined} */
let shown;
/** @type {AbortController | undefined} */
let running;

/**
 * @param {string} status
 * @param {boolean} [isWrong]
 */
function update(status, isWrong = false) {
  part("status").textContent = status;
  part("status").classList.toggle("wrong", isWrong);
  part("name").textContent = shown?.folder.name ?? "";
  part("bar").hidden = !status;
  part("welcome").hidden = Boolean(shown || running);
  part("working").hidden = !running;
  part("mend").hidden = Boolean(running) || !shown?.canMend;
  for (const id of ["save", "close"]) part(id).hidden = Boolean(running) || !shown;
  frame.hidden = !shown;
}

/** @param {Progress} progress */
function showProgress({ stage, done, total }) {
  part("stage").textContent = total > 0 ? `${stage}: ${done} of ${total}` : stage;
  const bar = element("progress", HTMLProgressElement);
  if (total > 0) bar.value = done / total;
  else bar.removeAttribute("value");
}

function stop() {
  running?.abort();
  running = undefined;
}

function close() {
  stop();
  URL.revokeObjectURL(frame.src);
  frame.removeAttribute("src");
  part("mended").hidden = true;
  shown = undefined;
  update("");
}

/**
 * Shows `work` as under way until it ends, fails or is stopped.
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function attempt(doing, work) {
  running = new AbortController();
  const { signal } = running;
  update(`${doing}…`);
  const failure = await work(signal).then(() => undefined, causeOf);
  if (signal.aborted) return;
  running = undefined;
  if (failure === undefined) update(shown?.summary ?? "");
  else update(`${doing} failed: ${failure}.`, true);
}

/** @param {Results["check"]} result */
function summarize({ faults, mendable, failures, isClean }) {
  if (isClean) return "No fault found.";
  const sentences = [];
  if (faults > 0)
    sentences.push(faults === 1 ? "1 error or warning." : `${faults} errors or warnings.`);
  if (mendable > 0) sentences.push(`At least ${mendable} can be mended for you.`);
  if (failures > 0) sentences.push("Not every file could be checked.");
  return (
    sentences.join(" ") ||
    "There is nothing to check. Choose the folder that holds Assets, or project.godot."
  );
}

/** @param {(signal: AbortSignal) => Folder | Promise<Folder>} getFolder */
function check(getFolder) {
  close();
  return attempt("Checking", async (signal) => {
    showProgress({ stage: "listing the folder", done: 0, total: 0 });
    const folder = await getFolder(signal);
    signal.throwIfAborted();
    if (folder.files.size === 0) throw new Error("the folder has no files");
    const result = await runJob("check", folder.files, signal, showProgress);
    const report = new Blob([result.html], { type: "text/html" });
    shown = { folder, report, summary: summarize(result), canMend: result.mendable > 0 };
    frame.src = URL.createObjectURL(report);
  });
}

/** @param {Folder} folder */
function mend({ name, files }) {
  return attempt("Mending", async (signal) => {
    const { changes, zip } = await runJob("mend", files, signal, showProgress);
    const archive = `${name}-mended.zip`;
    if (zip) download(archive, zip);
    part("advice").textContent = zip
      ? `To make these changes, commit your work and unpack ${archive} over the project's folder.`
      : "No file could be mended.";
    part("changes").textContent = changes;
    part("mended").hidden = false;
  });
}

part("choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const picked = [...(picker.files ?? [])];
  // Or choosing the same folder again would be no change.
  picker.value = "";
  check(() => pickedFolder(picked));
});
for (const button of document.querySelectorAll("button")) {
  const { sample } = button.dataset;
  if (sample) button.addEventListener("click", () => check(() => sampleFolder(sample)));
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dragging");
});
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  // The items are gone once this event is over.
  const dropped = [...(event.dataTransfer?.items ?? [])].flatMap(
    (item) => item.webkitGetAsEntry() ?? [],
  );
  if (dropped.length > 0) check((signal) => droppedFolder(dropped, signal));
});

part("stop").addEventListener("click", () => {
  stop();
  update(shown?.summary ?? "Stopped.");
});
part("close").addEventListener("click", () => {
  close();
  part("choose").focus();
});
part("mend").addEventListener("click", () => shown && mend(shown.folder));
part("save").addEventListener(
  "click",
  () => shown && download(`${shown.folder.name}-report.html`, shown.report),
);

// It loads while the user looks for a folder. A failure is told when the checker is needed.
loadProgram().catch(() => {});
