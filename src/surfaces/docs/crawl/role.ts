import type { Page } from "../../../records/corpus.js";
import type { PageContent } from "../page/content.js";
import { hintOf, isEditorial, isHistory, isHome, isLlmsIndex, isMarketing, promisesDocs } from "./hints.js";

const OPERATION =
  /\b(GET|POST|PUT|PATCH|DELETE)\b[\s`*|:]{1,12}(https?:\/\/|\/[\w{:<]|[\w{}]{1,40}\/\w)|\bcurl\s+[-'"\\h]|^[ \t]*(query|mutation)\b[^\n{]{0,200}\{/m;
const CONTRACT =
  /\bAuthori[sz]ation:|\b[Bb]earer\b|\bX-[A-Z][a-z]*[A-Za-z]+-?\w|\bRetry-After\b|\bbase URL\b|\bBase URL\b|\b(HTTP|[Ss]tatus(?: code)?) `?[45]\d\d\b|<(ParamField|ResponseField)\b|^\|\s*(Param\w*|Field|Argument)s?\s*\|/m;
const TECHNICAL =
  /\b(endpoints?|headers?|parameters?|api[ _-]?keys?|tokens?|oauth|json|graphql|authenticat\w+|paginat\w+|cursor|rate[ -]limit\w*|requests?|responses?|errors?|webhooks?|sdks?|https?)\b(?!:\/\/)|接口|参数|请求|リクエスト/gi;
const SALES_TALK =
  /\b(free trial|(book|request|get) a demo|(contact|talk to)( our)? sales|pricing|per (month|seat)|trusted by|sign up (today|now|for free)|get started (for )?free|our customers)\b/i;

function isListOfLinks({ text, links }: PageContent): boolean {
  if (text.includes("```") || links.length === 0) return false;
  const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{N}]+/gu) ?? [];
  const linked = new Set(links.flatMap((link) => wordsOf(link.text)));
  const lines = text.split("\n").filter((line) => /^[^#>]/.test(line));
  const isLink = (line: string): boolean => {
    const item = line.replace(/^\s*([-*+]|\d+\.) /, "").trim();
    return (
      wordsOf(item).every((word) => linked.has(word)) ||
      /^\**\[[^\]]*\]\(|^https?:/.test(item) ||
      (item !== line && /https?:\/\/\S+$/.test(item))
    );
  };
  const prose = lines.filter((line) => !isLink(line));
  const states = statesContract([...prose, ...(text.match(/^#.*/gm) ?? [])].join("\n"));
  return !states && prose.length <= 0.3 * lines.length && prose.join("").length < 600;
}

/** Whether a text says how to call an API: an operation, a header, a status or a table of parameters. */
export function statesContract(text: string): boolean {
  return OPERATION.test(text) || CONTRACT.test(text);
}

/** Stricter than `statesContract`: a sign such as "bearer" may be an ordinary word, unless code stands beside it. */
export function showsCall(text: string): boolean {
  const signs = new Set(text.match(new RegExp(CONTRACT, "gm"))?.map((sign) => sign.toLowerCase()));
  if (OPERATION.test(text)) return true;
  return /[`|<]/.test(text) ? signs.size > 0 : signs.size > 1 && text.search(TECHNICAL) >= 0;
}

/** Whether a page is surely no docs: a list of links, a home page, or marketing by its address or its words. */
export function isSurelyNoDocs(url: string, role: Page["role"], text: string): boolean {
  return role === "index" || (role === "other" && (isHome(url) || isMarketing(url) || SALES_TALK.test(text)));
}

export function roleOf(url: string, content: PageContent): Page["role"] {
  const { kind, text, links } = content;
  if (kind === "openapi" || kind === "graphql") return "reference";
  // An llms.txt without links may hold the docs themselves.
  if (isLlmsIndex(url)) {
    const unlinked = text
      .split("\n")
      .filter((line) => !/\]\(|^\s*[-*].*https?:/.test(line))
      .join("\n");
    return OPERATION.test(unlinked) && links.filter(({ doubtful }) => !doubtful).length < 5 ? "reference" : "index";
  }
  if (isEditorial(url) || isHistory(url)) return "other";
  if (isListOfLinks(content)) return "index";
  if (isMarketing(url)) return OPERATION.test(text) && !SALES_TALK.test(text) ? "reference" : "other";
  if (statesContract(text)) return "reference";
  const terms = new Set(text.match(TECHNICAL)?.map((term) => term.toLowerCase().slice(0, 5))).size;
  const hint = isHome(url) ? "unclear" : hintOf({ url, text: content.title }, url);
  if ((hint === "basics" && terms >= 1) || (hint === "reference" && terms >= 4)) return "reference";
  if (promisesDocs(hint) || text.includes("```")) return "guide";
  return terms >= (SALES_TALK.test(text) ? 6 : 2) ? "guide" : "other";
}
