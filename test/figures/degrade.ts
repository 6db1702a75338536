// Planted defects on every spec in the shared data, each served alone, with a stand-in reader that is always right.
// Arguments choose specs and edits by name, or `bare`. `--keep DIR` leaves the workspaces there.
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, sep } from "node:path";
import { parseArgs } from "node:util";
import { scanApis } from "../../src/pipeline/scan.js";
import { summaryText } from "../../src/print/experiment.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { editDocs } from "../../src/study/experiments/degrade/editing/docs.js";
import { dropResponses } from "../../src/study/experiments/degrade/edits/drop-responses.js";
import { stripDescriptions, stripFields } from "../../src/study/experiments/degrade/edits/strip-descriptions.js";
import { EDITS } from "../../src/study/experiments/degrade/edits.js";
import { degradationsOf } from "../../src/study/experiments/degrade/findings.js";
import { runDegrade } from "../../src/study/experiments/degrade/run.js";
import { fixed, textTable } from "../../src/util/text.js";
import { alwaysRight } from "../support/always-right.js";

const data = join(process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared"), "data");
/** Where a folder's name is not the brand. */
const BRANDS = { calendar: "Google Calendar", worldmonitor: "World Monitor" };

const gutted = {
  name: "gutted",
  kind: "defect",
  does: "Removes the descriptions of fields, and the successful responses.",
  apply(original) {
    const isSchema = original.docs.some(({ kind }) => kind === "graphql");
    const docs = isSchema ? stripDescriptions.apply(original).docs : editDocs(original.docs, { openapi: stripFields });
    const dropped = dropResponses.apply({ ...original, docs: docs ?? original.docs });
    return typeof dropped === "string" ? { docs } : dropped;
  },
};

const operation = (summary, rest) => ({ summary, responses: { 200: { description: "OK" } }, ...rest });
const byId = { parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }] };
const BARE = {
  openapi: "3.0.3",
  info: { title: "Bare", version: "1" },
  servers: [{ url: "https://api.bare.example" }],
  paths: {
    "/widgets": { get: operation("List widgets"), post: operation("Create a widget") },
    "/widgets/{id}": { get: operation("Get a widget", byId), delete: operation("Delete a widget", byId) },
    "/gadgets": { get: operation("List gadgets") },
    "/gadgets/{id}": { delete: operation("Delete a gadget", byId) },
  },
};

function sharedSpecs() {
  return readdirSync(data, { recursive: true })
    .filter((path) => path.split(sep)[2] === "site" && /\.(json|ya?ml|graphql)$/.test(path))
    .sort()
    .flatMap((path) => {
      const [site, body] = [path.split(sep)[1], readFileSync(join(data, path), "utf8")];
      if (!path.endsWith(".graphql") && !/^\s*\{?\s*"?(openapi|swagger)"?: ?["']?\d/m.test(body)) return [];
      const service = /(\w+)Service\./.exec(basename(path))?.[1].toLowerCase();
      const file = path.endsWith(".graphql") ? "schema.graphql" : `openapi${extname(path)}`;
      return { name: service ? `${site}-${service}` : site, api: BRANDS[site] ?? site, file, body };
    });
}

async function trialOf(folder, { name, api, file, body }, edits) {
  const server = createServer(({ url }, response) => {
    const isSpec = url === `/${file}`;
    response.writeHead(isSpec ? 200 : 404, { "content-type": "text/plain" }).end(isSpec ? body : "Not found");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const workspace = initWorkspace(join(folder, name));
  const options = { models: [alwaysRight(workspace)], replicates: 1 };
  const url = `http://127.0.0.1:${server.address().port}/${file}`;
  const { scanned } = await scanApis(workspace, [{ url, api }], options).finally(() => server.close());
  const { trials } = await runDegrade(workspace, [scanned[0].scan], { ...options, edits });
  return { ...trials[0], api: name };
}

function isMiss({ edit, kind }, { state, move }) {
  if (move === null) return state !== "not-applicable";
  return edit === gutted.name ? move > -10 : kind === "defect" ? move >= 0 : Math.abs(move) > 3;
}

function print(trials, edits) {
  const [found] = degradationsOf(trials, edits);
  const cell = ({ state, move }) => (state === "not-applicable" ? "n/a" : move === null ? state : fixed(move, 2));
  const rows = trials.map(({ api, variants }, at) => [
    api,
    fixed(variants[0].score),
    ...found.edits.map(({ moves }) => cell(moves[at])),
  ]);
  console.log(textTable(["Spec", "Control", ...found.edits.map(({ edit }) => edit)], rows));
  console.log(`\n${summaryText(found)}\n`);
  for (const effect of found.edits) {
    for (const each of effect.moves.filter((move) => isMiss(effect, move))) {
      console.log(`Missed: ${effect.edit} on ${each.api}, ${cell(each)}. ${each.note ?? ""}`);
    }
  }
  for (const { api, variants } of trials) {
    for (const { edit } of variants.filter(({ comprehension }) => (comprehension ?? 100) < 100)) {
      console.log(`The stand-in was not always right: ${edit} on ${api}.`);
    }
  }
}

const { values, positionals: names } = parseArgs({ options: { keep: { type: "string" } }, allowPositionals: true });
const bare = { name: "bare", api: "Bare", file: "openapi.json", body: JSON.stringify(BARE) };
const [allSpecs, allEdits] = [
  [...sharedSpecs(), bare],
  [...EDITS, gutted],
];
const known = [...allSpecs, ...allEdits].map(({ name }) => name);
if (!names.every((name) => known.includes(name))) throw new Error(`Name some of: ${known.join(", ")}.`);
const [specs, edits] = [allSpecs, allEdits].map((all) => {
  const chosen = all.filter(({ name }) => names.includes(name));
  return chosen.length > 0 ? chosen : all;
});

const folder = values.keep ?? mkdtempSync(join(tmpdir(), "doclift-"));
try {
  console.log("Read by a stand-in that is always right, not by a model. There is no author.\n");
  const trials = [];
  for (const spec of specs.filter((each) => each !== bare)) trials.push(await trialOf(folder, spec, edits));
  if (trials.length > 0) print(trials, edits);
  if (specs.includes(bare)) {
    const [{ score, completeness, note }] = (await trialOf(folder, bare, [])).variants;
    console.log(`\nSix bare endpoints: score ${fixed(score)}, completeness ${fixed(completeness)}. ${note ?? ""}`);
  }
} finally {
  if (!values.keep) rmSync(folder, { recursive: true });
}
