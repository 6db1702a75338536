// The figures in docs/results.md: facts and operations on the shared sites, against their model-labelled keys.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initWorkspace } from "../../src/records/workspace.js";
import { percent, textTable } from "../../src/util/text.js";
import { measureSites, total } from "../tasks/operations/sites.js";

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");
const share = (part, all) => `${part}/${all}, ${percent(part / all)}`;

const folder = mkdtempSync(join(tmpdir(), "doclift-"));
try {
  const sites = await measureSites(shared, initWorkspace(folder));
  const scores = sites.map(({ api, facts }) => ({ api, ...facts }));
  const sum = (field) => scores.reduce((all, score) => all + score[field], 0);
  const rows = scores.map(({ api, produced, agreeing, keyed, missed }) =>
    [api, produced, agreeing, keyed, missed.join(", ")].map(String),
  );
  console.log(textTable(["Site", "Produced", "Agree", "Keyed", "Not found"], rows), "\n");
  for (const { api, disagreeing } of scores) {
    for (const { name, strays, keyed } of disagreeing) {
      console.log(`${api}, ${name}: accepts ${JSON.stringify(strays)}; the key has ${JSON.stringify(keyed)}`);
    }
  }
  const operations = total(sites, "keyed");
  console.log(`\nFacts produced that agree with the keys: ${share(sum("agreeing"), sum("produced"))}`);
  console.log(`Keyed facts found and agreeing: ${share(sum("agreeing"), sum("keyed"))}`);
  console.log(`Keyed REST operations found: ${share(operations - total(sites, "missed"), operations)}`);
} finally {
  rmSync(folder, { recursive: true });
}
