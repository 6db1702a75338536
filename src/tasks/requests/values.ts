import type { Goal } from "../../contract/goal.js";
import { type Action, splitWords } from "../../contract/words.js";
import type { CitedForm } from "../../records/contract.js";
import type { Definitions, Value } from "../../records/form.js";
import { sha256 } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import { type Input, inputsOf, isSecret, isWritable, labelOf } from "../inputs/inputs.js";
import { choicesOf, numberAt, shapeOfSchema } from "../inputs/shape.js";
import type { Draw } from "./pattern.js";
import { type Sample, type Scalar, sampleOf } from "./samples.js";

/** A value that a goal gives for an input. */
export interface Given {
  input: Input;
  value: Scalar;
}

/** The values of one goal. */
export interface Filling {
  given: Given[];
  /** The reader has to choose something: a required input has no value here, or nothing in the body has one. */
  isPartial: boolean;
}

/** What one goal's values depend on. */
interface Setting {
  seed: string;
  action: Action;
  /** Its schemas come from a spec. */
  isExact: boolean;
  mostOptional: number;
}

const MOST_OPTIONAL = 2;
/** No optional value joins this many required ones. */
const ENOUGH = 5;
const ATTEMPTS = 8;
/** The docs tie it to something else, so that a reader might rightly leave it out or add to it. */
const CONDITIONAL =
  /\b(?:only|unless|requires?|required|must|cannot|ignored|deprecated|exclusive|instead|together|conjunction|internal|beta|read-?only)\b/i;
/** Another thing's ID may lead to another operation, and markup or a numbered field has rules of its own. */
const SPECIAL = /\d|\b(?:html|method|id|gid|sid|uid|uuid|pk|ref|identifier)\b/;
const POINT_IN_TIME = /^\d{4}-\d\d-\d\d|^193\d{7}$/;

export function drawFor(seed: string): Draw {
  let turn = 0;
  return (low, high) => low + (Number.parseInt(sha256(`${seed} ${turn++}`).slice(0, 12), 16) % (high - low + 1));
}

/** A value that no other input of the goal has, so that each can be told in its place. */
function freshSample({ seed, isExact }: Setting, input: Input, given: Given[]): Sample | undefined {
  const draw = drawFor(`${seed} ${input.in} ${input.path}`);
  if (input.item && (numberAt(input.shape, "minItems") ?? 0) > 1) return undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const sample = sampleOf(input, isExact, draw);
    if (!sample || typeof sample.value === "boolean") return sample;
    const taken = [input.shape.keywords.default, ...given.map(({ value }) => value)];
    if (!taken.some((value) => String(value) === String(sample.value))) return sample;
  }
  return undefined;
}

/** Whether a reader could take the words for another input as well. A path's parameter has to be filled in any case. */
function isAmbiguous(input: Input, inputs: Input[]): boolean {
  const label = labelOf(input);
  return inputs.some((other) => {
    if (other === input || (input.in === "path" && other.in !== "path")) return false;
    if (input.required) return labelOf(other) === label;
    // "The contact's ID or email" in the path would take an email too.
    const words =
      other.in === "path" && / or /.test(other.shape.description) ? splitWords(other.shape.description) : [];
    return input.words.every((word) => other.words.includes(word) || words.includes(word));
  });
}

/** The docs give these, or they are no business of a goal's: a secret, a header, a fixed value. */
const needsNoValue = (input: Input): boolean =>
  isSecret(input) || input.in === "header" || input.in === "cookie" || choicesOf(input.shape).length === 1;

function isFile({ shape, item }: Input): boolean {
  const { format, contentMediaType } = (item ?? shape).keywords;
  return format === "binary" || contentMediaType !== undefined;
}

