// `npm run sites`: serves each fictional docs site of example/apis.csv at its loopback address, until stopped.
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { packageRoot } from "../../src/print/package.js";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".md": "text/markdown",
  ".json": "application/json",
  ".yaml": "application/yaml",
  ".xml": "application/xml",
  ".js": "text/javascript",
};
const example = join(packageRoot(), "example");

function serve(site: string, { origin, hostname, port }: URL): void {
  createServer((request, response) => {
    // URL resolves any ".." before the path meets the folder.
    const path = new URL(request.url ?? "/", origin).pathname.replace(/\/$/, "/index.html");
    const file = join(example, "sites", site, path);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return void response.writeHead(404).end("Not found");
    response.writeHead(200, { "content-type": `${TYPES[extname(file)] ?? "text/plain"}; charset=utf-8` });
    response.end(readFileSync(file, "utf8").replaceAll("{origin}", origin));
  }).listen(Number(port), hostname, () => console.log(`${origin}/  ${site}`));
}

for (const row of readFileSync(join(example, "apis.csv"), "utf8").trim().split("\n").slice(1)) {
  const [api = "", url = ""] = row.split(",");
  serve(api.toLowerCase(), new URL(url));
}
// The same docs after an edit, for a rescan.
serve("kilnworks-revised", new URL("http://127.0.0.1:4113/"));
