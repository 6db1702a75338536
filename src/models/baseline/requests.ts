import { quote } from "shlex";
import { find, findUrl, HEADER, ranked, type Text } from "./units.js";
import { anyValue, firstSentence, type InputLine, type Literal, placeValues } from "./values.js";

const OPERATION = /\b(GET|POST|PUT|PATCH|DELETE)\b[ \t`*|]{1,8}(\/[^\s`|"')]*|https?:[^\s`|"')]+)/;
const PATH_PARAMETER = /\{([\w-]+)\}|(?<=\/):(\w+)/g;
const REQUIRED = /\brequired\b/i;

/** Docs write a path with or without the base URL's own. */
function address(base: string | undefined, path: string): string {
  const [, origin, prefix = ""] = /^(https?:\/\/[^/]+)(.*?)\/?$/.exec(base ?? "") ?? [];
  if (origin === undefined || !path.startsWith("/")) return path;
  return origin + (path.startsWith(`${prefix}/`) ? "" : prefix) + path;
}

/** The query parameters and top-level fields: the first name in code of each line, or of each clause that requires one. */
function fieldsOf({ units }: Text, operation: string): InputLine[] {
  const own = units.filter(({ section }) => OPERATION.exec(section)?.[0] === operation);
  const fields = own.flatMap(({ text, line }) => {
    const [, listed] = /^[-*|] *`([\w-]+)`/.exec(line) ?? [];
    if (listed !== undefined) return { name: listed, line };
    const [, name] = (REQUIRED.test(text) && !/^\s/.test(line) && /`(\w+)`/.exec(text)) || [];
    return name === undefined ? [] : { name, line: text };
  });
  const sent = fields.filter(({ line }) => !/\b(?:path|header|cookie)\b/.test(line.split(": ", 1)[0] as string));
  return sent.filter(({ name }, at) => sent.findIndex((other) => other.name === name) === at);
}

function bodyOf(fields: (InputLine & { value: Literal })[], section: string): string[] {
  if (fields.length === 0) return [];
  if (section.includes("x-www-form-urlencoded")) {
    return fields.map(({ name, value }) => `--data-urlencode ${quote(`${name}=${value}`)}`);
  }
  const entries = fields.map(({ name, line, value }) => [name, /\barray\b/.test(line) ? [value] : value]);
  return ['-H "Content-Type: application/json"', `-d ${quote(JSON.stringify(Object.fromEntries(entries)))}`];
}

export function writeCurl(text: Text, goal: string): string | undefined {
  const unit = ranked(text, firstSentence(goal)).find(({ section }) => OPERATION.test(section));
  const operation = unit && (OPERATION.exec(unit.text) ?? OPERATION.exec(unit.section));
  if (!operation) return undefined;
  const [written, method = "", path = ""] = operation;
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([line, braced, bare]) => ({
    name: `${braced ?? bare}`,
    line,
  }));
  const fields = fieldsOf(text, written).filter(({ name }) => !inPath.some((each) => each.name === name));
  const values = placeValues(goal, [...inPath, ...fields]);
  const filled = inPath.reduce((so, each) => so.replace(each.line, () => String(values.get(each) ?? each.line)), path);
  const sent = fields
    .filter((field) => values.has(field) || REQUIRED.test(field.line))
    .map((field) => ({ ...field, value: values.get(field) ?? anyValue(field) }));
  const inQuery = sent.filter(({ line }) => method === "GET" || method === "DELETE" || line.includes("(query"));
  const query = inQuery
    .map(({ name, value }) => `${name}=${encodeURIComponent(String(value).toWellFormed())}`)
    .join("&");
  const url = address(findUrl(text, "base URL server"), filled) + (query && `?${query}`);
  const header = find(text, "API key token header authorization", HEADER);
  const credential = header ? [`-H "${header}: ${header === "Authorization" ? "Bearer " : ""}KEY"`] : [];
  const body = bodyOf(
    sent.filter((field) => !inQuery.includes(field)),
    unit.section,
  );
  return ["curl -X", method, quote(url), ...credential, ...body].join(" ");
}

/** A field of a schema follows its description. */
export function writeGraphql(text: Text, goal: string): string | undefined {
  const [best] = ranked(text, firstSentence(goal));
  if (!best) return undefined;
  const at = best.section.indexOf(best.text);
  const [, field, parameters = "", type = ""] =
    /^\s*(\w+)(?:\(([^)]*)\))?: *\[*(\w*)/m.exec(best.section.slice(at)) ?? [];
  const operation = [...best.section.slice(0, at).matchAll(/\btype (Query|Mutation)\b/g)].at(-1)?.[1] ?? "query";
  const inputs = [...parameters.matchAll(/(\w+): *[\w[\]!]+/g)].map(([line, name = ""]) => ({ name, line }));
  const values = placeValues(goal, inputs);
  const given = inputs
    .filter((input) => values.has(input) || input.line.endsWith("!"))
    .map((input) => `${input.name}: ${JSON.stringify(values.get(input) ?? anyValue(input))}`)
    .join(", ");
  const selection = text.docs.includes(`type ${type} `) ? " { __typename }" : "";
  return field && `${operation.toLowerCase()} { ${field}${given && `(${given})`}${selection} }`;
}
