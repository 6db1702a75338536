import type { Form, Key } from "../../records/form.js";
import { isCommand } from "../lines/fields.js";
import { writeLine } from "../lines/write.js";
import { isTool, writeToolCall } from "../mcp/key.js";
import type { Pair } from "../request/parsed.js";
import { waysOf } from "./access.js";
import { isGraphql } from "./graphql.js";
import { bareForm, definitionsOf } from "./slice.js";
import { bodyWords } from "./writing/body.js";
import { writeGraphql } from "./writing/graphql.js";
import { inputsOf, secretOf } from "./writing/inputs.js";
import { encoded, quoted, variable } from "./writing/quote.js";
import type { Wanted } from "./writing/sample.js";
import { urlOf } from "./writing/url.js";

function headerWords([name, value]: Pair): string[] {
  const isBasic = /^authorization$/i.test(name) && /^basic /i.test(value);
  return isBasic ? ["-u", `${variable("USERNAME")}:${variable("PASSWORD")}`] : ["-H", `${name}: ${value}`];
}

function methodWords(method: string, hasBody: boolean): string[] {
  if (method === "HEAD") return ["-I"];
  return method === "GET" && !hasBody ? [] : ["-X", method];
}

/** A request that passes a key: one curl command, a GraphQL operation, a tool call or a command line. Secrets and unstated ids are `$NAME`. */
export function writeRequest(key: Key): string {
  if (key.forms.some(isTool)) return writeToolCall(key);
  if (key.forms.some(isCommand)) return writeLine(key);
  const form = bareForm(key.forms[0] as Form);
  const definitions = definitionsOf([form], key.definitions);
  const fields: Wanted = key.values.filter((each) => each.in === "body").map(({ name, value }) => [name, value]);
  if (isGraphql(form)) return writeGraphql(form, fields, definitions);

  const credentials = waysOf(form, key.ways)[0]?.credentials ?? [];
  const secrets: Wanted = credentials
    .filter((each) => each.in === "body")
    .map((each) => [each.name ?? "", secretOf(each)]);
  const inputs = inputsOf(form, key.values, credentials, definitions);
  const url = urlOf(form, form.servers?.[0] ?? key.servers[0], inputs);
  const cookies = inputs.cookie.map(([name, value]) => `${name}=${encoded(value)}`).join("; ");
  const body = bodyWords(form, [...fields, ...secrets], definitions);
  const words = [
    // Without it, curl takes brackets for a range of URLs.
    ...(/[[\]{}]/.test(url) ? ["-g"] : []),
    ...methodWords(form.method, body.length > 0),
    url,
    ...inputs.header.flatMap(headerWords),
    ...(cookies ? ["-b", cookies] : []),
    ...body,
  ];
  return ["curl", ...words.map(quoted)].join(" ");
}
