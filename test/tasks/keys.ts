// Scores fact tasks against the model-labelled keys of the shared sites.

import { accepted } from "../../src/records/truth.js";
import { ratesIn } from "../../src/util/rates.js";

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
