import { mkdirSync, writeFileSync } from "node:fs";
import { scanPath } from "../../src/records/artifacts.js";
import { makeStamp } from "../../src/records/scan.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { simulateCohort, WORLDS } from "../../src/study/simulation/worlds.js";

const WORDS = "the limit page header token request returns each value must list cursor error field per key".split(" ");

/** Text that does not repeat from cell to cell, so that DuckDB cannot store it as a dictionary. */
function filler(number, words) {
  let state = number;
  const next = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return WORDS[state >>> 28];
  };
  return Array.from({ length: words }, next).join(" ");
}

/** A simulated workspace with one scan for each API, as scanning leaves it: six cells a task, about 600 bytes each. */
export function writeCohort(folder, apis, tasks) {
  const workspace = initWorkspace(folder);
  const stamp = makeStamp("simulated");
  let number = 0;
  for (const { results } of simulateCohort({ seed: 1, world: WORLDS.crisp, apis, tasks })) {
    const { api } = results;
    const lines = results.runs.flatMap(({ model, condition, replicate, outcomes }) =>
      results.tasks.map(({ id: task, kind, template }, at) => {
        const text = { question: filler(at, 15), expected: filler(at + 1, 3), answer: filler(++number, 50) };
        const cell = { format: 1, scan: api, api, task, model, condition, replicate, outcome: outcomes[at] };
        return `${JSON.stringify({ ...cell, kind, template, ...text })}\n`;
      }),
    );
    mkdirSync(scanPath(workspace, api));
    const scan = { format: 1, id: api, kind: "simulation", createdAt: "2026-01-01T00:00:00Z", stamp };
    writeFileSync(scanPath(workspace, api, "scan.json"), JSON.stringify(scan));
    writeFileSync(scanPath(workspace, api, "cells.jsonl"), lines.join(""));
  }
}
