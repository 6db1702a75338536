import { STATUS_CODES } from "node:http";
import { plain } from "../../contract/pages/blocks.js";
import { contentWords, splitWords, stem } from "../../contract/words.js";
import type { Detail, Operation } from "../../records/contract.js";
import type { Truth } from "../../records/truth.js";
import { byTicket } from "../../util/ticket.js";
import { type Input, isSecret, labelOf } from "../inputs/inputs.js";
import { choicesOf, listOf, numberAt } from "../inputs/shape.js";

/** One thing that a spec says of an operation, and that has one short answer. */
export interface Point {
  asks: Detail["asks"];
  /** The parameter, field or status. */
  subject: string;
  /** What the question's slots are filled with. */
  slots: Record<string, string>;
  truth: Truth;
  /** The name that its line in the docs opens with, and what else that line holds. */
  line: [name: string, ...texts: string[]];
  /** It is easier to guess, or cannot be masked. */
  flaws: number;
}

/** The inputs of other operations, by name. */
export type Namesakes = ReadonlyMap<string, Input[]>;

/** Any model guesses these from their purpose. */
const USUAL_NAME = /^(?:limit|offset|page|cursor|id|name|description)$/i;
const WORD = /^[A-Za-z][\w-]{1,39}$/;
/** `snake_case`, `camelCase` and the like: a mask can tag these. */
const isDistinctive = (name: string): boolean => splitWords(name).length > 1;
const stemsOf = (text: string): Set<string> => new Set(contentWords(text).map(stem));

