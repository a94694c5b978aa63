import { causeOf, element } from "./dom.js";
import load, { startWorkbench } from "./web.js";

const status = element("status", HTMLElement);
const canvas = element("canvas", HTMLCanvasElement);
const change = element("change", HTMLOutputElement);

try {
  await load();
  await startWorkbench(canvas, (words) => {
    change.value = words;
  });
  status.hidden = true;
  canvas.focus();
} catch (error) {
  status.textContent = `The workbench could not start. It needs WebAssembly and WebGL. ${causeOf(error)}`;
  status.className = "wrong";
}
