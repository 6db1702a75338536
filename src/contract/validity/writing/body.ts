import type { Form } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { flattened, type Pair } from "../../request/parsed.js";
import { FORM, isStructured, MULTIPART } from "../body.js";
import { fieldsOf } from "../fit.js";
import { isJson } from "../parameters.js";
import type { Schema, Schemas } from "../schema.js";
import { essenceOf } from "../sent.js";
import { Shape } from "../shape.js";
import { sampleOf, type Wanted, wantedIn } from "./sample.js";
import { queryOf } from "./url.js";

/** The alternative that documents most of the values, and of those the plainest to write. */
function bodyFor(form: Form, wanted: Wanted, definitions: Schemas): { type: string; schema: Schema } {
  const rank = ({ mediaType, schema }: Form["bodies"][number]): number => {
    const { names } = new Shape([schema as Schema], definitions);
    const lacks = wanted.filter((each) => each[0] !== "" && !names.some((name) => wantedIn([each], name).length > 0));
    return lacks.length * 3 + (isJson(mediaType) ? 0 : isStructured(essenceOf(mediaType)) ? 1 : 2);
  };
  const { mediaType = "*/*", schema = true } = form.bodies.toSorted((a, b) => rank(a) - rank(b))[0] ?? {};
  const type = essenceOf(mediaType).replace(/^(?:\*|application)\/\*$/, "application/json");
  return { type: type.replace("*", "example"), schema: schema as Schema };
}

function fieldWords(type: string, value: unknown, shape: Shape): string[] {
  const fields = Object.entries(fieldsOf(value));
  // A form with no field would be no body at all.
  const [first = "example"] = shape.names;
  if (fields.length === 0) fields.push([first, sampleOf(shape.fieldSchemas(first), shape.definitions, [])]);
  const pairs = fields.flatMap(([name, each]): Pair[] => {
    const nested = flattened(name, each);
    return nested.length === 0 || (type !== FORM && isObject(each)) ? [[name, JSON.stringify(each)]] : nested;
  });
  if (type === FORM) return pairs.flatMap(([name, text]) => ["--data-urlencode", `${queryOf([[name, ""]])}${text}`]);
  return pairs.flatMap(([name, text]) => {
    const nodes = [...shape.field(name).nodes, ...shape.field(name).item(0).nodes];
    const isFile = nodes.some(({ format }) => format === "binary") && /^@?[\w. -]+$/.test(text);
    if (isFile) return ["-F", `${name}=@${text.replace(/^@/, "")}`];
    return [/^[@<"\s]|;/.test(text) ? "--form-string" : "-F", `${name}=${text}`];
  });
}

/** The words with which curl sends a form's body. */
export function bodyWords(form: Form, wanted: Wanted, definitions: Schemas): string[] {
  if (wanted.length === 0 && !(form.bodyRequired && form.bodies.length > 0)) return [];
  const { type, schema } = bodyFor(form, wanted, definitions);
  const shape = new Shape([schema], definitions);
  const isUntyped = wanted.length === 0 && shape.nodes.every((node) => !node.type && !node.required);
  const value = isUntyped ? {} : sampleOf([schema], definitions, wanted);
  const header = type === FORM || type === MULTIPART ? [] : ["-H", `Content-Type: ${type}`];
  if (isJson(type)) return [...header, "-d", JSON.stringify(value)];
  if (isStructured(type)) return [...header, ...fieldWords(type, value, shape)];
  const isGiven = wanted.length > 0 && typeof value === "string";
  return [...header, ...(isGiven ? ["--data-raw", value] : ["--data-binary", "@file.bin"])];
}
