import type { Question } from "../../../records/task.js";
import { accepted } from "../../../records/truth.js";
import { plain } from "../../pages/blocks.js";
import type { FactTopic } from "./claim.js";
import { defaultsIn, maximaIn } from "./sizes.js";

const PAGES =
  /pag(?:e|in)|limit|size|default|max|count|items|results|records|entries|rows|return|list|batch|\bat a time\b|\b(?:top|take|first|per)\b/i;
const CREDENTIAL = /auth|key|token|secret|credential|bearer|password|sign/i;

/** Words of which a passage on the topic, or a heading above it, has at least one. They are loose on purpose. */
const SUBJECTS: Partial<Record<FactTopic, RegExp>> = {
  "auth-scheme": CREDENTIAL,
  "auth-header": CREDENTIAL,
  "auth-param": CREDENTIAL,
  "page-size-param": PAGES,
  "default-page-size": PAGES,
  "max-page-size": PAGES,
  "rate-limit": /limit|rate|request|\breq|call|quer|throttl|quota|\b[rq]p[smhd]\b/i,
  "rate-limit-status": /limit|too many|throttl|quota|slow down|back off|429/i,
  "error-message-field": /error|fail|wrong|message|msg|detail|problem|\b[45]\d\d\b/i,
};

const NOT_ENGLISH = /(?!\p{ASCII})\p{L}/u;
const EXAMPLE = /\b(?:for example|for instance|e\.g\.)|"\w+": ?\d|[?&][\w[\]]+=\d/i;

/** "Default 20, maximum 100" holds both numbers, and supports only one of them as the default. */
function sizeFault(template: string, values: number[], quotes: string[]): string | undefined {
  const [own, other, name] =
    template === "default-page-size" ? [defaultsIn, maximaIn, "default"] : [maximaIn, defaultsIn, "maximum"];
  const gives = (quote: string, value: number): boolean => {
    const text = plain(quote);
    if (own(text).includes(value) || quote.includes("|")) return true;
    return own(text).length === 0 && !other(text).includes(value) && !EXAMPLE.test(text);
  };
  const missing = values.find((value) => !quotes.some((quote) => gives(quote, value)));
  return missing === undefined
    ? undefined
    : `The quote does not support the value: it does not give ${missing} as the ${name}.`;
}

/** Why quotes that hold the value still do not answer a built-in template, if so. */
export function relevanceFault(
  template: string,
  question: Question,
  quotes: string[],
  headings: string[],
): string | undefined {
  const subject = Object.hasOwn(SUBJECTS, template) ? SUBJECTS[template as FactTopic] : undefined;
  const context = [...quotes, ...headings].join("\n");
  if (subject && !subject.test(context) && !NOT_ENGLISH.test(context)) {
    return `The quote does not support the value: neither it nor its heading is about ${template}.`;
  }
  const isSize = question.grader === "number" && (template === "default-page-size" || template === "max-page-size");
  return isSize ? sizeFault(template, accepted(question.expected), quotes) : undefined;
}
