/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} "${id}"`);
  return found;
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(contents),
  });
  link.click();
  // Nothing tells when the browser has finished with it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
