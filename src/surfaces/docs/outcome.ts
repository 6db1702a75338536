import type { Corpus } from "../../records/corpus.js";
import { hintOf, promisesDocs } from "./crawl/hints.js";
import { faultOf, isReadable, mayBeOurs, type Readable, type Visit } from "./crawl/reader.js";
import { isSurelyNoDocs } from "./crawl/role.js";
import { selectPages } from "./crawl/select.js";
import { bounded, crawlFindings } from "./findings.js";
import { note } from "./net/client.js";
import type { Plan } from "./plan.js";
import type { Survey } from "./survey.js";

export interface FetchOutcome extends Pick<Corpus, "status" | "reason" | "findings"> {
  pages: Readable[];
}

const explain = (visit: Visit): string => `${visit.answer.receipt.url}: ${faultOf(visit)}`;

type Failure = Pick<Corpus, "status" | "reason">;

function failureOf({ entry, crawl, signals }: Survey, suspect: Visit): Failure {
  const visits = [entry, ...crawl.visits.values()];
  const isNeeded = (visit: Visit): boolean =>
    visit === entry || visit.answer.miss?.kind !== "not-fetched" || crawl.declaredSpecs.has(visit.answer.url);
  const ours = visits.find((visit) => mayBeOurs(visit) && isNeeded(visit));
  if (ours) return { status: "fetch-failed", reason: explain(ours) };
  const { state, url, evidence } = signals.llmsTxt;
  if (state === "unknown" && isReadable(suspect)) return { status: "fetch-failed", reason: `${url}: ${evidence}` };
  const target = entry.flaw?.kind === "moved" ? (entry.content?.markup?.refresh ?? "") : "";
  if (crawl.frontier.skipped.has(target))
    return { status: "fetch-failed", reason: `${explain(entry)}, which is on another site` };
  const flawed = [suspect, ...visits].find((visit) => !isReadable(visit) && visit.flaw?.kind !== "moved");
  if (!isReadable(suspect)) return { status: "docs-unreachable", reason: explain(flawed ?? suspect) };
  const example = flawed ? `, such as ${explain(flawed)}` : "";
  return { status: "docs-unreachable", reason: `${entry.answer.url}: no docs found: it only lists links${example}` };
}

/** The visit that shows why there are no docs; undefined where there are, or may be. */
function suspectOf({ entry, crawl }: Survey): Visit | undefined {
  if (crawl.pages.some(({ role }) => role === "reference" || role === "guide")) return undefined;
  // Marketing found beside an unreadable entry does not make the docs readable.
  if (!isReadable(entry) && entry.flaw?.kind !== "moved") return entry;
  const isShut = ({ answer, flaw }: Visit): boolean =>
    (flaw?.kind === "shell" || answer.miss?.isBlock === true) &&
    promisesDocs(hintOf({ url: answer.receipt.url, text: "" }, entry.answer.url));
  const shut = [...crawl.visits.values()].find(isShut);
  if (shut && crawl.pages.every(({ answer, role, content }) => isSurelyNoDocs(answer.url, role, content.text)))
    return shut;
  return crawl.pages.every(({ role }) => role === "index") ? entry : undefined;
}

/** Settles the status of a fetch and the pages of its corpus. */
export function outcomeOf(survey: Survey, plan: Plan): FetchOutcome {
  const { crawl, deadEnd, findings } = survey;
  const select = (pages: Readable[]): Readable[] => selectPages(pages, plan.settings.maxPages, survey.entry.answer.url);
  if (deadEnd) {
    const others = crawl.pages.filter((page) => !deadEnd.pages.includes(page));
    for (const { answer } of others) note(answer, "unused", "llms.txt does not lead to it");
    const missed = others.find(({ role }) => role === "reference");
    const message =
      "This page reads like an API reference, but llms.txt does not lead to it. --ignore-llms-txt reads it anyway.";
    const hint = missed ? [{ kind: "reference-not-listed", url: missed.answer.url, message }] : [];
    return {
      status: "docs-unreachable",
      reason: deadEnd.reason,
      pages: select(deadEnd.pages),
      findings: bounded([...findings, ...hint]),
    };
  }
  const suspect = suspectOf(survey);
  if (suspect) return { ...failureOf(survey, suspect), pages: [], findings: bounded(findings) };
  const pages = select(crawl.pages);
  return {
    status: "ok",
    reason: null,
    pages,
    findings: bounded([...findings, ...crawlFindings(survey, pages, findings)]),
  };
}
