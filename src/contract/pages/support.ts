import type { Key } from "../../records/form.js";
import { accepted, type RequestTruth, type Truth } from "../../records/truth.js";
import { numbersIn } from "../../util/numerals.js";
import { describeRate, type Rate } from "../../util/rates.js";
import { shownAs } from "../lines/fields.js";
import { requestRatesIn } from "../rules/facts/rate-limit.js";
import { plain } from "./blocks.js";

/** How docs show the built-in options, which they seldom name as the banks do. */
const SIGNS = new Map([
  ["bearer", /bearer/i],
  ["basic", /basic|(?:^|\s)(?:-u|--user) /i],
  ["oauth2", /oauth(?! ?v?1)/i],
  [
    "api-key-header",
    /header|authorization|\bx-\w|\w-\w+["']?[\]\s]?[:=,]|api_?key:|请求头|头部|ヘッダ|헤더|en-tête|cabe[cç]|encabezado|заголов/i,
  ],
  ["api-key-query", /query|\burl\b|\bget param|[?&][\w-]+=|参数/i],
  ["none", /\bno\b|\bnot\b|n't|without|public|\bopen\b|anonymous|无需/i],
  ["other", /oauth|digest|hmac|sign|cookie|session|tls|certificate|body|scheme|authorization/i],
  ["cursor", /cursor|keyset|token|opaque|continuation|after|before|since|marker|max_id|游标/i],
  ["offset", /offset|skip|index|start_?at|偏移/i],
  ["page", /page|页/i],
  ["link-header", /\blink\b/i],
]);

const DENIES =
  /\b(?:no|not|never|cannot|unsupported|unavailable|without|lacks?|neither|nor|only)\b|n['’]t|不支持|无法|不能/i;
const OPERATION = /\b(?:get|post|put|patch|delete)\b[^/]{0,40}\/|\bcurl\b|^[ \t]*\w+(?:\(|: \[?[A-Z])/gim;
const DENIED_NEXT =
  /\b(?:not|never|no longer|instead of|rather than)(?: (?:use|send|pass|in|the|an?|with|called))* $|n't (?:use|send|pass) (?:the )?$/i;

/** Whether the name stands in the text as a whole, and not only after a denial. */
function names(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 40), at), text.slice(at + name.length, at + name.length + 2)];
    if (!/\w-?$/.test(before) && !/^-?\w/.test(after) && !DENIED_NEXT.test(before)) return true;
  }
  return false;
}

function hasNumber(text: string, value: number): boolean {
  // In a range such as [1,100] or (0,100], the comma parts two numbers. In an aside such as (2,500), it does not.
  const parted = text.replace(/\[\d+,\d+[\])]|\(\d+,\d+\]/g, (range) => range.replace(",", ", "));
  const digits = parted.match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? [];
  return (
    digits.some((each) => Number(each.replaceAll(",", "")) === value) ||
    numbersIn(text).some((each) => each.value === value)
  );
}

/** A table may hold the count and the window apart. Where the text spells rates out, this must be one of them. */
function hasRate(quote: string, { requests, seconds }: Rate): boolean {
  const rates = requestRatesIn(plain(quote));
  if (rates.some((rate) => rate.requests === requests && rate.seconds === seconds)) return true;
  if (!hasNumber(quote, requests)) return false;
  if (quote.includes("|")) return true;
  const unit = describeRate({ requests, seconds }).replace(/^.* |s$/g, "");
  return rates.length === 0 && quote.toLowerCase().includes(unit === "day" ? "da" : unit.slice(0, 3));
}

/** A base URL may be the start of a longer address, but not of a longer host or segment. */
function hasAddress(text: string, address: string): boolean {
  const wanted = address.replace(/\/$/, "");
  // Docs may give a host without its scheme.
  const schemed = text.replace(/(?<![\w./@-])(?=[\w-]+\.[\w-])/g, "https://");
  return [text, schemed].some((each) =>
    each.split(wanted).some((after, at) => at > 0 && !/^(?:[\w-]|\.\w)/.test(after)),
  );
}

function hasRequest(quotes: string, { method, path, prefix = "" }: RequestTruth): boolean {
  const text = quotes.replaceAll("\\", "");
  const literals = path.slice(path.startsWith(prefix) ? prefix.length : 0).split(/\/|\{[^{}]*\}|<[^<>]*>|(?<=\/):\w+/);
  const hasMethod = names(text.toLowerCase(), method.toLowerCase()) || /\bcurl\b/.test(text);
  return hasMethod && literals.every((literal) => text.includes(literal));
}

/** The subcommand and the flags of a goal that the help does not show. `--[no-]tag` shows both of its forms. */
function unshown(help: string, { forms: [form], values }: Key): string[] {
  const flags = form?.syntax?.flags.filter(({ name }) => values.some((value) => value.name === name)) ?? [];
  const text = `${help.replaceAll("[no-]", "")}\n${help.replaceAll("[no-]", "no-")}`;
  return [...(form?.syntax?.words.at(-1)?.slice(0, 1) ?? []), ...flags.map(shownAs)].filter(
    (word) => !text.includes(word),
  );
}

function hasOption(text: string, option: string): boolean {
  const sign = SIGNS.get(option);
  if (!sign) return names(text.toLowerCase().replace(/[_-]/g, " "), option.toLowerCase().replace(/[_-]/g, " "));
  return [...text.matchAll(new RegExp(sign, "gi"))].some(
    ({ index }) => option === "none" || !DENIED_NEXT.test(text.slice(Math.max(0, index - 40), index)),
  );
}

/** The accepted values that the quotes do not give, in words. */
function missingFrom(quotes: string[], truth: Truth): (string | number)[] {
  const whole = quotes.join("\n");
  const text = plain(whole);
  switch (truth.grader) {
    case "number":
      return accepted(truth.expected).filter((value) => !hasNumber(text, value));
    case "rate":
      return accepted(truth.expected)
        .filter((rate) => !quotes.some((quote) => hasRate(quote, rate)))
        .map(describeRate);
    case "header":
      return accepted(truth.expected).filter((name) => !names(text.toLowerCase(), name.toLowerCase()));
    case "name":
      return accepted(truth.expected).filter(
        (name) => !names(text, name) && !name.split(/\[\]\.|\./).every((part) => part !== "" && names(text, part)),
      );
    case "url":
      return accepted(truth.expected).filter((address) => !hasAddress(text, address));
    case "choice":
      return accepted(truth.expected).filter((option) => !hasOption(text, option));
    case "request":
      return accepted(truth.expected)
        .filter((request) => !hasRequest(whole, request))
        .map(({ method, path }) => `${method} ${path}`);
    case "graphql":
      return accepted(truth.expected)
        .map(({ field }) => field)
        .filter((field) => !names(text, field));
    case "call":
      return accepted(truth.expected).flatMap(({ tool }) => (tool === null || whole.includes(tool) ? [] : tool));
    case "command":
      return unshown(whole, truth.expected.key);
    case "support":
      return truth.expected || DENIES.test(text) || (whole.match(OPERATION) ?? []).length > 1
        ? []
        : ["a denial or a list of operations"];
  }
}

/** Why the quotes do not support the truth, if so. Each accepted value needs a quote that gives it. */
export function supportFault(truth: Truth, quotes: string[]): string | undefined {
  const missing = missingFrom(quotes, truth);
  return missing.length > 0
    ? `The quote does not support the value: it does not give ${missing.join(" or ")}.`
    : undefined;
}
