import type { Corpus } from "../records/corpus.js";
import { count } from "../records/text.js";
import { faultOf, isReadable, type Readable, type Visit } from "./crawl/reader.js";
import { selectPages } from "./crawl/select.js";
import type { Finding } from "./discovery/probe.js";
import { note } from "./net/client.js";
import type { Plan } from "./plan.js";
import type { Survey } from "./survey.js";

export interface Outcome extends Pick<Corpus, "status" | "reason" | "findings"> {
  pages: Readable[];
}

const MOST_FINDINGS_OF_A_KIND = 50;

/** A fault that may be ours, or may pass: the docs must not be graded on it. */
function mayBeOurs({ answer: { miss }, error }: Visit): boolean {
  return error !== undefined || (miss !== undefined && !miss.isDead && !miss.isBlock);
}

const explain = (visit: Visit): string => `${visit.answer.receipt.url}: ${faultOf(visit)}`;

function failureOf({ entry, crawl }: Survey): Pick<Corpus, "status" | "reason"> {
  const visits = [entry, ...crawl.visits.values()];
  const ours = visits.find(
    (visit) => mayBeOurs(visit) && (visit === entry || visit.answer.miss?.kind !== "not-fetched"),
  );
  if (ours) return { status: "fetch-failed", reason: explain(ours) };
  const moved = entry.flaw?.kind === "moved" && crawl.frontier.skipped.has(entry.content?.markup?.refresh ?? "");
  if (moved) return { status: "fetch-failed", reason: `${explain(entry)}, which is on another site` };
  const flawed = visits.find((visit) => !isReadable(visit) && visit.flaw?.kind !== "moved");
  const listed = `${entry.answer.url}: no docs found: it only lists links`;
  if (isReadable(entry))
    return { status: "docs-unreachable", reason: flawed ? `${listed}, such as ${explain(flawed)}` : listed };
  return { status: "docs-unreachable", reason: explain(flawed ?? entry) };
}

function crawlFindings({ entry, crawl }: Survey, pages: Readable[], known: Finding[]): Finding[] {
  const reported = new Set(known.map(({ url }) => url));
  const visits = [...new Set(crawl.visits.values())].filter(
    (visit) => visit !== entry && !reported.has(visit.answer.receipt.url),
  );
  const each = (kind: string, lead: string, some: Visit[]): Finding[] =>
    some.map((visit) => ({ kind, url: visit.answer.receipt.url, message: `${lead} (${faultOf(visit)}).` }));
  const unread = visits.filter(
    (visit) =>
      visit.answer.miss?.kind !== "not-fetched" &&
      (mayBeOurs(visit) || visit.answer.miss?.isBlock || visit.flaw?.kind === "shell"),
  );
  const left = crawl.frontier.waiting.length;
  const whole = (kind: string, message: string): Finding => ({ kind, url: null, message });
  return [
    ...each(
      "entry-unread",
      "The entry URL gave no page, so the docs come from elsewhere on the site",
      entry.answer.miss ? [entry] : [],
    ),
    ...(crawl.stoppedBy && left > 0
      ? [whole("budget-spent", `The fetch left ${count(left, "link")} unread: ${crawl.stoppedBy}.`)]
      : []),
    ...(pages.some(({ role }) => role === "reference")
      ? []
      : [whole("no-reference", "No page reads like an API reference.")]),
    ...each("page-unread", "This page could not be read", unread),
    ...each(
      "dead-link",
      "A link leads to a page that is not there",
      visits.filter(({ answer, flaw }) => answer.miss?.isDead || flaw?.kind === "soft-404"),
    ),
  ];
}

/** Keeps a site with thousands of dead links from burying its other findings. The receipts have them all. */
function bounded(findings: Finding[]): Finding[] {
  const tally = new Map<string, number>();
  const kept = findings.filter(
    ({ kind }) => (tally.set(kind, (tally.get(kind) ?? 0) + 1).get(kind) ?? 0) <= MOST_FINDINGS_OF_A_KIND,
  );
  const over = [...tally].filter(([, n]) => n > MOST_FINDINGS_OF_A_KIND);
  return [
    ...kept,
    ...over.map(([kind, n]) => ({
      kind,
      url: null,
      message: `The receipts list ${n - MOST_FINDINGS_OF_A_KIND} more of this kind.`,
    })),
  ];
}

/** Settles the status of a fetch and the pages of its corpus. */
export function outcomeOf(survey: Survey, plan: Plan): Outcome {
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
  const hasDocs = crawl.pages.some(({ role }) => role === "reference" || role === "guide");
  const entryFailed = !isReadable(survey.entry) && survey.entry.flaw?.kind !== "moved";
  // Marketing found beside an unreadable entry does not make the docs readable.
  if (!hasDocs && (entryFailed || crawl.pages.every(({ role }) => role === "index"))) {
    return { ...failureOf(survey), pages: [], findings: bounded(findings) };
  }
  const pages = select(crawl.pages);
  return {
    status: "ok",
    reason: null,
    pages,
    findings: bounded([...findings, ...crawlFindings(survey, pages, findings)]),
  };
}
