import type { Form } from "../../records/form.js";
import { parseJson } from "../request/json-text.js";
import { isForm, pairsOf } from "../request/parsed.js";
import { isSurePlaceholder } from "../request/placeholder.js";
import { isJson } from "./parameters.js";
import type { Schema, Schemas } from "./schema.js";
import { essenceOf, type Sent } from "./sent.js";
import { Shape } from "./shape.js";
import { formData } from "./text.js";

/** A request's body, read as one of a form's alternatives. */
export interface Body {
  /** Undefined where the form documents no body. */
  schema?: Schema;
  /** `data` is JSON, `fields` came as text, `opaque` has no fields to judge, and `unseen` has some that are not shown. */
  kind: "none" | "data" | "fields" | "opaque" | "unseen";
  value?: unknown;
  fault?: string;
}

export const FORM = "application/x-www-form-urlencoded";
export const MULTIPART = "multipart/form-data";
const BYTES = "application/octet-stream";

export const isStructured = (type: string): boolean => isJson(type) || type === FORM || type.startsWith("multipart/");

function covers(documented: string, type: string): boolean {
  const [before = "", after] = documented.split(/\*(?:.*\*)?/);
  return after === undefined ? documented === type : type.startsWith(before) && type.endsWith(after);
}

/** The type that a body has by its looks. */
function apparentType({ content }: Sent): string | undefined {
  if (content?.kind !== "text") return content?.kind === "parts" ? MULTIPART : undefined;
  if (isSurePlaceholder(content.text.trim())) return undefined;
  return /^\s*[[{]/.test(content.text) ? "application/json" : isForm(content.text) ? FORM : undefined;
}

/** Docs often show `-d` with no Content-Type, so such a body is taken for what it looks like. */
function takes(documented: string, sent: Sent): boolean {
  const apparent = apparentType(sent);
  const type = sent.declared ?? (apparent === MULTIPART ? apparent : undefined);
  // A file may be sent under its own type.
  if (type !== undefined) return covers(documented, type) || (documented === BYTES && !isStructured(type));
  if (apparent === undefined) return documented !== MULTIPART;
  return !isStructured(documented) || documented === apparent || (isJson(documented) && isJson(apparent));
}

function read(sent: Sent, type: string, schema: Schema | undefined, definitions: Schemas): Body {
  const { content } = sent;
  const shape = new Shape([schema], definitions);
  if (content?.kind === "parts") {
    if (!type.startsWith("multipart/")) return { schema, kind: "opaque", fault: `The body is multipart, not ${type}.` };
    // A schema of the file alone says nothing of the parts that carry it.
    const isOfFile = !shape.has("object") && (shape.has("string") || shape.has("array"));
    return { schema, kind: isOfFile ? "opaque" : "fields", value: formData(content.parts, shape) };
  }
  if (content?.kind !== "text" || isSurePlaceholder(content.text.trim())) {
    return { schema, kind: isStructured(type) && schema !== undefined ? "unseen" : "opaque" };
  }
  if (isJson(type)) {
    const value = parseJson(content.text);
    if (value === undefined) return { schema, kind: "opaque", fault: "The body is not valid JSON." };
    return { schema, kind: "data", value };
  }
  if (!isStructured(type)) return { schema, kind: "opaque", value: content.text };
  if (type !== FORM || apparentType(sent) !== FORM)
    return { schema, kind: "opaque", fault: `The body is not ${type}.` };
  return { schema, kind: "fields", value: formData(pairsOf(content.text), shape) };
}

/** The body as each alternative that takes its media type would read it. There is always one. */
export function bodiesOf(form: Form, sent: Sent, definitions: Schemas): Body[] {
  const bodies = form.bodies.map(({ mediaType, schema }) => ({ type: essenceOf(mediaType), schema: schema as Schema }));
  if (!sent.content || (sent.content.kind === "text" && sent.content.text === "")) {
    // `-d ''` sends a form with no fields, and to an operation that takes no form, nothing.
    const isEmptyForm = (type: string): boolean => sent.content !== undefined && type === FORM && takes(type, sent);
    const empty = bodies.map(
      ({ type, schema }): Body =>
        isEmptyForm(type) ? { schema, kind: "fields", value: {} } : { schema, kind: "none" },
    );
    return empty.length > 0 ? empty : [{ kind: "none" }];
  }
  const own = sent.declared ?? apparentType(sent) ?? "text/plain";
  if (bodies.length === 0) return [read(sent, own, undefined, definitions)];
  const taking = bodies.filter(({ type }) => takes(type, sent));
  // A body that looks like JSON is not excused from its schema by an alternative in XML.
  const likely = taking.filter(({ type }) => isStructured(type) === isStructured(own) || type.includes("*"));
  const chosen = likely.length > 0 && apparentType(sent) ? likely : taking;
  if (chosen.length > 0) {
    return chosen.map(({ type, schema }) => read(sent, type.includes("*") ? own : type, schema, definitions));
  }
  const fault = `The body is sent as ${own}, and the operation takes ${[...new Set(bodies.map(({ type }) => type))].join(" or ")}.`;
  return [{ ...read(sent, own, undefined, definitions), fault }];
}
