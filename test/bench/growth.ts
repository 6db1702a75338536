import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readAccount } from "../../dist/src/contract/read.js";
import { judge } from "../../dist/src/contract/validity/judge.js";
import { grade } from "../../dist/src/graders/grade.js";
import { fetchDocs, initWorkspace, readDocs } from "../../dist/src/index.js";
import { buildTaskSet } from "../../dist/src/tasks/build.js";
import { maskDocs } from "../../dist/src/tasks/masks/apply.js";
import { twinsOf } from "../../dist/src/tasks/masks/twins.js";
import { cpuSeconds, largeDocs } from "./large.js";

const ANSWERS = 400;
const ROUNDS = 3;
/** Four times the docs take four times as long where growth is linear, and sixteen where it is quadratic. */
const SLACK = 1.5;

const everyFourth = (items) => items.filter((_, at) => at % 4 === 0);
const sizeOf = (docs) => docs.reduce((sum, { text }) => sum + text.length, 0);

async function read(scratch, api, url) {
  const workspace = initWorkspace(mkdtempSync(join(scratch, "growth-")));
  return readDocs(workspace, await fetchDocs(workspace, { api, url, env: {} }));
}

function quarterOfSpec(scratch, file) {
  const spec = JSON.parse(readFileSync(file, "utf8"));
  const path = join(mkdtempSync(join(scratch, "spec-")), "quarter.json");
  writeFileSync(path, JSON.stringify({ ...spec, paths: Object.fromEntries(everyFourth(Object.entries(spec.paths))) }));
  return path;
}

/** Each kind of work on one corpus. Every round gets its own copies, so that no cache outlives it. */
async function secondsOn(api, docs) {
  const account = await readAccount(api, docs);
  const { tasks } = await buildTaskSet(api, docs, { account });
  const requests = tasks.filter(({ grader }) => grader === "request");
  if (requests.length === 0) throw new Error(`${api} gives no request task.`);
  const each = (some, work) => Array.from({ length: ANSWERS }, (_, at) => work(some[at % some.length]));
  const works = {
    Grading: (own) => each(own.requests, (task) => grade(task, `ANSWER: ${task.reference}`)),
    Validation: (own) => each(own.requests, (task) => judge(own.account, task.reference)),
    Masks: (own) => {
      const { masks } = twinsOf(own.account, own.docs, own.tasks, 1);
      if (masks.length === 0) throw new Error(`${api} gives no mask.`);
      maskDocs(own.docs, masks);
    },
    "Contract and tasks": (own) => buildTaskSet(api, own.docs),
  };
  const seconds = {};
  for (const [name, work] of Object.entries(works)) {
    for (let round = 0; round < ROUNDS; round++) {
      const own = structuredClone({ account, docs, tasks, requests });
      seconds[name] = Math.min(seconds[name] ?? Infinity, await cpuSeconds(() => work(own)));
    }
  }
  return seconds;
}

/** CPU time on a whole corpus against a quarter of its pages or paths. */
export async function measure(scratch: string) {
  const rows = [];
  for (const [api, url] of largeDocs()) {
    const docs = await read(scratch, api, url);
    const part = docs.length === 1 ? await read(scratch, api, quarterOfSpec(scratch, url)) : everyFourth(docs);
    const [whole, quarter] = [await secondsOn(api, docs), await secondsOn(api, part)];
    const times = sizeOf(docs) / sizeOf(part);
    for (const name of Object.keys(whole)) {
      const floor = [`1/${times.toFixed(1)} of the text`, { seconds: quarter[name] }];
      rows.push([`${name} on ${api} (CPU)`, { seconds: whole[name] }, ...floor, Number((SLACK * times).toFixed(1))]);
    }
  }
  return rows;
}
