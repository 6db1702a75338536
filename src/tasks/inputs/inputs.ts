import { isParameter, isVersion, segmentsOf } from "../../contract/paths.js";
import { actionOf, singular, splitWords } from "../../contract/words.js";
import type { Definitions, Form, Place } from "../../records/form.js";
import { type InputShape, shapeOfSchema } from "./shape.js";

/** A parameter, or a field of the body at any depth, that holds a value or a list of values. */
export interface Input {
  in: Place;
  /** As a key's values name it, such as `items.0.title`. */
  path: string;
  /** The last name in `path`. */
  name: string;
  /** What a goal calls it, in lower case: `["kiln", "id"]`. */
  words: string[];
  /** It and all that holds it must be sent. */
  required: boolean;
  /** It lies within another field than a mere envelope. */
  isNested: boolean;
  shape: InputShape;
  /** Set for a list. */
  item?: InputShape;
}

const DEEPEST = 6;
const MOST_INPUTS = 300;
const WRITABLE = /json|x-www-form-urlencoded|multipart\/form-data|^\*\/\*$/i;
/** A field that only wraps the others. */
const ENVELOPE = /^(?:data|input|attributes|object|body|payload|params|request)$/i;
const BARE_ID = /^(?:id|pk|uuid|uid|gid|sid|key|slug|name|ref)$/i;

export const isWritable = ({ mediaType }: Form["bodies"][number]): boolean => WRITABLE.test(mediaType);

/** Also parts `PartID` and `HTMLBody`, and keeps `IDs` whole. */
const wordsOf = (name: string): string[] =>
  splitWords(name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " "));

/** `{id}` in `/kilns/{id}` is the kiln ID. */
function pathWords(name: string, path: string): string[] {
  const segments = segmentsOf(path);
  const before = segments[segments.findIndex((segment) => segment.includes(`{${name}}`)) - 1] ?? "";
  const isOwned = BARE_ID.test(name) && !isParameter(before) && !isVersion(before) && before !== "api";
  const owner = isOwned && !actionOf(before) ? wordsOf(before).map(singular) : [];
  return [...owner, ...wordsOf(name)];
}

/** The owner's words go first, unless the field's name repeats them. */
const within = (owner: string[], own: string[]): string[] => [...owner.filter((word) => !own.includes(word)), ...own];

function collect(input: Input, definitions: Definitions, found: Input[], depth = 0): void {
  const { shape, path, name } = input;
  if (shape.keywords.readOnly === true || found.length >= MOST_INPUTS) return;
  const item = shape.type === "array" ? shapeOfSchema(shape.keywords.items, definitions) : undefined;
  const holder = item ?? shape;
  const isEnvelope = path === "" || (!item && !input.isNested && ENVELOPE.test(name));
  const isEntered = holder.properties.size > 0 && depth < DEEPEST && (input.required || isEnvelope);
  // What is required and has no required field of its own is left to the reader, who has to be told so.
  if (path !== "" && !(isEntered && (isEnvelope || holder.required.size > 0))) found.push({ ...input, item });
  if (!isEntered) return;
  const owner = isEnvelope ? [] : item ? input.words.map(singular) : input.words;
  for (const [field, schema] of holder.properties) {
    const inner: Input = {
      in: input.in,
      path: [path, item && "0", field].filter(Boolean).join("."),
      name: field,
      words: within(owner, wordsOf(field)),
      required: (input.required || isEnvelope) && holder.required.has(field),
      isNested: !isEnvelope,
      shape: shapeOfSchema(schema, definitions),
    };
    collect(inner, definitions, found, depth + 1);
  }
}

/** All that a request in this form may carry at its top level, and within what it must carry. */
export function inputsOf(form: Form, definitions: Definitions): Input[] {
  const found: Input[] = [];
  for (const { name, in: place, required, schema } of form.parameters) {
    if (place === "querystring") continue;
    const words = place === "path" ? pathWords(name, form.path) : wordsOf(name);
    const shape = shapeOfSchema(schema, definitions);
    const item = shape.type === "array" ? shapeOfSchema(shape.keywords.items, definitions) : undefined;
    found.push({
      in: place,
      path: name,
      name,
      words,
      required: required || place === "path",
      isNested: false,
      shape,
      item,
    });
  }
  const body = form.bodies.find(isWritable);
  if (!body) return found;
  const shape = shapeOfSchema(body.schema, definitions);
  collect({ in: "body", path: "", name: "", words: [], required: true, isNested: false, shape }, definitions, found);
  return found;
}

const SPELLED = new Map([
  ...[
    "id",
    "url",
    "uri",
    "uuid",
    "ip",
    "html",
    "api",
    "sku",
    "sid",
    "gid",
    "ttl",
    "sms",
    "http",
    "json",
    "cc",
    "bcc",
  ].map((word) => [word, word.toUpperCase()] as const),
  ["ids", "IDs"],
  ["urls", "URLs"],
  ["uris", "URIs"],
  ["pk", "ID"],
  ["max", "maximum"],
  ["min", "minimum"],
  ["lat", "latitude"],
  ["lon", "longitude"],
  ["lng", "longitude"],
  ["qty", "quantity"],
  ["q", "search query"],
]);

/** An input's name as plain words: "kiln ID". */
export const labelOf = ({ words }: Pick<Input, "words">): string =>
  words.map((word) => SPELLED.get(word) ?? word).join(" ");

const SECRET =
  /\b(?:password|passwd|passphrase|secret|signature|credentials?|authorization|token|jwt|otp|apikey|(?:api|access|private|auth|consumer) key)\b(?!.* (?:[gs]|uu)?id$)|^(?:auth|sign)$/;

export const isSecret = ({ words, shape, in: place }: Input): boolean =>
  SECRET.test(words.join(" ")) ||
  (place === "query" && words.join(" ") === "key") ||
  shape.keywords.format === "password";
