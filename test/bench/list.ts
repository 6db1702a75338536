import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { initWorkspace } from "../../dist/src/index.js";

const SITE = join(import.meta.dirname, "../../example/sites/tidewheel");
const PAGES = { "/": "index.html", "/index.html": "index.html", "/reference.html": "reference.html" };
const DELAY_MS = 300;

function answer({ url }, response) {
  response.writeHead(PAGES[url] ? 200 : 404, { "content-type": "text/html" });
  response.end(PAGES[url] ? readFileSync(join(SITE, PAGES[url])) : "Not found");
}

/** Wall time of `scan --list`, with the baseline, for one site that is slow to answer and for eight. */
export async function measure(bin: string, scratch: string): Promise<{ seconds: number }[]> {
  const servers = Array.from({ length: 8 }, () => createServer((...both) => setTimeout(answer, DELAY_MS, ...both)));
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  async function scan(some) {
    const { root } = initWorkspace(mkdtempSync(join(scratch, "list-")));
    const rows = some.map((server, at) => `Site${at},http://127.0.0.1:${server.address().port}/`);
    writeFileSync(join(root, "apis.csv"), ["api,url", ...rows].join("\n"));
    const start = performance.now();
    const args = [bin, "scan", "--list", "apis.csv", "--model", "baseline", "--json"];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: root, maxBuffer: 1 << 30 });
    const quizzed = JSON.parse(stdout).scans.filter(({ asked }) => asked > 0);
    if (quizzed.length !== some.length) throw new Error(`Only ${quizzed.length} of the sites were quizzed.`);
    return { seconds: (performance.now() - start) / 1000 };
  }
  try {
    return [await scan(servers.slice(0, 1)), await scan(servers)];
  } finally {
    for (const server of servers) server.close();
  }
}
