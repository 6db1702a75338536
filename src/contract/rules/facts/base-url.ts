import { type Claim, captures, claimsAt, DENIAL, FORMER, ILLUSTRATION, placeOf, reachOf } from "./claim.js";
import { ELSEWHERE, type FactPassage, type FactSources, isCode, leadOf } from "./passages.js";

const BASE =
  /\bbase[ -](?:ur[li]|path|address|endpoint)s?\b|\b(?:api|service) (?:root|base|host|url|prefix)\b|\broot (?:url|endpoint)|\bfollowing (?:base|prefix|root)\b|\b(?:api|graphql) endpoint(?: is|:|$)|(?:\ball (?:\w+ )?(?:requests|calls)|queries) (?:\w+ ){0,3}to(?: the(?: \w+)? (?:endpoint|url))?:? (?=https?:|$)|\b(?:api|endpoints|urls|paths|routes) (?:is|are) (?:\w+ ){0,2}(?:served|available|accessible|located|hosted|rooted|mounted|prefixed|relative)(?: by default)? (?:at|under|from|with|by|to)\b|\b(?:endpoints|ur[li]s|paths|routes) (?:(?:start|begin)s?|prefixed) with|基础 ?(?:url|地址|路径)|根地址|接口(?:地址|前缀)|ベース ?url|basis-url|url de base|url base|базовый url/i;
