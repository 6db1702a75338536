import { affirmed, type Claim, type ClaimSite, captures, claimsAt, FORMER, ILLUSTRATION, placeOf } from "./claim.js";
import type { NamedField } from "./parameters.js";
import { type FactPassage, isCode, leadOf } from "./passages.js";
import { defaultsIn, ITEMS, maximaIn } from "./sizes.js";

const PAGING = /paginat|paging|paginier|paginaci|分页|ページネーション|페이지네이션|пагинац/i;
const PER_PAGE =
  /\bper[ -]page\b|\bpage[ -]size|\bdefault page\b|size of (?:the|a|each) page|\b(?:on|in) (?:a|each|one|the) (?:single )?page|\b(?:each|a|every) page (?:holds|has|contains|returns)|\bpages (?:of|hold|contain)|每页|分页大小|ページあたり|페이지당|pro seite|par page|por página|на страниц/i;
const HOW_MANY = new RegExp(
  String.raw`\b(?:number|amount|count) of (?:\w+ ){1,3}(?:to (?:be )?(?:return|retriev|fetch|show|list|includ)|returned)|\bnumber of ${ITEMS}|\bhow many\b|\bmax\w* ${ITEMS}`,
  "i",
);

const SIZE_NAME =
  /^(?:per[_-]?page|page[_.-]?(?:size|limit|len|length)|page\[(?:size|limit)\]|(?:items|results)_?per_?page)$/i;
const LIKELY_SIZE_NAME = /^(?:\$?top|limit|count|size|take|rows|max[_-]?(?:results|items|records)|\w+[[._]limit\]?)$/i;

