// Scores fact tasks against the model-labelled keys of the shared sites.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ratesIn } from "../../src/grade/rate.js";
import { taskSetPath } from "../../src/records/task-store.js";
import { accepted } from "../../src/records/truth.js";

const KEY_NAMES = {
  "auth-header": "auth_header_or_param",
  "auth-param": "auth_header_or_param",
  "base-url": "base_url_or_prefix",
};

function isSame(task, value, keyed) {
  if (task.grader === "rate")
    return ratesIn(keyed).some(
      (rate) => rate.value.requests === value.requests && rate.value.seconds === value.seconds,
    );
  if (task.grader === "header") return value.toLowerCase() === keyed.toLowerCase();
  return task.grader === "url" ? value === keyed.replace(/\/$/, "") : value === keyed;
}

/** A fact agrees only if the key accepts every one of its values. A fact where the key has null never does. */
export function scoreFacts(key, tasks) {
  const facts = tasks
    .filter(({ kind }) => kind === "fact")
    .map((task) => {
      const name = KEY_NAMES[task.template] ?? task.template.replaceAll("-", "_");
      const entry = key.facts[name];
      const keyed = entry ? [...accepted(entry.value), ...(entry.also_accept ?? [])] : [];
      const strays = accepted(task.expected).filter((value) => !keyed.some((right) => isSame(task, value, right)));
      return { name, task, keyed, strays };
    });
  const agreeing = facts.filter(({ strays }) => strays.length === 0);
  const keyed = Object.keys(key.facts).filter((name) => key.facts[name]);
  return {
    produced: facts.length,
    agreeing: agreeing.length,
    keyed: keyed.length,
    disagreeing: facts.filter(({ strays }) => strays.length > 0),
    missed: keyed.filter((name) => !facts.some((fact) => fact.name === name)),
  };
}

/** Scores the one task set that a fresh workspace holds for a shared site. */
export function scoreStored(shared, workspace, api) {
  const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
  const folder = dirname(taskSetPath(workspace, api, "any"));
  return {
    api,
    ...scoreFacts(readJson(shared, "data/sites", api, "key.json"), readJson(folder, readdirSync(folder)[0]).tasks),
  };
}
