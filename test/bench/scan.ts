import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import OpenAI from "openai";
import { initWorkspace } from "../../dist/src/index.js";
import { scanApis } from "../../dist/src/pipeline/scan.js";
import { modelServer } from "../support/model-server.js";
import { cpuSeconds, largeDocs } from "./large.js";

const CONCURRENCY = 32;
const [FEW, MANY] = [3, 30];
const SERVE = "--serve-scan-model";

/** CPU seconds of one scan, and of the very same calls through the SDK alone. */
async function scanAndReplay(workspace, child, url, target, given) {
  const options = { models: [`openai:bench@${url}/v1`], concurrency: CONCURRENCY, ...given };
  const work = await cpuSeconds(async () => {
    const [{ asked, invalid }] = (await scanApis(workspace, [target], options)).scanned;
    if (asked === 0 || invalid > 0) throw new Error(`The scan stored ${asked} cells, ${invalid} of them invalid.`);
  });
  const takeCalls = async () => (await Promise.all([once(child, "message"), child.send("calls")]))[0][0];
  const bodies = await takeCalls();
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: "unused" });
  const queue = bodies.values();
  const worker = async () => {
    for (const body of queue) await client.chat.completions.create(body);
  };
  const floor = await cpuSeconds(() => Promise.all(Array.from({ length: CONCURRENCY }, worker)));
  await takeCalls();
  return { work, floor, calls: bodies.length };
}

/** Whole scans of large docs against an instant model in another process, at two sizes. */
export async function measure(scratch: string) {
  const child = fork(fileURLToPath(import.meta.url), [SERVE], { execArgv: ["--import", "tsx"] });
  try {
    const [url] = await once(child, "message");
    const rows = [];
    for (const [api, path] of largeDocs()) {
      const empty = () => initWorkspace(mkdtempSync(join(scratch, "scan-")));
      const run = (replicates, workspace = empty(), fresh = false) =>
        scanAndReplay(workspace, child, url, { api, url: path }, { replicates, fresh });
      // The first run pays for loading and compiling.
      await run(FEW);
      const used = empty();
      const [few, many] = [await run(FEW, used), await run(MANY)];
      const again = await run(MANY, used, true);
      const row = (label, work, floor) => [label, { seconds: work }, "the bare SDK", { seconds: floor }, 1.5];
      rows.push(
        row(`Scan of ${api}, ${few.calls} calls (CPU)`, few.work, few.floor),
        row(`Scan of ${api}, ${many.calls} calls (CPU)`, many.work, many.floor),
        row(`The ${many.calls - few.calls} further calls alone`, many.work - few.work, many.floor - few.floor),
        row(`Scan of ${api} with --fresh, whose docs were read before (CPU)`, again.work, again.floor),
      );
    }
    return rows;
  } finally {
    child.kill();
  }
}

if (process.argv.includes(SERVE)) {
  const server = await modelServer(() => "ANSWER: unknown");
  process.send(server.url);
  process.on("message", () =>
    process.send([...server.probes.splice(0), ...server.calls.splice(0)].map(({ body }) => body)),
  );
  process.on("disconnect", () => process.exit());
}
