// An author's findings on the needs, joined with those of structure.
import type { Account, Operation } from "../../records/contract.js";
import { GENERAL_NEEDS, OPERATION_NEEDS } from "../../records/surfaces/docs.js";
import type { Rejection } from "../../records/task.js";
import {
  type Clash,
  type Finding,
  isMet,
  notApplicable,
  type OperationFindings,
  undetermined,
} from "../needs/finding.js";
import type { Findings } from "../needs/needs.js";
import type { Ask } from "./consult.js";
import { confirmClash, MOST_CONFIRMED } from "./contradictions.js";
import type { Excerpt } from "./excerpt.js";
import type { GeneralSearch } from "./general-needs.js";
import type { Passages } from "./passages.js";

/** What the readings give: of the general needs, and of each operation by its id. */
export interface NeedReadings {
  general: GeneralSearch | undefined;
  /** What the search showed. */
  shown: Excerpt;
  operations: Map<string, OperationFindings>;
  clashes: Clash[];
}

function joinGeneral(own: Finding, read: Finding | undefined, shown: Excerpt): Finding {
  if (!read || (own.state === "stated" && own.source === "spec")) return own;
  if (own.state !== "stated" || read.state === "stated") return read;
  // A rule may have misread its passage, but only a reader who saw that passage can say so.
  const isOverruled = own.citations.every(({ quote }) => shown.cite(quote));
  return isOverruled ? read : undetermined("author", "A rule found it in a passage that the author did not see.");
}

function joinOperation({ source }: Operation, own: OperationFindings, read: OperationFindings): OperationFindings {
  const joined = { ...own };
  for (const need of OPERATION_NEEDS) {
    const isSettled = source !== "prose" && (isMet(own[need]) || own[need].state !== "undetermined");
    if (!isSettled) joined[need] = read[need];
  }
  return joined;
}

const placeOf = ({ need, operation, quotes }: Clash): string =>
  JSON.stringify([need, operation, quotes.map(({ page, start }) => `${page} ${start}`).sort()]);

const distinctOf = (clashes: Clash[]): Clash[] =>
  clashes.filter((clash, at) => clashes.findIndex((each) => placeOf(each) === placeOf(clash)) === at);

/** `findings` are those of structure and rules. A contradiction within a spec needs no second reading. */
export async function joinNeeds(
  ask: Ask,
  { api }: Account,
  passages: Passages,
  findings: Findings,
  readings: NeedReadings,
): Promise<{ findings: Findings; rejected: Rejection[] }> {
  const general = { ...findings.general };
  for (const need of GENERAL_NEEDS)
    general[need] = joinGeneral(general[need], readings.general?.findings[need], readings.shown);
  if (general.auth.state === "missing")
    general.credentials = notApplicable("author", "No way to authenticate is given.");
  const operations = [...findings.operations].map(([operation, own]): [Operation, OperationFindings] => {
    const read = readings.operations.get(operation.id);
    return [operation, read ? joinOperation(operation, own, read) : own];
  });
  const isSure = ({ source, quotes }: Clash): boolean => source === "spec" && quotes[0].page === quotes[1].page;
  const all = [...(readings.general?.clashes ?? []), ...readings.clashes, ...findings.clashes];
  const distinct = distinctOf(all);
  const proposed = distinct.filter((clash) => !isSure(clash));
  const asked = proposed.slice(0, MOST_CONFIRMED);
  const subject = { api, read: [...findings.operations.keys()] };
  const verdicts = await Promise.all(
    asked.map((clash) => confirmClash(ask, subject, clash, passages.around(clash.quotes))),
  );
  const confirmed = distinctOf(verdicts.flatMap((verdict) => verdict?.value ?? []));
  return {
    findings: { general, operations: new Map(operations), clashes: [...confirmed, ...distinct.filter(isSure)] },
    rejected: [...(readings.general?.rejected ?? []), ...verdicts.flatMap((verdict) => verdict?.rejected ?? [])],
  };
}
