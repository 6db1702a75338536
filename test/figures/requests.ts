// Verdicts on labelled requests: WAPIIBench's against two specs, and those for four sites in prose with no author.
// Given a workspace's folder, only the four are judged, by its contracts. `--list` prints each miss.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { latestCorpus } from "../../src/records/latest-corpus.js";
import { initWorkspace, openWorkspace } from "../../src/records/workspace.js";
import { makeContract } from "../../src/tasks/make.js";
import { loadTaskSources } from "../../src/tasks/sources.js";
import { percent, textTable } from "../../src/util/text.js";
import { accountOfSite, judgeLabelled } from "../contract/validity/labelled.js";

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");
const SPECS = ["asana", "calendar"];
const SITES = ["buildbot", "bullhorn", "discord", "huobi"];

const isRight = ({ want, got }) => got.outcome === want;
const isUnknown = ({ got }) => got.outcome === "unknown";
const share = (lines) =>
  `${lines.filter(isRight).length}/${lines.length}, ${percent(lines.filter(isRight).length / lines.length)}`;

function print(header, sites, cellsOf) {
  const all = [...sites.values()].flat();
  console.log(
    `${textTable(
      header,
      [...sites, ["All", all]].map(([name, lines]) => [name, ...cellsOf(lines).map(String)]),
    )}\n`,
  );
  for (const { want, got, answer, why } of process.argv.includes("--list")
    ? all.filter((line) => !isRight(line))
    : []) {
    console.log(`${answer}\n  labelled ${want}: ${why}\n  judged ${got.outcome}: ${got.reason}\n`);
  }
}

/** As `doclift contract API --check` takes it: from the stored pages and the author's stored replies. */
async function storedAccount(workspace, name) {
  const corpus = latestCorpus(workspace, name[0].toUpperCase() + name.slice(1));
  return (await makeContract(workspace, corpus, await loadTaskSources(workspace))).contract;
}

const given = process.argv.slice(2).find((argument) => !argument.startsWith("--"));
const folder = mkdtempSync(join(tmpdir(), "doclift-"));
try {
  const scratch = initWorkspace(folder);
  const judged = async (group, names) => {
    const sites = new Map();
    for (const name of names) {
      const site = join(group, name);
      const account = await (given ? storedAccount(openWorkspace(given), name) : accountOfSite(shared, site, scratch));
      sites.set(given ? `${name} (${account.author ?? "no author"})` : name, judgeLabelled(shared, site, account));
    }
    return sites;
  };
  if (!given) {
    const header = ["Spec", "Right requests that pass", "Faulty requests that fail"];
    print(header, await judged("wapiibench", SPECS), (lines) =>
      ["pass", "fail"].map((outcome) => share(lines.filter(({ want }) => want === outcome))),
    );
  }
  const header = [given ? "Site (author)" : "Site, with no author", "Right", "Wrong", "Unknown"];
  print(header, await judged("hard-sites", SITES), (lines) => [
    lines.filter(isRight).length,
    lines.filter((line) => !isRight(line) && !isUnknown(line)).length,
    lines.filter(isUnknown).length,
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
