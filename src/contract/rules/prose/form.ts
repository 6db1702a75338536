import type { CitedForm, CitedWay } from "../../../records/contract.js";
import type { Form, Parameter } from "../../../records/form.js";
import { groupBy } from "../../../util/collections.js";
import { byRules } from "../ways.js";
import type { Placement } from "./bases.js";
import type { Description } from "./describe.js";
import type { ProseInput } from "./inputs.js";

/** Such operations are often open, even where the docs say that every request needs a key. */
const OFTEN_OPEN =
  /\/(?:public|health\w*|ping|status|version|login|signin|signup|register|token|oauth2?|auth|\.well-known)(?:[/.]|$)|token\}/i;

const bareName = ({ name }: ProseInput): string => name.replace(/\[\]$/, "");

function schemaOf({ name, type, description }: ProseInput): Record<string, unknown> {
  return { ...(type && !name.endsWith("[]") && { type }), ...(description && { description }) };
}

const carries = ({ credentials }: CitedWay, input: ProseInput): boolean =>
  credentials.some(({ in: place, name }) => place === input.in && name?.toLowerCase() === input.name.toLowerCase());

/** A credential is needed only where that is certain: an answer that copies the docs' own example must not fail. */
function accessOf({ inputs, isOpen, shown }: Description, { whole }: Placement, ways: CitedWay[]): Form["access"] {
  if (ways.length === 0) return null;
  const marked = ways.filter((way) => inputs.some((input) => input.required && carries(way, input)));
  const ids = [...new Set([...marked, ...ways].map(({ id }) => id))];
  if (marked.length > 0 || isOpen) return { ways: ids, optional: marked.length === 0 };
  const isNeeded = shown
    ? ways.some(({ credentials }) => credentials.some(({ name = "" }) => shown.includes(name.toLowerCase())))
    : !OFTEN_OPEN.test(whole);
  return isNeeded ? { ways: ids, optional: false } : null;
}

function pathParameters(path: string, inputs: ProseInput[]): Parameter[] {
  return [...new Set(path.match(/(?<=\{)[^{}]+(?=\})/g))].map((name) => {
    const description = inputs.find((input) => input.in === "path" && input.name === name)?.description;
    return { name, in: "path", required: true, schema: description ? { description } : {} };
  });
}

/** Rules miss things, so the form asks only for what the docs mark, and allows any other parameter and media type. */
export function formOf(description: Description, address: Placement, ways: CitedWay[]): CitedForm {
  const { operation, citation } = description;
  const sent = description.inputs.filter((input) => input.in !== "path" && !ways.some((way) => carries(way, input)));
  const inputs = [...groupBy(sent, bareName).values()].flatMap(
    (same) => same.find(({ required }) => required) ?? same.slice(0, 1),
  );
  const fields = inputs.filter((input) => input.in === "body");
  const required = fields.filter((field) => field.required).map(bareName);
  const schema = {
    ...(fields.length > 0 && {
      properties: Object.fromEntries(fields.map((each) => [bareName(each), schemaOf(each)])),
    }),
    ...(required.length > 0 && { type: "object", required }),
  };
  const parameters = inputs.flatMap((input): Parameter[] =>
    input.in === "body"
      ? []
      : [{ name: bareName(input), in: input.in, required: input.required === true, schema: schemaOf(input) }],
  );
  const hasBody = fields.length > 0 || !["GET", "HEAD"].includes(operation.method);
  return {
    method: operation.method,
    path: address.path,
    servers: address.servers.map(({ url }) => ({ url })),
    access: accessOf(description, address, ways),
    parameters: [...pathParameters(address.path, description.inputs), ...parameters],
    bodies: hasBody ? [{ mediaType: "*/*", schema }] : [],
    bodyRequired: required.length > 0,
    complete: { query: false, body: false },
    ...byRules(citation, ...inputs.flatMap((input) => (input.required ? [input.citation] : []))),
  };
}
