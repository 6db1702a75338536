// What became of the right answer to a task that the later scan did not draw.
import { supportFault } from "../../graders/registry.js";
import { type Contract, partId } from "../../records/contract.js";
import { questionsOf, type Task } from "../../records/task.js";
import type { DocsPair } from "./docs.js";
import type { Lineage } from "./operations.js";
import type { Edit, Fate } from "./types.js";

export interface FateFound {
  fate: Fate;
  edit: Edit | null;
}

/** The first operation that a task rests on, as one side's contract names it. */
export function lineageOf(lineages: Lineage[], task: Task, side: "before" | "after"): Lineage | undefined {
  const part = task.parts?.find((each) => each.startsWith(partId.operation({ id: "" })));
  return lineages.find((lineage) => lineage[side] && partId.operation(lineage[side]) === part);
}

const accessOf = (contract: Contract | undefined): string[] => [
  ...(contract?.servers.map(partId.server) ?? []),
  ...(contract?.ways.map(partId.way) ?? []),
];

/** Whether the later docs give a server or a way to authenticate that the earlier key cannot know. */
function hasNewAccess(docs: DocsPair): boolean {
  const known = accessOf(docs.contract.before).map(docs.portable);
  return accessOf(docs.contract.after).some((part) => !known.includes(docs.portable(part)));
}

/**
 * `read` is what the reader now answers. Where that stands in the edit to the cited passage, the docs have a new answer.
 * In doubt the fate is `changed`, which counts neither way.
 */
export function fateOf(docs: DocsPair, lineages: Lineage[], task: Task, read?: string): FateFound {
  const lineage = lineageOf(lineages, task, "before");
  const ofDocs = [...(lineage?.changes ?? []), ...(lineage?.parameters ?? [])].filter(({ cause }) => cause === "docs");
  const own = questionsOf(task).map(({ citation }) => citation);
  const edit = docs.citedEdit({ before: own, after: [] });
  const gone = ofDocs.find((each) => each.change === "removed" && !("name" in each));
  if (gone) return { fate: "left", edit: gone.edit };
  // The key names the docs' own host, and a preview has another.
  if (docs.hasMoved && docs.portable(task.reference) !== task.reference) return { fate: "changed", edit };
  if (task.kind === "trap") {
    const came = lineages.find(({ before, changes }) => !before && changes[0]?.cause === "docs");
    return came || edit ? { fate: "changed", edit: came?.changes[0]?.edit ?? edit } : { fate: "stands", edit };
  }
  if (task.kind === "request") {
    const any = edit ?? docs.citedEdit({ before: task.alsoCited ?? [], after: [] });
    if (lineage?.rebound || hasNewAccess(docs)) return { fate: "changed", edit: any ?? ofDocs[0]?.edit ?? null };
    const lost = ofDocs.find((each) => each.lost && "name" in each && task.reference.includes(String(each.name)));
    if (lost) return { fate: "left", edit: lost.edit };
    // Without a reading of the edited operation, nothing says what a right request is now.
    return { fate: any && !lineage?.after?.forms.length ? "changed" : "stands", edit: any };
  }
  if (!edit) return { fate: "stands", edit };
  if (edit.added !== "" && !supportFault(task, [edit.added])) return { fate: "stands", edit };
  const isRebound =
    lineage?.rebound &&
    ofDocs.some(
      (each) =>
        !each.lost && "name" in each && task.citation.quote.includes(String(each.name).split(".").at(-1) as string),
    );
  const isRead = read !== undefined && edit.added.includes(read) && !edit.removed.includes(read);
  return { fate: isRebound || isRead ? "changed" : "left", edit };
}
