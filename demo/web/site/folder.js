// The ways to get a project's folder. None reads a file of the user's: the checker asks for those that it needs.

/**
 * @typedef {object} Folder
 * @property {string} name
 * @property {Map<string, Blob>} files By their paths within it
 */

/**
 * Whether the checker never looks inside. These hold most of a project's files, so they are not even listed.
 * @param {string[]} path Of a folder
 */
function isCache(path) {
  const name = path.at(-1) ?? "";
  if (name === "Library") return !path.includes("Assets") && !path.includes("Packages");
  // Of the hidden folders, only .git/info matters: it has rules for what to ignore.
  if (path.at(-2) === ".git") return name !== "info";
  return name.startsWith(".") && name !== ".git";
}

/**
 * Where a folder's files are put. A Unity project is known by its Assets, so that one keeps its name.
 * @param {string} name
 */
function startOf(name) {
  return name === "Assets" ? [name] : [];
}

/**
 * @param {File[]} picked From an input for folders
 * @returns {Folder}
 */
export function pickedFolder(picked) {
  const name = picked[0]?.webkitRelativePath.split("/")[0] ?? "";
  const files = new Map();
  for (const file of picked) {
    const path = [...startOf(name), ...file.webkitRelativePath.split("/").slice(1)];
    if (!path.some((_, end) => isCache(path.slice(0, end)))) files.set(path.join("/"), file);
  }
  return { name, files };
}

/**
 * One folder, or several files and folders as if they were in one.
 * @param {FileSystemEntry[]} dropped
 * @param {AbortSignal} signal
 * @returns {Promise<Folder>}
 */
export async function droppedFolder(dropped, signal) {
  const files = new Map();
  /** @type {(entry: FileSystemEntry, path: string[]) => Promise<void>} */
  const add = async (entry, path) => {
    signal.throwIfAborted();
    /** @param {DOMException} error */
    const refuse = (error) => {
      throw new Error(`${entry.fullPath.slice(1)} cannot be read: ${error.message}`);
    };
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      files.set(path.join("/"), await new Promise(file.file.bind(file)).catch(refuse));
    } else if (!isCache(path)) {
      const entries = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)).catch(
        refuse,
      );
      await Promise.all(entries.map((inner) => add(inner, [...path, inner.name])));
    }
  };
  const only = dropped.length === 1 ? dropped[0] : undefined;
  await Promise.all(
    dropped.map((entry) => add(entry, only?.isDirectory ? startOf(entry.name) : [entry.name])),
  );
  return { name: only?.name ?? "Dropped files", files };
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    // They come a hundred at a time.
    /** @type {FileSystemEntry[]} */
    const some = await new Promise(reader.readEntries.bind(reader));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}

/**
 * @param {string} sample
 * @returns {Promise<Folder>}
 */
export async function sampleFolder(sample) {
  /** @param {string} path */
  const get = async (path) => {
    const response = await fetch(`samples/${path.split("/").map(encodeURIComponent).join("/")}`);
    if (!response.ok)
      throw new Error(`samples/${path} could not be loaded: status ${response.status}`);
    return response.blob();
  };
  const paths = (await (await get(`${sample}.txt`)).text()).trim().split("\n");
  const files = paths.map(
    async (path) => /** @type {const} */ ([path, await get(`${sample}/${path}`)]),
  );
  return { name: `${sample}-sample`, files: new Map(await Promise.all(files)) };
}
