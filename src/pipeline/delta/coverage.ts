import type { Task } from "../../records/task.js";
import { accepted } from "../../records/truth.js";
import { compareText } from "../../util/hash.js";
import { citationsOf, type DocsPair, type SideName } from "./docs.js";
import type { CoverageChange } from "./types.js";

type Reason = Pick<CoverageChange, "cause" | "detail">;

/** Whether the fetch on that side failed on a page for a reason that may pass. */
function wasUnavailable(docs: DocsPair, side: SideName, url: string): boolean {
  const { pages, receipts } = docs.corpus[side];
  const same = (other: { url: string }): boolean => docs.portable(other.url) === docs.portable(url);
  const passing = (status: number | null): boolean => status === null || status === 429 || status >= 500;
  return !pages.some(same) && receipts.some((receipt) => same(receipt) && passing(receipt.status));
}

function hasOperation(docs: DocsPair, side: SideName, task: Task): boolean {
  const shape = (path: string): string => path.replace(/\{[^}]*\}/g, "{}");
  const operations = docs.taskSet[side]?.operations ?? [];
  if (task.grader !== "request") return false;
  return accepted(task.expected).some(({ method, path }) =>
    operations.some((each) => each.method === method && shape(path) === shape(each.path)),
  );
}

/** Why the docs of the side `without` give no such task. */
function reasonFor(docs: DocsPair, task: Task, without: SideName, retooled: boolean): Reason {
  const lost = without === "after";
  const citations = citationsOf(task);
  const said = citations.some(({ quote }) => docs.says(without, quote));
  const gap = docs.taskSet[without]?.gaps.find(({ template }) => template === task.template);
  if (!said && wasUnavailable(docs, without, task.citation.url)) {
    return { cause: "fetch", detail: `Its page could not be fetched in the ${lost ? "later" : "earlier"} scan.` };
  }
  if (hasOperation(docs, without, task) || (task.kind !== "fact" && said)) {
    return { cause: retooled ? "instrument" : "selection", detail: "Both versions of the docs cover it." };
  }
  if (!docs.edited || (said && retooled && gap?.cause !== "conflict")) {
    return { cause: "instrument", detail: "Both versions of the docs hold the cited passage." };
  }
  if (gap?.cause === "conflict") {
    return {
      cause: "docs",
      detail: lost ? gap.detail : "The docs no longer conflict on it.",
    };
  }
  return { cause: "docs", detail: lost ? "The docs no longer state it." : "The docs now state it." };
}

/** The tasks that only one scan has. `retooled` says that the instrument changed too. */
export function coverageChanges(docs: DocsPair, retooled: boolean): CoverageChange[] {
  const { before, after } = docs.taskSet;
  if (!before || !after) return [];
  function onlyIn(side: SideName, without: SideName, change: CoverageChange["change"]): CoverageChange[] {
    const tasks = docs.taskSet[side]?.tasks.filter(({ id }) => !docs.task(without, id)) ?? [];
    return tasks.map((task) => {
      const reason = reasonFor(docs, task, without, retooled);
      const conflicts = docs.taskSet[without]?.gaps.filter(({ template }) => template === task.template) ?? [];
      const cited = {
        before: [],
        after: [],
        [side]: citationsOf(task),
        [without]: conflicts.flatMap((gap) => gap.citations),
      };
      return { task: task.id, change, ...reason, edit: reason.cause === "docs" ? docs.citedEdit(cited) : null };
    });
  }
  const byTask = (a: CoverageChange, b: CoverageChange): number => compareText(a.task, b.task);
  return [...onlyIn("before", "after", "lost").sort(byTask), ...onlyIn("after", "before", "gained").sort(byTask)];
}
