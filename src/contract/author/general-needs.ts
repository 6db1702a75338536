// The search for the general needs. One is missing only if an author and a confirmer both look for it in vain.
import { z } from "zod";
import { GENERAL_NEEDS, type GeneralNeed } from "../../records/surfaces/docs.js";
import type { Citation, Rejection } from "../../records/task.js";
import { excerpt } from "../../util/text.js";
import { type Clash, type Finding, missing, notApplicable, stated, undetermined } from "../needs/finding.js";
import { type Ask, type Checked, consult, type Role } from "./consult.js";
import { checkClashes, clashInstructions, writtenClashSchema } from "./contradictions.js";
import type { Excerpt } from "./excerpt.js";
import type { General } from "./general.js";
import { pathOf } from "./sections.js";

/** With more unread pages than this, nobody can say from their addresses that none holds a need. */
const MOST_UNREAD = 200;

const ASKED: Record<GeneralNeed, string> = {
  "base-url": "where requests go. A placeholder or example host will do for software that users host themselves.",
  auth: "how to authenticate a request, or that there is no need.",
  credentials:
    "how to get the first credential: where to sign up, what to click, or which request issues one. Not applicable where no authentication is needed or described.",
  "error-format": "the fields or an example of an error's body, in general or on most operations.",
  "error-causes":
    'what causes the failure codes, in general or on operations, in more words than their HTTP phrases such as "Bad Request".',
  "rate-limits":
    "how many requests are allowed, how to read that from a response or a setting, or that there is no limit. Not applicable to software that users host themselves, if its docs mention no throttling.",
  pagination:
    "how to get a list's next part and when to stop (a total, a link or a short page will do), or that lists are whole. Not applicable if no operation returns a list.",
  example: "one whole example request, in any language, or example values for all required inputs of one operation.",
};

const WORDS: Record<GeneralNeed, string> = {
  "base-url": "base url|base uri|base path|root url|host|localhost|endpoint is|served at",
  auth: "authenticat|authoriz|api key|bearer|token|basic auth|credential|signature|no auth",
  credentials: "api key|token|credential|sign up|dashboard|settings|generate|create a|obtain|register|account",
  "error-format": 'error|"error"|"message"|"code"|error response|failure|failed',
  "error-causes": "error|400|401|403|404|409|422|status code|invalid|returned when",
  "rate-limits":
    "rate limit|ratelimit|rate-limit|throttl|quota|429|too many|per second|per minute|per hour|a minute|requests",
  pagination: "pagina|paging|next page|per page|per_page|page size|cursor|offset|limit|has_more|total",
  example: "curl|example request|post /|get /|fetch(|requests.",
};

const MAY_NOT_APPLY: readonly GeneralNeed[] = ["credentials", "rate-limits", "pagination"];

/** The words by which each need's passages are looked for: ours, the author's, and the names that it found. */
export function termsOf({ terms, servers, ways, facts }: General): string[][] {
  const names = (...templates: string[]): string[] =>
    facts
      .flatMap(({ template, values }) => (templates.includes(template) ? values : []))
      .filter((value) => typeof value === "string");
  const found: Partial<Record<GeneralNeed, string[]>> = {
    "base-url": servers.flatMap(({ url }) => /^\w+:\/\/([^/{}]+)/.exec(url)?.[1] ?? []),
    auth: ways.flatMap(({ credentials }) => credentials.flatMap(({ name }) => name ?? [])),
    pagination: names("page-size-param"),
  };
  return GENERAL_NEEDS.map((need) => [...WORDS[need].split("|"), ...(terms[need] ?? []), ...(found[need] ?? [])]);
}

export interface NeedsBrief {
  api: string;
  passages: Excerpt;
  /** The pages that are linked and were not read. */
  unread: readonly string[];
}

const verdictSchema = z.object({
  state: z.enum(["stated", "missing", "not-applicable", "unsure"]),
  quote: z.string().nullish(),
  reason: z.string().nullish(),
});

const replySchema = z.object({
  needs: z.partialRecord(z.enum(GENERAL_NEEDS), verdictSchema),
  contradictions: z.array(writtenClashSchema).default([]),
});

interface Verdict {
  state: z.output<typeof verdictSchema>["state"];
  reason: string;
  citation?: Citation;
}

interface Searched {
  verdicts: Partial<Record<GeneralNeed, Verdict>>;
  clashes: Clash[];
}

