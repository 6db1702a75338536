import { cite } from "../../../pages/citation.js";
import { formNames } from "../../../request/parsed.js";
import type { Mention } from "../../prose/mentions.js";
import { type Described, parametersIn, ROUTINE_HEADER } from "../../prose/parameters.js";
import type { Section } from "../../prose/sections.js";
import { requiredInSentences } from "../../prose/sentences.js";
import type { Operation, Parameter, Place } from "../operation.js";

const queryNames = ({ query, request }: Mention): string[] => [...formNames(query), ...(request?.query ?? [])];

function sentBy(example: Mention, name: string): Place | undefined {
  const bare = name.replace(/\[\]$/, "");
  if (queryNames(example).includes(bare)) return "query";
  if (example.request?.headers.has(name.toLowerCase())) return "header";
  return example.request?.body.includes(bare) ? "body" : undefined;
}

/** Where a parameter goes: as the examples send it, as its label says, or as the method implies. */
function placeOf({ name, in: said }: Described, method: string, examples: Mention[]): Place | undefined {
  const shown = examples.map((example) => sentBy(example, name)).find(Boolean);
  const stated = said === "path" ? undefined : said;
  if (stated === "header" && /^[a-z]\w*$/.test(name) && !/key|token|auth/i.test(name)) return undefined;
  if (shown) return stated && stated !== shown ? undefined : shown;
  // No example that sends something sends it, so it is nested or not needed after all.
  if (examples.some((example) => (example.request?.body.length ?? 0) > 0)) return undefined;
  return stated ?? (method === "GET" ? "query" : method === "DELETE" ? undefined : "body");
}

/** What a section marks as required, or a doubt where its words and its examples do not settle that. */
export function requirements(
  section: Section,
  examples: Mention[],
): Pick<Operation, "required" | "optional" | "doubt"> {
  const { mention, blocks } = section;
  const { doc, method, path } = mention;
  if (path.startsWith("/{")) {
    const detail = `${method} ${path}: the path starts with a variable, which may stand for more than one segment.`;
    return { required: [], optional: [], doubt: { cause: "silent", detail, citations: [cite(doc, mention)] } };
  }
  const inPath = (name: string): boolean => path.toLowerCase().includes(`{${name.toLowerCase()}}`);
  const described = [...parametersIn(blocks), ...requiredInSentences(section)].filter(
    ({ name, in: place }) => place !== "path" && !inPath(name) && !ROUTINE_HEADER.test(name),
  );
  const marksSome = described.some(({ required }) => required);
  const optional = described
    .filter(({ required }) => required === false || (marksSome && !required))
    .map(({ name }) => name);
  const denied = described.filter(({ required }) => required === false).map(({ name }) => name);
  const required = new Map<string, Parameter>();
  for (const parameter of described.filter((each) => each.required)) {
    const [citation, place] = [cite(doc, parameter), placeOf(parameter, method, examples)];
    // A path's `{id}` is often described under a longer name.
    const mayBeInPath =
      !parameter.in &&
      path.includes("{") &&
      /id$/i.test(parameter.name) &&
      !examples.some((each) => sentBy(each, parameter.name));
    if (!place || mayBeInPath || denied.includes(parameter.name)) {
      const detail = `${method} ${path}: the docs leave open whether or where "${parameter.name}" must be sent.`;
      return { required: [], optional, doubt: { cause: "silent", detail, citations: [citation] } };
    }
    if (!required.has(parameter.name)) required.set(parameter.name, { name: parameter.name, in: place, citation });
  }
  return { required: [...required.values()], optional: optional.filter((name) => !required.has(name)) };
}

/** A request line with no header of its own is often shortened, so only commands and fuller requests count. */
export function shownBy(examples: Mention[]): string[] | undefined {
  const headers = ({ request }: Mention): string[] =>
    [...(request?.headers.keys() ?? [])].filter((name) => !ROUTINE_HEADER.test(name));
  const full = examples.filter(
    (example) => example.form === "example" || headers(example).length > 0 || example.request?.headers.has("host"),
  );
  const names = full.flatMap((example) => [
    ...headers(example),
    ...queryNames(example),
    ...(example.request?.body ?? []),
  ]);
  return full.length > 0 ? names.map((name) => name.toLowerCase()) : undefined;
}
