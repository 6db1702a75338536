// Verdicts on labelled requests: WAPIIBench's against two specs, and those for four sites in prose with no author.
// Given a workspace's folder, the four are judged by its stored contracts instead. `--list` prints each miss.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initWorkspace } from "../../src/records/workspace.js";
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

const folder = mkdtempSync(join(tmpdir(), "doclift-"));
try {
  const scratch = initWorkspace(folder);
  const judged = async (group, names) => {
    const sites = new Map();
    for (const name of names) {
      const site = join(group, name);
      sites.set(name, judgeLabelled(shared, site, await accountOfSite(shared, site, scratch)));
    }
    return sites;
  };
  print(["Spec", "Right requests that pass", "Faulty requests that fail"], await judged("wapiibench", SPECS), (lines) =>
    ["pass", "fail"].map((outcome) => share(lines.filter(({ want }) => want === outcome))),
  );
  print(["Site, with no author", "Right", "Wrong", "Unknown"], await judged("hard-sites", SITES), (lines) => [
    lines.filter(isRight).length,
    lines.filter((line) => !isRight(line) && !isUnknown(line)).length,
    lines.filter(isUnknown).length,
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
