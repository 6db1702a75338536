// `npm run bench [-- NAME...]`: each kind of work as a ratio to its floor in the same run. Wall time is of whole
// processes, start-up included, unless a row says otherwise.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace, refreshSnapshot } from "../../dist/src/index.js";
import { fixed, textTable } from "../../src/util/text.js";
import { bareLoad } from "./bare-duckdb.js";
import { writeCohort } from "./cohort.js";

const BIN = join(import.meta.dirname, "../../dist/scripts/bin.js");
const REPORT_PEAK = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;
const scratch = mkdtempSync(join(tmpdir(), "doclift-bench-"));
const cohorts = new Map();

function node(args, { peak = true } = {}) {
  const start = performance.now();
  const options = { encoding: "utf8", maxBuffer: 1 << 30 };
  const run = spawnSync(process.execPath, [...(peak ? ["--import", REPORT_PEAK] : []), ...args], options);
  if (run.status !== 0) throw new Error(`node ${args.join(" ")} failed: ${run.stderr}`);
  return { seconds: (performance.now() - start) / 1000, mb: Number(/peak (\d+)\s*$/.exec(run.stderr)?.[1]) / 1024 };
}

const doclift = (folder, command) => node([BIN, "-C", folder, ...command.split(" ")]);
const median = (times, run) => Array.from({ length: times }, run).sort((a, b) => a.seconds - b.seconds)[times >> 1];

function cohort(apis, tasks) {
  const folder = join(scratch, `${apis}x${tasks}`);
  if (!cohorts.has(folder)) cohorts.set(folder, writeCohort(folder, apis, tasks));
  return folder;
}

function inSequence(folder, commands) {
  doclift(folder, "snapshot");
  const runs = commands.map((command) => doclift(folder, command));
  return { seconds: runs.reduce((sum, run) => sum + run.seconds, 0), mb: Math.max(...runs.map((run) => run.mb)) };
}

// 84 tasks × 2 conditions × 3 replicates is 504 cells an API.
const BENCHMARKS = {
  async snapshot() {
    const folder = cohort(2000, 84);
    const floor = median(3, () => {
      rmSync(join(folder, "bare.duckdb"), { force: true });
      return node(["--input-type=module", "-e", bareLoad(folder)]);
    });
    const full = median(3, () => doclift(folder, "snapshot --rebuild"));
    const refresh = async (rebuild) => {
      const start = performance.now();
      await refreshSnapshot(openWorkspace(folder), { rebuild });
      return { seconds: (performance.now() - start) / 1000 };
    };
    return [
      ["Snapshot of 1,008,000 cells", full, "bare read_json", floor, 1.5],
      ["Snapshot with nothing new (no start-up)", await refresh(false), "the full snapshot", await refresh(true), 0.05],
      ["The same, as a command", median(5, () => doclift(folder, "snapshot")), "the full snapshot", full],
    ];
  },
  async quiz() {
    const { work, floor } = await (await import("./quiz.js")).measure();
    const mb = process.resourceUsage().maxRSS / 1024;
    return [["2,000 quiz cells (CPU)", { seconds: work, mb }, "a bare SDK loop", { seconds: floor }, 1.5]];
  },
  async list() {
    const [one, eight] = await (await import("./list.js")).measure(BIN, scratch);
    return [["Scan of eight slow sites", eight, "one", one, 2]];
  },
  growth: async () => (await import("./growth.js")).measure(scratch),
  scan: async () => (await import("./scan.js")).measure(scratch),
  analysis() {
    const commands = ["scores", "study fame", "audit sample bench --design cell --size 200 --seed 1"];
    const [small, large] = [200, 2000].map((apis) => inSequence(cohort(apis, 84), commands));
    return [["Scores, fame and draw on 1,008,000 cells", large, "100,800 cells", small, 10]];
  },
  fame() {
    const folder = cohort(200, 24);
    const floor = inSequence(folder, ["scores"]);
    return [["Fame study of 200 APIs, 10,000 resamples", inSequence(folder, ["study fame"]), "scores", floor]];
  },
  report() {
    const [small, large] = [200, 2000].map((apis) => inSequence(cohort(apis, 24), ["report"]));
    return [["Report for 2,000 APIs", large, "200 APIs", small, 10]];
  },
  help() {
    const quick = (args) => median(21, () => node(args, { peak: false }));
    return [
      [
        "doclift --help",
        { ...quick([BIN, "--help"]), mb: node([BIN, "--help"]).mb },
        "node -e 0",
        quick(["-e", "0"]),
        3,
      ],
    ];
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const rows = [];
try {
  for (const name of chosen) {
    if (!BENCHMARKS[name]) throw new Error(`Name some of: ${Object.keys(BENCHMARKS).join(", ")}.`);
    console.error(`Measuring ${name}…`);
    for (const [label, work, floorLabel, floor, target] of await BENCHMARKS[name]()) {
      const ratio = work.seconds / floor.seconds;
      const verdict = target === undefined ? "" : `≤ ${target}: ${ratio <= target ? "met" : "MISSED"}`;
      rows.push([
        label,
        fixed(work.seconds, 2),
        fixed(work.mb, 0),
        floorLabel,
        fixed(floor.seconds, 2),
        fixed(ratio, 3),
        verdict,
      ]);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(textTable(["Work", "Seconds", "Peak MiB", "Floor", "Seconds", "Ratio", "Target"], rows));
console.log(
  `\nNode ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}. The cohorts are simulated.`,
);