/** What a description opens with where its parameter says where a page starts, whatever its name. */
const SAYS_POSITION = /^(?:[^.;,(]{0,40}\b(?:offset|skip\w*|index|position|page number)\b)/i;

/** `first` is a size beside `after`. Elsewhere it is as often an offset. */
const isLikelySize = (name: string, beside: string[]): boolean =>
  LIKELY_SIZE_NAME.test(name) || (name === "first" && beside.includes("after"));

/** For each style: names that settle it, and names that need a description. */
const POSITIONS: [style: string, sure: RegExp, likely: RegExp, described: RegExp][] = [
  [
    "cursor",
    /^(?:\w*cursor|(?:next_?)?page_?token|next_?token|continuation\w*|starting_after|ending_before|max_id|page\[(?:after|cursor)\])$/i,
    /^(?:after|before|next|from|start|page|marker|since|after_id|since_id)$/i,
    /cursor|游标|opaque|token|\b(?:after|before|than) (?:this|the given|the specified)(?: \w+)? (?:id|value)\b/i,
  ],
  ["offset", /^(?:offset|\$?skip|start_?(?:at|index)|\w+\[offset\])$/i, /^(?:start|from)$/i, /offset|skip|index|偏移/i],
  [
    "page",
    /^(?:page|page[_-]?(?:number|num|no|index)|page\[number\]|current_?page)$/i,
    /^(?:p|current)$/i,
    /page|页码/i,
  ],
];

const STYLES: Record<string, RegExp> = {
  cursor: /\b(?:keyset|token)[ -](?:based )?pag|\bkeyset\b|\bcursors?\b|游标/i,
  offset: /\boffsets?\b|偏移/i,
  page: /\bpage[ -](?:based|numbers?)|\bnumbered pages|[?&`]page[=`]|页码/i,
  "link-header": /\blink`? (?:http |response )?headers?\b|^link: </im,
};

const OF_AN_EXAMPLE = /^(?:this|that|the above|the following) (?:\w+ )?(?:returns|will|fetches|gets)\b/i;

const NAME = String.raw`[$a-zA-Z_][\w.[\]-]{0,40}`;
const MARKED = String.raw`\x60[?&]?(${NAME})(?:=[^\x60]{0,12})?\x60`;
const SIZE_WORDS = String.raw`(?:page size|(?:number of )?\w+ per page|number of ${ITEMS}|how many \w+|size of (?:the|a|each) page)`;
const SETS_SIZE = [
  String.raw`${MARKED}(?: query)?(?: param\w*| argument)?,?(?: (?:to|which|that|lets you|can|is used to))? (?:sets?|controls?|specif\w+|determines?|changes?|limits?|chooses?|adjusts?|defines?|is|for) (?:the )?(?:max\w* )?${SIZE_WORDS}`,
  String.raw`${SIZE_WORDS}[^\x60.;,]{0,40}? (?:with|using|via|through|by(?: \w+ing)?|in) (?:the |an? )?(?:query )?(?:parameter )?${MARKED}`,
].map((source) => new RegExp(source, "gi"));
const MENTIONED = [new RegExp(MARKED, "g"), new RegExp(`[?&](${NAME})=`, "g")];

function styleOf(name: string, description: string): string | undefined {
  return POSITIONS.find(
    ([, sure, likely, described]) => sure.test(name) || (likely.test(name) && described.test(description)),
  )?.[0];
}

function sizeClaims(place: ClaimSite, text: string): Claim[] {
  // The default of a server's setting is not that of a request.
  if (/\b[A-Z]+_[A-Z]/.test(text)) return [];
  return [
    ...claimsAt(place, "default-page-size", defaultsIn(text)),
    ...claimsAt(place, "max-page-size", maximaIn(text)),
  ];
}

/** A `limit` caps many things. It is a page size only where it is called one, or where a position stands beside it. */
function parameterClaims(parameters: NamedField[]): Claim[] {
  const sent = parameters.filter(
    ({ isResponse, name }) => !isResponse && !/^(?:meta|data|pagination|paging)\./.test(name),
  );
  const positioned = new Set(
    sent.filter(({ name, description }) => styleOf(name, description)).map(({ group }) => group),
  );
  const relayed = new Set(sent.filter(({ name }) => name === "after").map(({ group }) => group));
  const sizes = sent.filter(({ name, description, group, outline }) => {
    if (
      styleOf(name, description) ||
      (!SIZE_NAME.test(name) && description.split(/[;:)–—] /, 4).some((part) => SAYS_POSITION.test(part))) ||
      /total|^pages$|^[A-Z][a-z]+$|^[A-Z_]+$/.test(name) ||
      /\btotal (?:number|count)|^\W*(?:the |an? )?(?:url|link)\b/i.test(description)
    )
      return false;
    const isPaged = positioned.has(group) || PAGING.test(`${outline} ${description}`);
    const isDescribed = PER_PAGE.test(description) && (isPaged || LIKELY_SIZE_NAME.test(name));
    // A response's `count` is often listed right beside the parameters.
    const isLikely =
      isLikelySize(name, relayed.has(group) ? ["after"] : []) &&
      (name !== "count" || /number|how many|default|max/i.test(description));
    const isCount = isLikely || (HOW_MANY.test(description) && PAGING.test(outline));
    return SIZE_NAME.test(name) || isDescribed || (isPaged && isCount);
  });
  const sized = new Set(sizes.map(({ group }) => group));
  const styles = sent.flatMap((parameter) => {
    const { name, description, group, outline } = parameter;
    const style = styleOf(name, description);
    const isPaged =
      sized.has(group) || PAGING.test(`${outline} ${description}`) || /page number|next page/i.test(description);
    const isDeclared = parameter.keywords !== undefined && style === styleOf(name, "") && sized.has(group);
    return claimsAt({ ...parameter, isDeclared }, "pagination-style", style && isPaged ? [style] : []);
  });
  const advanced = new Set(sent.filter(({ name }) => styleOf(name, "")).map(({ group }) => group));
  return [...styles, ...sizes.flatMap((size) => claimsOfSize(size, advanced.has(size.group)))];
}

/** A spec declares a page size where names alone show one, and a number where a keyword gives it. */
function claimsOfSize(size: NamedField, isBesidePosition: boolean): Claim[] {
  const { name, description, keywords } = size;
  const isDeclared = keywords !== undefined && (SIZE_NAME.test(name) || (name === "limit" && isBesidePosition));
  return [
    ...claimsAt({ ...size, isDeclared }, "page-size-param", [name]),
    ...sizeClaims(size, description).map((claim) => {
      const keyword = claim.topic === "max-page-size" ? keywords?.maximum : keywords?.default;
      return { ...claim, isDeclared: isDeclared && Number(keyword) === claim.value };
    }),
  ];
}

function sizeNamesIn({ text, words }: FactPassage, isPaged: boolean): string[] {
  const said = captures(text, ...SETS_SIZE).filter((name) => !styleOf(name, "") && !/total|^x-/i.test(name));
  if (said.length > 0) return isPaged ? said : [];
  if (/\b(?:respon\w+|envelope|metadata)\b/i.test(words) && !/param/i.test(words)) return [];
  const mentioned = captures(text, ...MENTIONED);
  const isAboutPages =
    isPaged &&
    (/pagina|paging|per[ _-]?page|page.?size|default|max|argument/i.test(words) ||
      mentioned.some((name) => styleOf(name, "")));
  const isLikely = (name: string): boolean =>
    isLikelySize(name, mentioned) &&
    (name.includes("limit") || /param|argument/i.test(words) || name.startsWith("max"));
  return mentioned.filter((name) => isAboutPages && (SIZE_NAME.test(name) || isLikely(name)));
}

function sentenceClaims(passage: FactPassage): Claim[] {
  const { words, text, heading, outline } = passage;
  const inGuide = PAGING.test(outline);
  const isPaged = inGuide || PAGING.test(words) || PER_PAGE.test(words);
  const lead = leadOf(passage);
  const follows =
    lead?.block === passage.block &&
    PER_PAGE.test(lead.words) &&
    /^(?:it|its|the (?:default|max)|default|max)/i.test(words);
  if (!isPaged && !follows) return [];
  const place = placeOf(passage);
  const positive = affirmed(text);
  const mentioned = captures(positive, ...MENTIONED);
  const isRelay = mentioned.includes("first") && mentioned.includes("after");
  const styles = Object.keys(STYLES).filter(
    (style) =>
      STYLES[style]?.test(positive) || mentioned.some((name) => styleOf(name, isRelay ? "cursor" : "") === style),
  );
  const isStyled = PAGING.test(`${heading} ${words}`) || /\blists?\b/i.test(words);
  const [opening = ""] = words.split(/default|max/i);
  const isSized = !FORMER.test(words) && !ILLUSTRATION.test(opening) && !OF_AN_EXAMPLE.test(opening);
  return [
    ...claimsAt(place, "pagination-style", isStyled ? styles : []),
    ...claimsAt(place, "page-size-param", sizeNamesIn({ ...passage, text: positive }, isPaged)),
    ...(isSized ? sizeClaims(place, sizeClauses(words, follows)) : []),
  ];
}

/** In a guide, "`page` defaults to 1" is about the position. */
function sizeClauses(words: string, follows: boolean): string {
  const isAboutSize = (clause: string): boolean =>
    /per_?page|page_?size/i.test(clause) ||
    PER_PAGE.test(clause) ||
    !/\b(?:pages?|offset|skip|cursor|depth|timeout)\b|页码/i.test(clause);
  const clauses = words.split(/;|(?<=\)),? and |,? and (?=the |\S+ defaults)|, (?:while|whereas|but) /);
  return clauses.filter((clause) => follows || isAboutSize(clause)).join("; ");
}

const SENT = /[?&]([\w$[\]]{1,30})=|(?<![\w"'])([a-z_]{2,20}): ?["$\d]/gi;

/** A request that sends a size and a position together shows how its list is paged. */
function exampleClaims(passage: FactPassage): Claim[] {
  const names = captures(passage.text, SENT);
  const isGraphql = /^\s*(?:query\b|\{\s*\w+ ?[({])/.test(passage.text);
  const sizes = names.filter((name) => SIZE_NAME.test(name) || isLikelySize(name, names));
  const styles = names.flatMap(
    (name) => styleOf(name, name === "after" && sizes.includes("first") ? "cursor" : "") ?? [],
  );
  const isPaged = styles.length > 0 && (sizes.length > 0 || PAGING.test(passage.heading));
  if (!isPaged || !(isGraphql || /[?&]\S{1,30}=/.test(passage.text))) return [];
  // GraphQL docs often have nothing but examples.
  const place = placeOf(passage, isGraphql ? "operation" : "example");
  return [...claimsAt(place, "pagination-style", styles), ...claimsAt(place, "page-size-param", sizes)];
}

export function paginationClaims(passages: FactPassage[], parameters: NamedField[]): Claim[] {
  // A parameter's description was read with that parameter.
  const described = new Set(
    parameters.filter(({ name }) => !/^[A-Z]/.test(name)).map(({ doc, start }) => `${doc.url} ${start}`),
  );
  const isFree = ({ doc, block }: FactPassage): boolean =>
    block.kind !== "row" && !described.has(`${doc.url} ${block.start}`);
  return [
    ...parameterClaims(parameters),
    ...passages.filter(isFree).flatMap((passage) => (isCode(passage) ? exampleClaims : sentenceClaims)(passage)),
  ];
}
