// Builds elements. Text is only ever added as text, so nothing in a user's file can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) {
    if (child) parent.append(child);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, children);
  return made;
}

/**
 * @param {string} className
 * @param {Child[]} children
 * @param {() => void} onClick
 */
export function button(className, children, onClick) {
  const made = element("button", className, children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
export function section(heading, children) {
  return element("section", "", [element("h3", "", [heading]), ...children]);
}

/**
 * A message, with what is in backticks as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", "", [part]) : part));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A finding's message. One that opens with a user's name keeps that name's case.
 * @param {string} message
 */
export function headline(message) {
  return prose(/^(the|a|an|no|nothing|this|its) /.test(message) ? capitalised(message) : message);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} path */
export function lastName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * Runs the action for a key, unless the browser's own shortcut may be meant.
 * @param {HTMLElement} target
 * @param {Record<string, () => void>} actions
 */
export function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const field = event.target instanceof Element && event.target.closest("input, select");
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (field && field !== target && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
