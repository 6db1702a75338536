import type { CorpusFinding } from "../../records/corpus.js";
import { MOST_LEFT_OF_A_REASON } from "../../records/receipt-limit.js";
import { distinct, groupBy } from "../../util/collections.js";
import { count } from "../../util/text.js";
import type { Crawl } from "./crawl/crawl.js";
import { faultOf, mayBeOurs, type Readable, type Visit } from "./crawl/reader.js";
import { declared } from "./crawl/relations.js";
import type { Site } from "./discovery/probe.js";
import type { Plan } from "./plan.js";

const MOST_FINDINGS_OF_A_KIND = 50;

/**
 * A copy on loopback often names its published origin: in canonical links, in most of what its indexes list, or in
 * links to files that the folder holds.
 */
export function previewFindings({ entry, origin, plan }: Site, listed: string[]): CorpusFinding[] {
  const originOf = (url: string): string => new URL(plan.rewrite(url)).origin;
  const [most] = [...groupBy(listed, originOf)].find(([, urls]) => urls.length > listed.length / 2) ?? [];
  const held = (entry.content?.links ?? []).filter(({ url }) => plan.folder?.holds(url)).map(({ url }) => url);
  const twice = [...groupBy(distinct(held), originOf)].flatMap(([at, urls]) => (urls.length > 1 ? at : []));
  const other = [most, ...declared(entry, "canonical").map(originOf), ...twice].find((at) => at && at !== origin);
  if (!other) return [];
  const message = `The site names ${other} as its own, and links there were not followed. If this is a copy of it, add --rewrite-origin ${other}.`;
  return [{ kind: "other-origin", url: null, message }];
}

export function folderFindings({ folder, entry }: Plan): CorpusFinding[] {
  if (!folder) return [];
  const message = folder.isAlone
    ? `The docs are one file and what it links to, read as if served at ${entry.href}. Discovery counts nothing else.`
    : `The docs are a folder, read as if served at ${entry.href}. Discovery counts its files, and nothing that a server would add.`;
  return [{ kind: "folder", url: null, message }];
}

export function crawlFindings(
  { entry, crawl }: { entry: Visit; crawl: Crawl },
  pages: Readable[],
  known: CorpusFinding[],
): CorpusFinding[] {
  const reported = new Set(known.map(({ url }) => url));
  const visits = [...new Set(crawl.visits.values())].filter(
    (visit) => visit !== entry && !reported.has(visit.answer.receipt.url),
  );
  const each = (kind: string, lead: string, some: Visit[]): CorpusFinding[] =>
    some.map((visit) => ({ kind, url: visit.answer.receipt.url, message: `${lead} (${faultOf(visit)}).` }));
  const unread = visits.filter(
    (visit) =>
      visit.answer.miss?.kind !== "not-fetched" &&
      (mayBeOurs(visit) || visit.answer.miss?.isBlock || visit.flaw?.kind === "shell"),
  );
  const cutOff = crawl.left.filter(({ limit }) => limit === "cut-off");
  const whole = (kind: string, message: string): CorpusFinding => ({ kind, url: null, message });
  return [
    ...each(
      "entry-unread",
      "The entry URL gave no page, so the docs come from elsewhere on the site",
      entry.answer.miss ? [entry] : [],
    ),
    ...[...groupBy(cutOff, ({ reason }) => reason)].map(([reason, { length }]) =>
      whole("budget-spent", `The fetch left ${count(length, "link")} unread: ${reason}.`),
    ),
    ...(pages.some(({ role }) => role === "reference")
      ? []
      : [whole("no-reference", "No page reads like an API reference.")]),
    ...each("page-unread", "This page could not be read", unread),
    ...each(
      "page-unread",
      "This part of a spec could not be read",
      pages.flatMap(({ lostParts = [] }) => lostParts.map((answer) => ({ answer }))),
    ),
    ...each(
      "dead-link",
      "A link leads to a page that is not there",
      visits.filter(
        ({ answer, flaw }) =>
          (answer.miss?.isDead || flaw?.kind === "soft-404") && !crawl.doubtful.has(answer.receipt.url),
      ),
    ),
  ];
}

/** The links that are too many for a receipt each. */
export function unlistedFindings({ left }: Crawl): CorpusFinding[] {
  return [...groupBy(left, ({ reason }) => reason)].flatMap(([reason, { length }]) => {
    const more = length - MOST_LEFT_OF_A_REASON;
    const message = `The receipts leave out ${count(more, "further link")}, each not fetched because ${reason}.`;
    return more > 0 ? [{ kind: "links-unlisted", url: null, message }] : [];
  });
}

/** Keeps a site with thousands of dead links from burying its other findings. The receipts have them all. */
export function bounded(findings: CorpusFinding[]): CorpusFinding[] {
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
