import { groupBy } from "../../../util/collections.js";
import type { Rate } from "../../../util/rates.js";
import { plain } from "../../pages/blocks.js";
import { type Claim, captures, claimsAt, FORMER, ILLUSTRATION, placeOf, type Reach, reachOf } from "./claim.js";
import { ELSEWHERE, type FactPassage, type FactSources, isCode, leadOf } from "./passages.js";
import { REQUESTS, requestRatesIn } from "./request-rates.js";

const LIMITING =
  /rate[ _-]?limit|throttl|too many (?:\w+ )?requests|request limits?|usage limits?|限流|频率|速率|频繁|レート制限|요청 제한|ratenbegrenz|limite de (?:débit|taxa)|límite de (?:tasa|peticiones|solicitudes)|лимит/i;
const RESTRICTING =
  /limit|quota|allow|permit|exceed|more than|up to|at most|maximum|capped|can (?:make|send)|may (?:make|send)|限制|最多/i;
const ONE_OPERATION =
  /\b(?:GET|POST|PUT|PATCH|DELETE) \/|(?:^|[\s|(])\/[a-z][\w-]*(?!\S*\*)|\b(?:[Tt]his|[Tt]hese|[Tt]he (?!API|REST)[\w-]+) (?:endpoint|route|method)s?\b/;
const SUPPOSED = /\b(?:(?:the|this) example|would)\b|~\d|\b(?:roughly|about|approximately) \d/i;

/** A pace that the docs advise is not the one that they enforce. */
const ADVICE = /^(?:we (?:recommend|suggest|advise)|aim for|try to)\b/i;

/** The window that a column's title or a row's label names, as "per minute". */
function windowOf(title: string): string | undefined {
  if (/\b(?:tokens?|tp[md]|credits?|price|cost|[kmg]b|emails?|messages?)\b/i.test(title)) return undefined;
  const found =
    /(?:\bper[ -]|\/ ?)((?:\d+ ?)?(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|month|s)s?)\b|\b(hourly|daily|monthly)\b|\b([rq]p[smhd])\b/i.exec(
      title,
    );
  return found ? (found[1] ? `requests per ${found[1]}` : found[2] ? `requests ${found[2]}` : found[3]) : undefined;
}

function rowRates(header: string[], cells: string[]): Rate[] {
  const span = cells.find((_, at) => /window|period|interval|duration|^per$/i.test(header[at] ?? ""));
  const spanUnit = /\((s|sec|seconds|minutes)\)/.exec(header.join())?.[1] ?? "";
  return cells.flatMap((cell, at) => {
    const count = /^([\d,]+k?)(?: (?:requests?|calls?|req))?$/i.exec(cell)?.[1];
    const title = header[at] ?? "";
    if (!count) return /notes?|descr/i.test(title) ? [] : requestRatesIn(cell);
    const isCount =
      cell !== span && /limit|requests|calls|quota|max/i.test(`${title} ${cell}`) && !/burst/i.test(title);
    const fromSpan = span && isCount ? `requests per ${span.replace(/^per /i, "")} ${spanUnit}` : undefined;
    const window = windowOf(title) ?? fromSpan ?? windowOf(cells[0] ?? "");
    return window ? requestRatesIn(`${count} ${window}`) : [];
  });
}

function rateReach(passage: FactPassage): Reach {
  const { words, block, heading, outline } = passage;
  const isByOperation =
    block.kind === "row" && /endpoint|route|path|operation|method|action/i.test(block.header[0] ?? "");
  if (ONE_OPERATION.test(words) || (isByOperation && !/\b(?:all|default|other|global)\b/i.test(words)))
    return "operation";
  if (/invalid|failed|log-?in|sign-?in/i.test(heading)) return "operation";
  const reach = reachOf(passage);
  const isOwnSubject =
    block.headings.length > 1 && !/limit|throttl|^(?:\w+ )?quotas?$|plan|tier|\bper\b/i.test(heading);
  if (reach === "variant" && isOwnSubject && LIMITING.test(outline) && !/\ball\b/i.test(words)) return "operation";
  // "Accounts get 100" and "IP addresses get 300" are two limits, not two accounts of one.
  const isSaid = block.kind === "paragraph" ? /limit|\b(?:api|you|all|each key)\b/i : /^[-*+| ]*rate limit ?[:|]/i;
  const isTheLimit = isSaid.test(words) && !/\b(?:IP|GET|POST)\b/.test(words);
  return reach === "general" && !isTheLimit ? "variant" : reach;
}

function rateClaims(passage: FactPassage): Claim[] {
  const { words, block, outline, heading } = passage;
  if (isCode(passage) || !/\d|hundred|thousand|\bone\b|\bten\b/.test(words)) return [];
  const header = block.kind === "row" ? block.header.map(plain) : [];
  const isLimit =
    LIMITING.test(`${outline} ${header.join()} ${words}`) ||
    /\blimits?\b|quota/i.test(heading) ||
    (RESTRICTING.test(words) && (REQUESTS.test(words) || /请求|调用/.test(words)));
  if (!isLimit || ELSEWHERE.test(`${words} ${header.join()}`)) return [];
  if ([ILLUSTRATION, SUPPOSED, FORMER, ADVICE].some((pattern) => pattern.test(words))) return [];
  const rates =
    block.kind === "row"
      ? rowRates(header, block.cells.map(plain))
      : requestRatesIn(words.replace(/\bfrom \d[^.]{0,40}? to (?=\d)/, ""));
  const labelled = /^[-*+ ]*([^:\d]{3,40})(?::| is) ([\d,]+)(?: requests| calls)?\.?$/.exec(words);
  const window = labelled && windowOf(labelled[1] as string);
  const all = window ? requestRatesIn(`${labelled[2]} ${window}`) : rates;
  // A limit that one operation sets is no answer to a question on the API.
  const reach = rateReach(passage);
  if (reach === "operation") return [];
  return claimsAt(placeOf(passage, reach), "rate-limit", all);
}

const STATUS = /(?<![\w.,$/-])(4[0-9]{2}|503)(?![\w%]|[.,]\d| ?(?:req|call|per\b|times|\/|ms\b|items))/g;
const EXCEEDED =
  /exceed|\bpast\b|\bover\b|beyond|\bhit|reach|too many|limited|throttled|\b(?:further|excess|extra|additional) (?:requests|calls)|超/i;

function statusClaims(passage: FactPassage): Claim[] {
  const { words, heading } = passage;
  if (isCode(passage))
    return claimsAt(placeOf(passage), "rate-limit-status", /^HTTP\/[\d.]+ 429\b/.test(words) ? [429] : []);
  const statuses = captures(words, STATUS).map(Number);
  if (statuses.length === 0) return [];
  const isSaid = LIMITING.test(words);
  if (/\b4\d\d(?: [A-Z]\w+){0,3} or (?:an? )?4\d\d\b/.test(words) && statuses.length === 2 && statuses.includes(429)) {
    if (LIMITING.test(heading) && EXCEEDED.test(words))
      return claimsAt(placeOf(passage), "rate-limit-status", statuses);
  }
  if (statuses.includes(429)) {
    const isMeant =
      isSaid ||
      LIMITING.test(`${passage.outline} ${leadOf(passage)?.words}`) ||
      /limit|quota/i.test(`${heading} ${words}`);
    return isMeant && !DENIES_429.test(words)
      ? claimsAt(placeOf(passage), "rate-limit-status", [429])
      : otherStatus(passage, statuses);
  }
  return otherStatus(passage, statuses);
}

const DENIES_429 = /\b(?:not|instead of|rather than|never) (?:an? |the usual |HTTP )*429/i;

/** Any other status needs a passage that names it alone, and says that the limit was passed. */
function otherStatus(passage: FactPassage, statuses: number[]): Claim[] {
  const { words, heading } = passage;
  const others = [...new Set(statuses)].filter((status) => status !== 429);
  const isAboutLimit = LIMITING.test(words) || (LIMITING.test(heading) && /limit|quota/i.test(words));
  const isStatus = /status|http|code|error|respon|return|answer|\b(?:get|receive)s? an? \d|^\W*\d{3}\b/i.test(words);
  const isMeant = others.length === 1 && isAboutLimit && isStatus && EXCEEDED.test(words) && !/\bsee\b/i.test(words);
  return isMeant ? claimsAt(placeOf(passage), "rate-limit-status", others) : [];
}

export function rateLimitClaims({ passages, specs }: FactSources): Claim[] {
  const declared = specs.flatMap(({ doc, spec }) =>
    spec.operations
      .flatMap(({ responses }) => responses)
      .filter(
        ({ status, description }) =>
          status === "429" || (/^4\d\d$/.test(status) && /^rate.?limit|^too many req/i.test(description)),
      )
      .flatMap(({ start, end, status }) =>
        claimsAt({ doc, start, end, reach: "operation", isDeclared: status === "429" }, "rate-limit-status", [
          Number(status),
        ]),
      ),
  );
  // Pages on other things mostly give limits of their own. A page on limits outranks a section, and that a mention.
  const rankOf = ({ doc, outline }: FactPassage): number =>
    Number(LIMITING.test(doc.title)) + Number(LIMITING.test(outline));
  const byRank = groupBy(passages, rankOf);
  const ranked = [2, 1, 0]
    .map((rank) => (byRank.get(rank) ?? []).flatMap(rateClaims))
    .filter((claims) => claims.length > 0);
  const rates = ranked.flatMap((claims, at) => claims.filter(({ reach }) => at === 0 || reach === "general"));
  const clearestFirst = [true, false].flatMap((isClear) =>
    passages.filter(({ words }) => LIMITING.test(words) === isClear),
  );
  return [...rates, ...clearestFirst.flatMap(statusClaims), ...declared];
}
