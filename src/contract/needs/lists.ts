// What structure shows of an API's lists, and of the way through them.
import type { Operation } from "../../records/contract.js";
import type { Citation } from "../../records/task.js";
import { isObject } from "../../util/objects.js";
import { isParameter, segmentsOf } from "../paths.js";
import { partsOf } from "../schema-parts.js";
import { singular, splitWords } from "../words.js";
import { homeOf, lineOf } from "./finding.js";
import type { Ground } from "./ground.js";
import { type DocumentedInput, inputsOf, isFailure } from "./inputs.js";

type Field = Pick<DocumentedInput, "name" | "parts">;

export interface Lists {
  /** Some operation returns a list. */
  exist: boolean;
  /** An input or a response's field that is said to lead to the next part. */
  pager: Citation | undefined;
  /** The names and descriptions on every operation that may return one. */
  words: string[];
}

const ADVANCES = /\b(?:next page|page number|pagination (?:offset|cursor|token))\b/i;
const ON_LISTS = /pagina|paging|cursor|offset|\b(?:lists?|results)\b/i;

const isArray = (parts: Field["parts"]): boolean => parts.some(({ type }) => type === "array");
const says = ({ parts }: Field): string => parts.map(({ description }) => description ?? "").join(" ");

function read(operation: Operation, ground: Ground): Lists {
  const { definitions } = ground.account;
  const { method, path, responses, forms, source, summaries, description } = operation;
  const successes = responses.filter((each) => !isFailure(each));
  const result = successes.flatMap(({ schema }) => partsOf(schema, definitions, ["allOf"]));
  const fieldsOf = (parts: Field["parts"]): Field[] =>
    parts
      .flatMap(({ properties }) => (isObject(properties) ? Object.entries(properties) : []))
      .map(([name, schema]) => ({ name, parts: partsOf(schema, definitions, ["allOf"]) }));
  const fields = fieldsOf(result);
  const envelope = fields.flatMap(({ parts }) => fieldsOf(parts));
  const inputs = inputsOf(forms, definitions);
  const last = (segmentsOf(path).at(-1) ?? "").replace(/\.\w+$/, "");
  const holdsList = fields.some(({ parts }) => isArray(parts));
  const isRead = (method === "GET" || method === "query") && !isParameter(last);
  const exist = isRead && (singular(last) !== last || isArray(result) || (holdsList && fields.length === 1));
  const advances = (field: Field): boolean => source !== "prose" && ADVANCES.test(says(field));
  const input = inputs.find(advances);
  const answered = fields.some(advances) ? (successes[0]?.citation ?? homeOf(operation)) : undefined;
  const all = [...inputs, ...fields];
  const words = [
    ...summaries,
    description,
    ...successes.map((each) => each.description),
    ...(ground.declared(operation)?.operation.responses.flatMap(({ headers }) => headers) ?? []),
    ...[...all, ...envelope].map(({ name }) => splitWords(name).join(" ")),
    ...all.map(says).filter((text) => ON_LISTS.test(text)),
  ];
  return {
    exist,
    pager: input ? lineOf(input.name, [homeOf(operation)], ground.docs) : answered,
    words: exist || holdsList || isArray(result) ? words : [],
  };
}

export function listsOf(ground: Ground): Lists {
  const each = ground.account.operations.map((operation) => read(operation, ground));
  return {
    exist: each.some(({ exist }) => exist),
    pager: each.find(({ pager }) => pager)?.pager,
    words: each.flatMap(({ words }) => words),
  };
}
