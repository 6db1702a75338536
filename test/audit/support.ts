import { recordRulings } from "../../src/audit/rulings/rulings.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

/** An API whose open-book runs are spelt a letter a task (p or f), after `known` tasks that the model knew. */
export function apiCells(api, runs, { known = 0, ...fields } = {}) {
  const spelt = [runs].flat().map((run) => "p".repeat(known) + run);
  const about = (at) => ({ api, task: `t${at}`, question: `Question ${at}?`, expected: `right ${at}`, ...fields });
  return [
    ...[...spelt[0]].map((_, at) => ({
      ...about(at),
      condition: "closed",
      outcome: at < known ? "pass" : "fail",
      answer: at < known ? `right ${at}` : "unknown",
    })),
    ...spelt.flatMap((run, replicate) =>
      [...run].map((letter, at) => ({
        ...about(at),
        replicate: replicate + 1,
        outcome: { p: "pass", f: "fail", i: "invalid" }[letter],
        answer: letter === "p" ? `right ${at}` : "something else",
        doc: `Docs on ${at}.`,
      })),
    ),
  ];
}

export function workspaceWith(cells) {
  const workspace = tempWorkspace();
  storeCells(workspace, cells);
  return workspace;
}

/** Twenty APIs of ten tasks, with 0 to 9 failures each. */
export const INDEX = Array.from({ length: 20 }, (_, at) =>
  apiCells(`api-${at}`, "f".repeat(at % 10).padEnd(10, "p"), { known: at % 3 }),
).flat();

/** Rules on every cell. `decide` gives a ruling, or a ruling and its cause with a space between. */
export function ruleAll(workspace, audit, decide, auditor = { name: "first" }) {
  const entries = audit.evidence.map((item, at) => {
    const [ruling, cause] = decide(item, at).split(" ");
    return { cell: item.id, ruling, cause };
  });
  return recordRulings(workspace, audit.plan.id, auditor, entries);
}
