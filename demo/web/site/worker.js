// Does one job, away from the page so that the page stays responsive.

/** @import { Job, Reply } from "./messages.js" */
import load, { Project } from "./web.js";

/** More would keep the page busy. */
const MILLISECONDS_BETWEEN_REPORTS = 50;

/** @param {Reply<Job["task"]>} message */
function reply(message) {
  postMessage(message);
}

/** @param {Job} job */
async function run({ task, program, files }) {
  await load({ module_or_path: program });
  let toldAt = 0;
  const project = new Project([...files.keys()], [...files.values()], (stage, done, total) => {
    if (done > 1 && done < total && performance.now() - toldAt < MILLISECONDS_BETWEEN_REPORTS)
      return;
    toldAt = performance.now();
    reply({ progress: { stage, done, total } });
  });
  if (task === "check") {
    const { html, faults, mendable, failures, is_clean } = project.check();
    return { html, faults, mendable, failures, isClean: is_clean };
  }
  const { changes, zip } = project.mend();
  return { changes, zip: zip && new Blob([zip.slice()], { type: "application/zip" }) };
}

addEventListener("message", (event) => {
  run(event.data).then(
    (result) => reply({ result }),
    (error) =>
      reply({
        failure: `${error}. The anim-graph command has more memory and stack, and may do better`,
      }),
  );
});