const ADDRESS = /(https?:\/\/[\w{<[$][^\s"'`)|,;，。]{2,200})|(?<=^|[\s(:：])(\/[a-z][\w/.{}-]{0,80})/gi;
/** A host without a scheme. It needs a path or three labels, or "config.yaml" would be one. */
const BARE_HOST =
  /(?<=^|[\s(:：])((?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,12}(?::\d{2,5})?\/[\w/.-]{1,80}|(?:[a-z\d-]{1,63}\.){2,6}(?:com|org|net|io|dev|app|ai|co|cloud|gov|test|example|[a-z]{2})(?![\w-]|\.\w))/g;
const NOT_AN_API =
  /[?#]|\.(?:html?|mdx?|json|ya?ml|txt|png)$|\/docs?(?:\/|$)|\/(?:o?auth2?|login|settings|dashboard)\b|^(?:https?:\/\/)?(?:docs|github|cdn|static|assets)\./i;

const ENVIRONMENT = /production|\blive\b|sandbox|staging|\btest|local|hosted|cloud|region|\b(?:eu|us|europe)\b/i;
/** A host that stands for the reader's own. */
const PLACEHOLDER =
  /^(?:https?:\/\/)?[^/]*(?:[{<[$]|\byour|(?<![\w.-])(?:example|subdomain)\.\w+\.|\bmy[-.]?(?:site|domain|host|server|instance)|\bexample\.(?:com|org|net)\b)[^/]*/i;
const LOCAL = /^https?:\/\/(?:localhost|127\.|0\.0\.0\.0|192\.168\.|[\w-]+(?::\d+)?$)/;

const MOST_LISTED = 10;

function addressesIn(words: string): string[] {
  const whole = captures(words, ADDRESS);
  return (whole.length > 0 ? whole : captures(words, BARE_HOST))
    .map((address) =>
      address
        .replace(/[.:*]{1,4}$/, "")
        .replace(/(?<!<[\w-]+)>$/, "")
        .replace(/\/$/, ""),
    )
    .filter((address) => !NOT_AN_API.test(address) && !/\/[{<:][\w-]+[}>]?$/.test(address));
}

const isBareAddress = ({ words }: FactPassage): boolean =>
  /^\W{0,4}(?:[\w ()-]{1,30}: )?(?:(?:https?:\/)?\/|[a-z\d-]+\.[a-z])\S+$/.test(words.trim());

/** The sentence that announces an address, or the list of addresses that it stands in. */
function announcerOf(passage: FactPassage): FactPassage | undefined {
  let lead = leadOf(passage);
  for (let left = MOST_LISTED; left > 0 && lead?.block.kind === "item" && isBareAddress(lead); left--)
    lead = leadOf(lead);
  const before = lead?.words.endsWith(":") ? leadOf(lead) : undefined;
  return [lead, before?.block === lead?.block ? before : undefined].find(
    (each) => each && BASE.test(each.words) && addressesIn(each.words).length === 0,
  );
}

/** Further on, a bare host is as likely the dashboard, and a path in another clause is as likely a route. */
function isNear(address: string, gap: string): boolean {
  if (address.startsWith("/")) return gap.length < 60 && !gap.includes(",");
  return /^https?:/i.test(address) ? gap.length < 60 : /^(?: is)?\W*$/.test(gap);
}

/** The address may stand in the sentence, in the block after it, or in a list under a heading that announces it. */
function statedClaims(passage: FactPassage): Claim[] {
  const { block, heading } = passage;
  const [words = ""] = passage.words.split(ILLUSTRATION);
  // A page without sections may give the base URL right beside its operations.
  if (!/\/|\w\.\w/.test(words) || (passage.operation !== undefined && block.headings.length > 1)) return [];
  if (ELSEWHERE.test(words) || DENIAL.test(words) || FORMER.test(words)) return [];
  const cue = isCode(passage) ? null : BASE.exec(words);
  const isBare = isBareAddress(passage);
  const lead = isBare ? announcerOf(passage) : undefined;
  const isListed =
    (BASE.test(heading) && (isBare || block.kind === "row" || block.kind === "item")) ||
    (block.kind === "row" && BASE.test(block.header.join(" ")));
  if (cue) {
    const [address] = addressesIn(words.slice(cue.index, cue.index + cue[0].length + 220));
    const gap = address === undefined ? "" : words.slice(cue.index + cue[0].length, words.indexOf(address, cue.index));
    if (address !== undefined && isNear(address, gap))
      return claimsAt(placeOf(passage, block.kind === "paragraph" ? undefined : "variant"), "base-url", [address]);
  }
  if (lead) {
    const place = { ...placeOf(passage, block.kind === "item" ? "variant" : reachOf(lead)), start: lead.start };
    return claimsAt(place, "base-url", addressesIn(words).slice(0, 1));
  }
  return isListed ? claimsAt(placeOf(passage, "variant"), "base-url", addressesIn(words).slice(0, 1)) : [];
}

const REQUEST =
  /\b(?:GET|POST|PUT|PATCH|DELETE)[\s`*|]{1,8}(?:[A-Z_]{4,20}(?=\/))?((?:https?:\/\/[^\s/]{1,100})?\/[^\s`"'|]{0,200})|\bcurl\b(?:[^\n]|(?<=\\)\n){0,300}?(https?:\/\/[^\s"'`]{1,200})/g;
const PREFIX = /^(https?:\/\/[^/]+)?((?:\/[\w-]+){0,2}?\/v\d[\w.]*(?=\/)|\/(?:api|rest)(?:\/\d[\d.]*)?(?=\/))?/;
const LEAST_REQUESTS = 3;
const LEAST_SHARE = 0.7;

/** Where no base is stated, the start that nearly all requests share. */
function sharedClaims({ passages, specs }: FactSources): Claim[] {
  const requests = [
    ...passages.flatMap(({ doc, text, start }) =>
      [...text.matchAll(REQUEST)].map(({ 0: found, 1: path, 2: url, index }) => ({
        url: path ?? url ?? "",
        place: { doc, start: start + index, end: start + index + found.length, reach: "example" as const },
      })),
    ),
    // A spec's paths are whole, so a start that even one of them lacks is no base.
    ...specs
      .filter(({ spec }) => new Set(spec.operations.map(({ path }) => PREFIX.exec(path)?.[0])).size === 1)
      .flatMap(({ doc, spec }) =>
        spec.operations.map(({ method, path, start }) => ({
          url: path,
          place: { doc, start, end: start + `## ${method} ${path}`.length, reach: "example" as const },
        })),
      ),
  ].map(({ url, place }) => {
    const [, origin = "", prefix = ""] = PREFIX.exec(url) ?? [];
    return { origin, prefix, place };
  });
  const shared = (of: typeof requests, key: (request: (typeof requests)[number]) => string): Claim[] => {
    const counts = new Map<string, number>();
    for (const request of of) counts.set(key(request), (counts.get(key(request)) ?? 0) + 1);
    const isShared = (value: string): boolean =>
      value !== "" && (counts.get(value) ?? 0) >= Math.max(LEAST_REQUESTS, LEAST_SHARE * of.length);
    return of
      .filter((request) => isShared(key(request)))
      .flatMap((request) => claimsAt(request.place, "base-url", [key(request)]));
  };
  const hosted = requests.filter(({ origin }) => origin && !PLACEHOLDER.test(origin) && !LOCAL.test(origin));
  const whole =
    hosted.length * 2 > requests.filter(({ origin }) => origin).length
      ? shared(hosted, ({ origin, prefix }) => origin + prefix)
      : [];
  if (whole.length === 0) return shared(requests, ({ prefix }) => prefix);
  // Nothing says whether a version belongs to the base or to the path.
  return [
    ...whole,
    ...whole.map((claim) => ({ ...claim, value: String(claim.value).replace(/(?<=\/\/[^/]+)\/v\d[\w.]*$/, "") })),
  ];
}

/** Where the host is the reader's own, the path is the fact. Beside a real host, a placeholder says nothing. */
function withoutPlaceholders(claims: Claim[]): Claim[] {
  const real = claims.filter(({ value }) => !PLACEHOLDER.test(String(value)));
  if (real.some(({ value }) => !String(value).startsWith("/"))) return real;
  return claims.flatMap((claim) => {
    const path = String(claim.value).replace(PLACEHOLDER, "");
    return path === "" || path === claim.value
      ? [claim]
      : [
          { ...claim, reach: "variant" as const },
          { ...claim, value: path },
        ];
  });
}

export function baseUrlClaims(reading: FactSources): Claim[] {
  const servers = reading.specs.flatMap(({ doc, spec }) =>
    spec.servers.flatMap(({ url, start, end }) =>
      claimsAt(
        { doc, start, end, reach: "variant", isDeclared: true },
        "base-url",
        /^(?:https?:\/)?\/(?!\/|$|localhost\/?$)/.test(url) ? [url.replace(/\/$/, "")] : [],
      ),
    ),
  );
  const prose = reading.passages.flatMap((passage) => statedClaims(passage).map((claim) => ({ claim, passage })));
  // Beside the API's own base, another one counts where it is for another environment, and not for another service.
  const hasGeneral = prose.some(({ claim }) => claim.reach === "general") || servers.length > 0;
  const isOwn = ({ claim, passage }: (typeof prose)[number]): boolean =>
    !hasGeneral ||
    passage.block.kind !== "row" ||
    ENVIRONMENT.test(passage.words) ||
    servers.some(({ value }) => value === claim.value);
  const stated = [...prose.filter(isOwn).map(({ claim }) => claim), ...servers];
  if (stated.length === 0) return sharedClaims(reading);
  const kept = withoutPlaceholders(stated);
  // Where a server's addresses are right, so is the template that they come from.
  const values = new Set(kept.map(({ value }) => value));
  const templates = reading.specs.flatMap(({ doc, spec }) =>
    spec.servers
      .filter(({ url, declared }) => declared.url !== url && values.has(url))
      .filter(({ declared, start, end }) => doc.text.slice(start, end).includes(declared.url))
      .flatMap(({ declared, start, end }) =>
        claimsAt({ doc, start, end, reach: "variant", isDeclared: true }, "base-url", [declared.url]),
      ),
  );
  const byUrl = new Map(templates.map((claim) => [claim.value, claim]));
  return [...kept, ...byUrl.values()];
}
