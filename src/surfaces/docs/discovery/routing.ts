import type { CorpusFinding, Signal } from "../../../records/corpus.js";
import { listSome } from "../../../util/errors.js";
import { count } from "../../../util/text.js";
import type { Crawl } from "../crawl/crawl.js";
import { hintOf, isLlmsFull, promisesDocs } from "../crawl/hints.js";
import { faultOf, isReadable, mayBeOurs, type Readable, type Visit } from "../crawl/reader.js";
import { isSurelyNoDocs } from "../crawl/role.js";
import type { Link } from "../page/content.js";
import type { Plan } from "../plan.js";
import { found, unchecked } from "./probe.js";
import { isInstructive, isReference, reachedFrom } from "./substance.js";

/** Where an llms.txt leads. */
export interface Routing {
  signal: Signal;
  findings: CorpusFinding[];
  /** Set where it surely leads to no docs: the pages that it does lead to are then the surface that is graded. */
  deadEnd?: { reason: string; pages: Readable[] };
}

const FIX = "Link the API reference from llms.txt: authentication, errors, limits and the operations.";

const isDead = ({ answer, flaw }: Visit): boolean => answer.miss?.isDead === true || flaw?.kind === "soft-404";
const pathsOf = (visits: Visit[]): string =>
  listSome(
    visits.map(({ answer }) => new URL(answer.receipt.url).pathname),
    4,
  );

function describeTargets(visits: Visit[]): string {
  const kinds: [string, Visit[]][] = [
    ["marketing or other pages without API docs", visits.filter(isReadable)],
    ["dead links", visits.filter(isDead)],
    ["JSON endpoints or other data", visits.filter(({ content, answer }) => !content && !answer.miss)],
    ["pages with no readable text", visits.filter((visit) => visit.flaw && !isDead(visit))],
  ];
  return kinds.flatMap(([kind, some]) => (some.length > 0 ? [`${kind} (${pathsOf(some)})`] : [])).join(" and ");
}

export function judgeRouting(llms: Readable, links: Link[], crawl: Crawl, plan: Plan): Routing {
  const { url } = llms.answer;
  const isNoLink = (target: string): boolean => {
    const visit = crawl.visits.get(target);
    return crawl.doubtful.has(target) && (!visit || !isReadable(visit)) && !(visit && mayBeOurs(visit));
  };
  const listed = [...new Map(links.map((link) => [plan.rewrite(link.url), link]))].filter(([target]) => target !== url);
  const targets = listed.filter(([target]) => !isNoLink(target));
  const direct = targets.flatMap(([target]) => crawl.visits.get(target) ?? []);
  const dead = direct.filter(isDead);
  const findings = dead.map((visit) => ({
    kind: "dead-link",
    url: visit.answer.receipt.url,
    message: `llms.txt links to a page that is not there (${faultOf(visit)}).`,
  }));
  const reached = reachedFrom(
    listed.flatMap(([target]) => crawl.visits.get(target) ?? []),
    crawl,
  );
  const pages = [...new Set([llms, ...reached.filter(isReadable)])];
  const best = pages.find(isReference) ?? (crawl.pages.some(isReference) ? undefined : pages.find(isInstructive));
  if (best) {
    const route =
      best === llms ? "It holds the API reference itself" : `It leads to the API reference, such as ${best.answer.url}`;
    return {
      signal: found(url, `${route}; it has ${count(targets.length, "link")}, ${dead.length} of them dead.`),
      findings,
    };
  }
  const unseen = targets.find(([target, link]) => {
    const visit = crawl.visits.get(target);
    const isOpen = !visit || visit.error !== undefined || (visit.answer.miss !== undefined && !isDead(visit));
    const hint = hintOf(link, plan.entry.href);
    const mayBeDocs = promisesDocs(hint) || (hint === "unclear" && (visit !== undefined || direct.length === 0));
    return isOpen && mayBeDocs && !isLlmsFull(target);
  });
  if (unseen) {
    const visit = crawl.visits.get(unseen[0]);
    const reason = `its link to ${unseen[0]} was not read (${visit ? faultOf(visit) : (crawl.frontier.skipped.get(unseen[0]) ?? crawl.stoppedBy ?? "not fetched")})`;
    return { signal: unchecked(visit?.answer.miss?.isBlock ? "blocked" : "unknown", url, reason), findings };
  }
  const failed = reached.find(
    (visit) => mayBeOurs(visit) && !direct.includes(visit) && visit.answer.miss?.kind !== "refused",
  );
  if (failed) {
    const reason = `${failed.answer.receipt.url}, to which it leads, was not read (${faultOf(failed)})`;
    return { signal: unchecked("unknown", url, reason), findings };
  }
  const guides = pages.filter(isInstructive);
  const only = guides.length > 0 ? `guides (${pathsOf(guides)})` : describeTargets(direct);
  const reason = `llms.txt leads to no API reference: ${only ? `it lists only ${only}` : "it lists no page of docs"}`;
  const signal: Signal = { state: "broken", url, evidence: `${reason}.`, fix: FIX };
  findings.push({ kind: "llms-txt-routing", url, message: `${reason}.` });
  // A grade of F needs evidence: a page that is merely hard to place is none.
  const isSure = pages.every(({ answer, role, content }) => isSurelyNoDocs(answer.url, role, content.text));
  return {
    signal,
    findings,
    deadEnd:
      direct.some(({ answer }) => !crawl.doubtful.has(answer.receipt.url)) && isSure ? { reason, pages } : undefined,
  };
}
