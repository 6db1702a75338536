// Operations, request tasks and traps on the shared sites.
// `--list` also prints every task, to read against the docs. `--growth` times long pages instead.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readAccount } from "../../src/contract/read.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { fixed, percent, textTable } from "../../src/util/text.js";
import { docsOf } from "../tasks/docs.js";
import { measureSites, total } from "../tasks/operations/sites.js";

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");

function printTasks({ api, requests, traps, unspecified }) {
  console.log(`\n${api}`);
  for (const { question, reference } of requests) console.log(`  ${question}\n    ${reference.replace(/\n+/g, " | ")}`);
  for (const { question, pair } of traps) console.log(`  No:  ${question}\n  Yes: ${pair.question}`);
  if (unspecified.length > 0) console.log(`  In the prose and not in the spec: ${unspecified.join(", ")}`);
}

function printSites(sites) {
  const share = (all, bad) => (all > 0 ? `${all - bad}/${all}` : "–");
  const rows = sites.map(({ api, operations, keyed, missed, prose, unspecified, requests, traps }) =>
    [
      api,
      operations,
      share(keyed.length, missed.length),
      share(prose.length, unspecified.length),
      requests.length,
      traps.length,
    ].map(String),
  );
  console.log(textTable(["Site", "Operations", "Keyed found", "Prose in spec", "Requests", "Traps"], rows));
  const pooled = (all, bad) =>
    `${share(total(sites, all), total(sites, bad))}, ${percent(1 - total(sites, bad) / total(sites, all))}`;
  console.log(`\nKeyed REST operations found: ${pooled("keyed", "missed")}`);
  console.log(`Operations read from prose alone that are in the spec: ${pooled("prose", "unspecified")}`);
  console.log(`Request tasks: ${total(sites, "requests")}; traps: ${total(sites, "traps")}\n`);
}

const name = (at) => `thing${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}`;
/** Each is repeated to fill a page. The later ones are what a careless pattern would choke on. */
const SHAPES = {
  Sections: (at) =>
    `## Create a ${name(at)}\n\n\`POST /${name(at)}s/{id}\`\n\nMakes one more of them for you.\n\n- \`size\` (required)\n\n`,
  "One table": (at) =>
    `${at === 0 ? "| Endpoint | Description |\n| - | - |\n" : ""}| \`GET /${name(at)}s\` | List ${name(at)}s |\n`,
  "One operation": () => "## Read it\n\n### GET /orders/{id}\n\nReturns an order.\n\n",
  "One code block": (at) => `${at === 0 ? "```\n" : ""}curl https://acme.test/${name(at)} -d a=1\nGET /${name(at)}\n`,
  "One line": () => "GET /a{b}<c>(d: e) *f [g `h ",
  Placeholders: () => `GET /${"{a}<b>".repeat(80)} " x\n`,
};

async function seconds(part, bytes) {
  const parts = [];
  for (let length = 0; length < bytes; length += parts.at(-1).length) parts.push(part(parts.length));
  const docs = docsOf(parts.join(""));
  const before = process.cpuUsage();
  await readAccount("Acme", docs);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Four times the bytes take 4 times as long if the growth is linear, and 16 times if it is quadratic. */
async function printGrowth() {
  const rows = [];
  for (const [shape, part] of Object.entries(SHAPES)) {
    const [small, large] = [await seconds(part, 375_000), await seconds(part, 1_500_000)];
    rows.push([shape, fixed(small, 2), fixed(large, 2), fixed(large / small)]);
  }
  console.log(textTable(["Page", "CPU s at 0.375 MB", "At 1.5 MB", "Ratio"], rows));
}

if (process.argv.includes("--growth")) await printGrowth();
else {
  const folder = mkdtempSync(join(tmpdir(), "doclift-"));
  try {
    const sites = await measureSites(shared, initWorkspace(folder));
    printSites(sites);
    if (process.argv.includes("--list")) sites.forEach(printTasks);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
