import type { z } from "zod";
import type { Account, Provenance } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation, Gap, Rejection, Task } from "../../records/task.js";
import type { Material } from "../material.js";

/** Tasks that are yet to be checked, and why there are no more. */
export interface Findings {
  tasks: Task[];
  gaps?: Gap[];
  rejected?: Rejection[];
}

/** One kind of task: what its banks hold, and how the contract fills that in. */
export interface Template<S extends z.ZodType = z.ZodType> {
  kind: Task["kind"];
  /** Of one entry in a bank of this kind. */
  schema: S;
  /** Called only where the banks have an entry. */
  build(material: Material, entries: z.output<S>[]): Findings;
}

/** How many drafts are tried for each task wanted, so that time stays bounded. */
export const TRIES = 10;
/** More than any flaws add up to, so that all that an author wrote comes before the rest. */
export const UNAUTHORED = 100;

export const withFullStop = (goal: string): string => goal.replace(/[^.!?。]$/, "$&.");

export const silence = (template: string, detail: string): Gap => ({
  template,
  cause: "silent",
  detail,
  citations: [],
});

/** Where an author ran, what it could not confirm gives no task. Without one, there is nothing better. */
export const mayAsk = ({ author }: Account, confirmed: boolean): boolean => confirmed || author === null;

export function sourceOf(docs: Doc[], citation: Citation, source?: Provenance["source"]): Task["source"] {
  if (source === "researcher") return source;
  const isSpec = docs.some(({ url, kind }) => url === citation.url && ["openapi", "graphql", "mcp"].includes(kind));
  return isSpec ? "spec" : "prose";
}

const isWithin = (inner: Citation, outer: Citation): boolean =>
  inner.page === outer.page && inner.start >= outer.start && inner.end <= outer.end;

/** One passage or more as a task's citations, less those that an earlier one holds. */
export function citing(passages: Citation[]): Pick<Task, "citation" | "alsoCited"> {
  const [citation, ...alsoCited] = passages.filter(
    (passage, at) => !passages.slice(0, at).some((earlier) => isWithin(passage, earlier)),
  );
  return { citation: citation as Citation, ...(alsoCited.length > 0 && { alsoCited }) };
}
