import { questionsOf, type Task } from "../../records/task.js";
import { compareText } from "../../util/hash.js";
import { citationsOf, type DocsPair, type SideName } from "./docs.js";
import { fateOf, lineageOf } from "./fate.js";
import type { Lineage } from "./operations.js";
import type { CarriedTask, CoverageChange } from "./types.js";

type Reason = Pick<CoverageChange, "cause" | "detail"> & Partial<Pick<CoverageChange, "lost" | "edit">>;

export interface Comparison {
  docs: DocsPair;
  lineages: Lineage[];
  carried: CarriedTask[];
  /** The instrument changed too. */
  retooled: boolean;
}

/** Why a task's passage is gone: its answer left the docs, changed, or stands in other words. */
function afterEdit({ docs, lineages, carried }: Comparison, task: Task): Reason {
  const asked = carried.find((each) => each.task === task.id);
  const { fate, edit } = asked ?? fateOf(docs, lineages, task);
  if (fate === "changed") return { cause: "docs", detail: "The docs now give another answer.", edit };
  if (fate === "left") return { cause: "docs", detail: "The docs no longer state it.", lost: true, edit };
  // Every fact that is read is asked, so one that stands and is not asked was missed.
  return {
    cause: task.kind === "fact" ? "instrument" : "selection",
    detail: "The docs still give it, in other words.",
  };
}

/** Why the docs of the side `without` give no such task. */
function reasonFor(grounds: Comparison, task: Task, side: SideName, without: SideName): Reason {
  const { docs, lineages, retooled } = grounds;
  const lost = without === "after";
  // A request also cites the base URL and the credential, which outlast its operation.
  const own = task.kind === "fact" ? citationsOf(task) : questionsOf(task).map(({ citation }) => citation);
  const stands = ({ quote }: { quote: string }): boolean => docs.says(without, quote);
  const said = task.kind === "fact" ? own.some(stands) : own.every(stands);
  const gaps = docs.taskSet[without]?.gaps.filter(({ template }) => template === task.template) ?? [];
  const conflict = gaps.find(({ cause }) => cause === "conflict");
  const edit = docs.citedEdit({
    before: [],
    after: [],
    [side]: citationsOf(task),
    [without]: gaps.flatMap((gap) => gap.citations),
  });
  if (!said && docs.missed(without, task.citation.url)) {
    return { cause: "fetch", detail: `Its page could not be fetched in the ${lost ? "later" : "earlier"} scan.`, lost };
  }
  const lineage = lineageOf(lineages, task, side);
  const alone = lineage && !lineage[without] ? lineage.changes[0] : undefined;
  if (alone?.cause === "docs" || alone?.cause === "unsure") {
    const detail = lost ? "Its operation is no longer described." : "Its operation is new.";
    return { cause: alone.cause === "docs" ? "docs" : "instrument", detail, edit: alone.edit };
  }
  if (task.kind !== "fact" && (said || (task.kind !== "detail" && lineage?.[without]))) {
    return { cause: retooled || alone ? "instrument" : "selection", detail: "Both versions of the docs cover it." };
  }
  if (!docs.edited || docs.reordered || (said && !conflict)) {
    return { cause: "instrument", detail: "Both versions of the docs hold the cited passage." };
  }
  if (conflict)
    return { cause: "docs", detail: lost ? conflict.detail : "The docs no longer conflict on it.", lost, edit };
  return lost
    ? afterEdit(grounds, task)
    : { cause: "docs", detail: "The passage that states it is new or reworded.", edit };
}

/** The tasks that only one scan has. */
export function coverageChanges(grounds: Comparison): CoverageChange[] {
  const { docs } = grounds;
  if (!docs.taskSet.before || !docs.taskSet.after) return [];
  function onlyIn(side: SideName, without: SideName, change: CoverageChange["change"]): CoverageChange[] {
    const tasks = docs.taskSet[side]?.tasks.filter(({ id }) => !docs.task(without, id)) ?? [];
    return tasks
      .map((task) => ({ task: task.id, change, lost: false, edit: null, ...reasonFor(grounds, task, side, without) }))
      .sort((a, b) => compareText(a.task, b.task));
  }
  return [...onlyIn("before", "after", "lost"), ...onlyIn("after", "before", "gained")];
}
