// Serves the built site as GitHub Pages does: plain files, beneath the repository's name.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PREFIX = "/repository/";
const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

export async function serve() {
  const site = process.env.SITE;
  assert(site, "set SITE to what demo/web/build made");
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(`${request.url}`, "http://localhost");
    const path = pathname.slice(PREFIX.length) || "index.html";
    const body = await readFile(join(site, path)).catch(() => undefined);
    if (!body || !pathname.startsWith(PREFIX)) return response.writeHead(404).end();
    const type = TYPES.get(extname(path)) ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${PREFIX}`, close: () => server.close() };
}
