import { DENIED_NEXT, names, quotedText } from "../contract/pages/support.js";
import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { optionsNamed } from "./lenient/choice.js";
import { valueGrader } from "./value.js";

const allOptions = ({ options, expected }: TruthOf<"choice">): string[] => [
  ...new Set([...options, ...accepted(expected)]),
];

const spelling = (option: string): string => option.toLowerCase().replace(/[ -]based$|(?<=\w)[ _-](?=\w)/g, "");

function extract(answer: string, truth: TruthOf<"choice">): string | undefined {
  const options = allOptions(truth);
  const alike = options.filter((option) => spelling(option) === spelling(answer));
  return options.includes(answer) ? answer : alike.length === 1 ? alike[0] : undefined;
}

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

function hasOption(text: string, option: string): boolean {
  const sign = SIGNS.get(option);
  if (!sign) return names(text.toLowerCase().replace(/[_-]/g, " "), option.toLowerCase().replace(/[_-]/g, " "));
  return [...text.matchAll(new RegExp(sign, "gi"))].some(
    ({ index }) => option === "none" || !DENIED_NEXT.test(text.slice(Math.max(0, index - 40), index)),
  );
}

export const choiceGrader = valueGrader<TruthOf<"choice">, string>({
  name: "choice",
  expectedForm: 'one of two or more "options"',
  unquoted: ({ expected }, quotes) => accepted(expected).filter((option) => !hasOption(quotedText(quotes), option)),
  noun: "option",
  form: ({ options }) => `exactly one of these options (${options.join(", ")})`,
  extract,
  accepts: (option, { expected }) => accepted(expected).includes(option),
  mentions: (text, truth) => optionsNamed(text, allOptions(truth)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ options, expected }) =>
    options.find((option) => !accepted(expected).includes(option)) ?? (options[0] as string),
});
