import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { whenFileEnds } from "./cleanup.js";
import { sharedPath } from "./shared.js";

const TYPES = {
  ".md": "text/markdown",
  ".mdx": "text/markdown",
  ".txt": "text/plain",
  ".graphql": "text/plain",
  ".json": "application/json",
  ".yaml": "application/yaml",
  ".xml": "application/xml",
  ".js": "text/javascript",
};

/**
 * Serves on loopback until the test file ends. A route is a body, `{ status, headers, body }`, or a function of
 * `(request, response)` that returns either, or answers by itself. `"*"` takes every other path, and `{origin}` in a
 * text body becomes the server's. `requests` lists what was asked, as `{ path, headers }`.
 */
export async function serveRoutes(routes) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers });
    const { pathname } = new URL(request.url, origin);
    const route = routes[request.url] ?? routes[pathname] ?? routes["*"] ?? { status: 404, body: "Not found" };
    const reply = typeof route === "function" ? await route(request, response) : route;
    if (reply === undefined) return;
    const {
      status = 200,
      headers,
      body = "",
    } = typeof reply === "string" || Buffer.isBuffer(reply) ? { body: reply } : reply;
    response.writeHead(status, { "content-type": TYPES[extname(pathname)] ?? "text/html", ...headers });
    response.end(typeof body === "string" ? body.replaceAll("{origin}", origin) : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  const close = () => new Promise((done) => server.close(done).closeAllConnections());
  whenFileEnds(close);
  return { url: `${origin}/`, origin, port, requests, close };
}

/** Serves a folder as a static host would, at the root or `under` a path such as "/project/". */
export async function serveFolder(folder, under = "/") {
  const site = await serveRoutes({
    "*": (request) => {
      const path = decodeURIComponent(new URL(request.url, site.origin).pathname);
      const file = join(folder, join("/", path.slice(under.length)), path.endsWith("/") ? "index.html" : "");
      const isFile = path.startsWith(under) && statSync(file, { throwIfNoEntry: false })?.isFile();
      if (!isFile) return { status: 404, body: "Not found" };
      return readFileSync(file, file.endsWith("sitemap.xml") ? "utf8" : undefined);
    },
  });
  return { ...site, url: site.origin + under };
}

/** One of the fictional sites in example/sites. */
export const serveExample = (name) => serveFolder(join(import.meta.dirname, "../../example/sites", name));

/** One of the real sites in the shared data. `url` is its entry. */
export async function serveShared(name) {
  const child = spawn(process.execPath, [sharedPath("serve-site.mjs"), sharedPath("data", "sites", name)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const close = () => child.kill();
  whenFileEnds(close);
  for await (const url of createInterface(child.stdout)) return { url, origin: new URL(url).origin, close };
  throw new Error(`The server of the shared site ${name} did not start.`);
}