function optionalValues(setting: Setting, inputs: Input[], required: Given[]): Given[] {
  const { seed, action, mostOptional } = setting;
  const hasBody = inputs.some((input) => input.in === "body");
  const isId = ({ words }: Input): boolean => words.join(" ") === "id";
  const usable = inputs.filter(
    (input) =>
      !input.required &&
      !input.isNested &&
      !input.item &&
      !input.shape.isUnion &&
      input.in === (hasBody ? "body" : "query") &&
      input.shape.keywords.deprecated !== true &&
      !needsNoValue(input) &&
      !CONDITIONAL.test(input.shape.description) &&
      // A bare ID names the thing, unless the path does, or the thing is yet to be made.
      (isId(input)
        ? required.length === 0 && action !== "create" && action !== "list"
        : !SPECIAL.test(input.words.join(" ")) && !isAmbiguous(input, inputs)),
  );
  const rank = (input: Input): number => (isId(input) ? 0 : /^(?:name|title|summary)$/.test(input.name) ? 1 : 2);
  const given = [...required];
  for (const input of byTicket(usable, ({ path }) => `${seed} ${path}`).sort((a, b) => rank(a) - rank(b))) {
    if (given.length >= Math.min(ENOUGH, required.length + mostOptional)) break;
    const sample = freshSample(setting, input, given);
    // A time is seldom whole without a second one.
    if (sample?.isClear && !POINT_IN_TIME.test(String(sample.value))) given.push({ input, value: sample.value });
  }
  return given.slice(required.length);
}

/** Puts a goal's times in the order of their inputs, so that no end comes before its start. */
function inOrderOfTime(given: Given[]): Given[] {
  const isLate = ({ input }: Given): number =>
    Number(input.words.some((word) => /^(?:end|to|until|max|before)$/.test(word)));
  const times = given.filter(({ value }) => POINT_IN_TIME.test(String(value))).sort((a, b) => isLate(a) - isLate(b));
  if (new Set(times.map(({ value }) => String(value).length)).size !== 1) return given;
  const values = times.map(({ value }) => value).sort();
  return given.map((each) => ({ ...each, value: values[times.indexOf(each)] ?? each.value }));
}

/** Values for all that a form requires and a little more, the same for the same seed. Undefined where no fair goal can be written. */
export function fillingOf(
  seed: string,
  action: Action,
  form: CitedForm,
  definitions: Definitions,
): Filling | undefined {
  // Where a body takes one of several forms, two of its fields may rule each other out.
  const { isUnion } = shapeOfSchema(form.bodies.find(isWritable)?.schema, definitions);
  const setting = { seed, action, isExact: form.source === "spec", mostOptional: isUnion ? 1 : MOST_OPTIONAL };
  const sendsFile = form.bodies.length > 0 && !form.bodies.some(isWritable);
  const inputs = inputsOf(form, definitions);
  const wanted = inputs.filter((input) => input.required && !needsNoValue(input));
  if (sendsFile || inputs.some((input) => isFile(input))) return undefined;
  const given: Given[] = [];
  for (const input of wanted) {
    const sample =
      input.words.length === 0 || isAmbiguous(input, inputs) ? undefined : freshSample(setting, input, given);
    if (sample) given.push({ input, value: sample.value });
    else if (typeof (input.item ?? input.shape).keywords.pattern === "string") return undefined;
  }
  const all = inOrderOfTime([...given, ...optionalValues(setting, inputs, given)]);
  const isBodyEmpty = inputs.some((input) => input.in === "body") && !all.some(({ input }) => input.in === "body");
  return { given: all, isPartial: given.length < wanted.length || isBodyEmpty };
}

/** How many things make a goal by rule a poorer task: values left to the reader, a quoted goal, too many values. */
export const flawsOf = ({ verb }: Goal, given: Given[], isPartial: boolean): number =>
  [isPartial, verb === "", given.length > 6].filter(Boolean).length;

export const keyValueOf = ({ input, value }: Given): Value => ({
  in: input.in,
  name: input.path,
  value: input.item ? [value] : value,
});