/** A description's first sentence, if it is whole and says something in plain words. */
function purposeOf(description: string): string | undefined {
  const text = description.slice(0, 600).replace(/^\W*(?:optional|required)\W+/i, "");
  const [sentence = ""] = text.split(/(?<!e\.g|i\.e|etc)[.!?](?:\s+(?!\p{Ll})|$)|\n\s*\n|\n\s*[-*] /u, 1);
  const line = sentence.replace(/\s+/g, " ").trim();
  const isPlain =
    !/[`"“<>{}[\]|*_=]|:$|\/\/|\b[a-z]+[A-Z]|\b(?:[Ss]ee|below|above|following|[Dd]eprecated|relevant|applicable)\b/.test(
      line,
    );
  return isPlain && line.length <= 160 && stemsOf(line).size >= 3 ? line : undefined;
}

/** Whether a reader might take the purpose for another input's. */
function fitsToo(purpose: string, { name, words, shape }: Input, namesakes: Namesakes): boolean {
  const wanted = stemsOf(purpose);
  // What is not described here may be, where another operation takes it.
  const borrowed = shape.description === "" ? (namesakes.get(name) ?? []) : [];
  return [shape, ...borrowed.map((input) => input.shape)].some(({ description }) => {
    const own = stemsOf(`${plain(description.slice(0, 300))} ${words.join(" ")}`);
    return [...wanted].filter((word) => own.has(word)).length >= 0.75 * wanted.size;
  });
}

function nameOf(input: Input, others: Input[], asked: string, namesakes: Namesakes): Point | undefined {
  const { name, path, words, shape } = input;
  const purpose = purposeOf(shape.description);
  if (!purpose || !WORD.test(name) || input.in === "path" || USUAL_NAME.test(name)) return undefined;
  const said = new Set(splitWords(`${purpose} ${asked}`).map(stem));
  if (words.every((word) => said.has(stem(word))) || others.some((other) => fitsToo(purpose, other, namesakes)))
    return undefined;
  return {
    asks: "name",
    subject: path,
    slots: { purpose },
    truth: { grader: "name", expected: path === name ? name : [name, path] },
    line: [name, purpose.slice(0, 60).replace(/\s\S*$/, "")],
    flaws: Number(!isDistinctive(name)),
  };
}

/** Asks for the last of a few allowed values, given the others. */
function choiceOf({ name, path, shape, item }: Input): Point | undefined {
  // A `null` among them would be a second right answer.
  const choices = listOf((item ?? shape).keywords.enum);
  const words = choices.filter((value): value is string => typeof value === "string" && WORD.test(value));
  if (new Set(words.map((word) => word.toLowerCase())).size !== choices.length || words.length < 3 || words.length > 6)
    return undefined;
  const drawn = byTicket(words, (word) => `${path} ${word}`);
  const value = drawn.find(isDistinctive) ?? (drawn[0] as string);
  const others = new Intl.ListFormat("en").format(words.filter((word) => word !== value).map((word) => `"${word}"`));
  const truth: Truth = { grader: "name", expected: value };
  return {
    asks: "value",
    subject: path,
    slots: { others },
    truth,
    line: [name, value],
    flaws: Number(!isDistinctive(value)),
  };
}

/** Whether the description speaks of the same thing, and gives another value. */
const gainsays = ({ shape: { description } }: Input, topic: RegExp, value: string | number): boolean =>
  topic.test(description) &&
  !description
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .split(/[^\w-]+/)
    .includes(String(value));

function defaultOf(input: Input): Point | undefined {
  const value = input.shape.keywords.default;
  const isNumber = typeof value === "number" && value > 1;
  const isWord = typeof value === "string" && WORD.test(value) && !/^(?:true|false|null|none|unknown)$/i.test(value);
  if (!(isNumber || isWord) || choicesOf(input.shape).length === 1 || gainsays(input, /default/i, value))
    return undefined;
  const truth: Truth =
    typeof value === "number" ? { grader: "number", expected: value } : { grader: "name", expected: value };
  const flaws = Number(isWord && !isDistinctive(String(value)));
  return { asks: "default", subject: input.path, slots: {}, truth, line: [input.name, String(value)], flaws };
}

const BOUNDS = [
  ["maximum", "the largest value"],
  ["maxLength", "the largest number of characters"],
  ["maxItems", "the largest number of items"],
  ["minimum", "the smallest value"],
  ["minLength", "the smallest number of characters"],
] as const;
/** Larger bounds are those of a machine's integers. */
const LARGEST_BOUND = 1e9;
/** Beside one of these, the stated bound may itself not be allowed. */
const NARROWING = ["enum", "const", "multipleOf", "exclusiveMaximum", "exclusiveMinimum"];

function boundOf(input: Input): Point | undefined {
  if (NARROWING.some((keyword) => keyword in input.shape.keywords)) return undefined;
  for (const [keyword, bound] of BOUNDS) {
    const value = numberAt(input.shape, keyword) ?? 0;
    if (value <= 1 || value >= LARGEST_BOUND || gainsays(input, /\d/, value)) continue;
    // The length of an ID is no limit that anyone looks up.
    if (keyword.endsWith("Length") && numberAt(input.shape, "minLength") === numberAt(input.shape, "maxLength"))
      continue;
    const truth: Truth = { grader: "number", expected: value };
    return { asks: "bound", subject: input.path, slots: { bound }, truth, line: [input.name, String(value)], flaws: 0 };
  }
  return undefined;
}

/** What may be asked of an operation's inputs. `asked` is how the question names the operation. */
export function inputPoints(inputs: Input[], asked: string, areArguments: boolean, namesakes: Namesakes): Point[] {
  return inputs.flatMap((input) => {
    const isSide = input.in === "header" || input.in === "cookie";
    if (isSide || input.isNested || isSecret(input) || input.shape.isUnion || input.shape.keywords.deprecated)
      return [];
    const others = inputs.filter((other) => other !== input);
    const isTold = !others.some((other) => labelOf(other) === labelOf(input));
    const points = [
      nameOf(input, others, asked, namesakes),
      ...(isTold ? [choiceOf(input), defaultOf(input), boundOf(input)] : []),
    ];
    const place = areArguments ? "argument" : input.in === "body" ? "body field" : `${input.in} parameter`;
    return points.flatMap((point) =>
      point ? { ...point, slots: { ...point.slots, place, input: labelOf(input) } } : [],
    );
  });
}

/** Any model guesses these from the outcome. */
const USUAL_STATUS = /^(?:200|201|400|401|403|404|429|500)$/;

export function statusPoints({ responses }: Operation): Point[] {
  return responses.flatMap(({ status, description }): Point[] => {
    const purpose = purposeOf(description);
    if (!purpose || !/^[2-5]\d\d$/.test(status) || USUAL_STATUS.test(status) || /\d{3}|rate limit/i.test(purpose))
      return [];
    const said = stemsOf(purpose);
    const holds = (words: Set<string>, some: Set<string>): boolean => [...some].every((word) => words.has(word));
    const isShared = responses.some((other) => other.status !== status && holds(stemsOf(other.description), said));
    if (isShared || holds(said, stemsOf(STATUS_CODES[status] ?? status))) return [];
    const truth: Truth = { grader: "number", expected: Number(status) };
    return [
      {
        asks: "status",
        subject: status,
        slots: { purpose },
        truth,
        line: [status],
        flaws: Number(status.startsWith("2")),
      },
    ];
  });
}