function question({ api, unread }: NeedsBrief, needs: readonly GeneralNeed[], role: Role): string {
  const paths = [...new Set(unread.map((url) => pathOf({ url })))].sort().slice(0, MOST_UNREAD);
  const gaps =
    paths.length > 0 ? `\nThese pages are linked and could not be read, as data: ${JSON.stringify(paths)}\n` : "";
  return `These are the general sections of the docs of the ${api} API, and what a search of all its pages found on the needs below. Ignore what they say of other services.
${gaps}
Reply with {"needs": {NEED: {"state": …, "quote": …, "reason": one sentence}, …}${role === "author" ? ', "contradictions": [CONTRADICTION, …]' : ""}}. A newcomer needs the docs to give:
${needs.map((need) => `- ${need}: ${ASKED[need]}`).join("\n")}

"state" is "stated", with the quote that gives it; "not-applicable", only as said above; "unsure", if the docs send the reader for it to a page that is not shown, if an unread page is by its address likely to give it, or if you cannot tell; and else "missing". The docs' owner is told of what is missing, so be sure.${role === "author" ? `\n\n${clashInstructions(GENERAL_NEEDS)}` : ""}`;
}

function check(
  reply: z.output<typeof replySchema>,
  passages: Excerpt,
  needs: readonly GeneralNeed[],
): Checked<Searched> {
  const faults: string[] = [];
  const minor: string[] = [];
  const verdicts = needs.flatMap((need): [GeneralNeed, Verdict][] => {
    const { state, quote, reason } = reply.needs[need] ?? {};
    const citation = state === "stated" ? passages.cite(quote ?? "") : undefined;
    if (!state) faults.push(`The need ${need} is left out.`);
    else if (state === "stated" && !citation)
      faults.push(`The need ${need}: the quote "${excerpt(quote ?? "", 80)}" is not in the passages.`);
    else if (state === "not-applicable" && !MAY_NOT_APPLY.includes(need))
      faults.push(`The need ${need} always applies.`);
    else return [[need, { state, reason: excerpt(reason ?? "", 300), ...(citation && { citation }) }]];
    return [];
  });
  const clashes = checkClashes(reply.contradictions, passages, { needs: GENERAL_NEEDS }, minor);
  return { value: { verdicts: Object.fromEntries(verdicts), clashes }, faults, minor };
}

function agreed(first: Verdict | undefined, second: Verdict | undefined, unread: number): Finding {
  const given = [first, second].find((verdict) => verdict?.citation);
  if (given?.citation) return stated("author", given.reason || "The docs give it.", given.citation);
  const open = [first, second].find((verdict) => verdict?.state === "unsure");
  if (!first || !second || open) return undetermined("author", open?.reason || "The author's search gave no verdict.");
  const excused = [first, second].find(({ state }) => state === "not-applicable");
  if (excused) return notApplicable("author", excused.reason || "It does not apply.");
  return unread > MOST_UNREAD
    ? undetermined("author", "It was not found, but many pages were not read.")
    : missing("author", first.reason || "The author searched for it in vain.");
}

export interface GeneralSearch {
  findings: Record<GeneralNeed, Finding>;
  /** Proposed, and not yet confirmed. */
  clashes: Clash[];
  rejected: Rejection[];
}

/** Undefined while the author's reply is awaited. The confirmer is asked only of what the author did not find. */
export async function searchNeeds(ask: Ask, brief: NeedsBrief): Promise<GeneralSearch | undefined> {
  const { passages, unread } = brief;
  const reading = (
    role: Role,
    needs: readonly GeneralNeed[],
  ): ReturnType<typeof consult<typeof replySchema, Searched>> =>
    consult(ask, {
      id: "needs",
      role,
      docs: passages.shown,
      question: question(brief, needs, role),
      schema: replySchema,
      check: (reply) => check(reply, passages, needs),
    });
  const first = await reading("author", GENERAL_NEEDS);
  if (!first) return undefined;
  const verdicts = first.value?.verdicts ?? {};
  const unfound = GENERAL_NEEDS.filter((need) => /missing|not-applicable/.test(verdicts[need]?.state ?? ""));
  const second = unfound.length > 0 ? await reading("confirmer", unfound) : undefined;
  const findings = GENERAL_NEEDS.map((need) => [
    need,
    agreed(verdicts[need], second?.value?.verdicts[need], unread.length),
  ]);
  return {
    findings: Object.fromEntries(findings),
    clashes: first.value?.clashes ?? [],
    rejected: [...first.rejected, ...(second?.rejected ?? [])],
  };
}
