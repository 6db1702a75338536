import type { Operation } from "../../../records/contract.js";
import type { Citation } from "../../../records/task.js";
import { groupBy } from "../../../util/collections.js";
import { cite } from "../../pages/citation.js";
import { formNames } from "../../request/parsed.js";
import type { Mention } from "./mentions.js";
import { type Described, parametersIn, ROUTINE_HEADER } from "./parameters.js";
import type { OperationSection } from "./sections.js";
import { requiredInSentences } from "./sentences.js";

type Place = NonNullable<Described["in"]>;

/** A parameter or a top-level field of the body. */
export interface ProseInput extends Pick<Described, "name" | "type" | "description"> {
  in: Place;
  /** False where the docs call it optional, or leave it unmarked while they mark others. */
  required?: boolean;
  citation: Citation;
}

const queryNames = ({ query, request }: Mention): string[] => [...formNames(query), ...(request?.query ?? [])];

function sentBy(example: Mention, name: string): Place | undefined {
  const bare = name.replace(/\[\]$/, "");
  if (queryNames(example).includes(bare)) return "query";
  if (example.request?.headers.has(name.toLowerCase())) return "header";
  return example.request?.body.includes(bare) ? "body" : undefined;
}

const impliedBy = (method: string): Place => (["POST", "PUT", "PATCH"].includes(method) ? "body" : "query");

/** Where a required parameter goes: as the examples send it, as its label says, or as the method implies. */
function placeOf({ name, in: stated }: Described, { method, path }: Mention, examples: Mention[]): Place | undefined {
  const shown = examples.map((example) => sentBy(example, name)).find(Boolean);
  if (stated === "header" && /^[a-z]\w*$/.test(name) && !/key|token|auth/i.test(name)) return undefined;
  if (shown) return stated && stated !== shown ? undefined : shown;
  // No example that sends something sends it, so it is nested or not needed after all.
  if (examples.some((example) => (example.request?.body.length ?? 0) > 0)) return undefined;
  // A path's `{id}` is often described under a longer name.
  if (!stated && path.includes("{") && /id$/i.test(name)) return undefined;
  return stated ?? (method === "DELETE" ? undefined : impliedBy(method));
}

/** What a section says of each input, and a doubt where its words and its examples do not settle what is required. */
export function inputsOf(
  section: OperationSection,
  examples: Mention[],
): { inputs: ProseInput[]; doubt?: Operation["doubt"] } {
  const { mention } = section;
  const { doc, method, path } = mention;
  const doubtOf = (detail: string, citation: Citation): Operation["doubt"] => ({
    cause: "silent",
    detail: `${method} ${path}: ${detail}`,
    citations: [citation],
  });
  const variable = "the path starts with a variable, which may stand for more than one segment.";
  let doubt = path.startsWith("/{") ? doubtOf(variable, cite(doc, mention)) : undefined;
  const isInPath = ({ name, in: place }: Described): boolean =>
    place === "path" || path.toLowerCase().includes(`{${name.toLowerCase()}}`);
  const all = [...parametersIn(section), ...requiredInSentences(section)].filter(
    ({ name }) => !ROUTINE_HEADER.test(name),
  );
  const marksSome = all.some((each) => each.required && !isInPath(each));
  const inputs = [...groupBy(all, ({ name }) => name)].map(([name, same]): ProseInput => {
    const marked = same.find(({ required }) => required);
    const first = marked ?? (same[0] as Described);
    const types = new Set(same.flatMap(({ type }) => type ?? []));
    const type = types.size === 1 ? [...types][0] : undefined;
    const input = {
      name,
      type,
      description: same.find((each) => each.description)?.description,
      citation: cite(doc, first),
    };
    if (same.every(isInPath)) return { ...input, in: "path" };
    const isDenied = same.some(({ required }) => required === false);
    const place = marked && !isDenied && !isInPath(marked) ? placeOf(marked, mention, examples) : undefined;
    if (place) return { ...input, in: place, required: true };
    if (marked) doubt ??= doubtOf(`the docs leave open whether or where "${name}" must be sent.`, input.citation);
    const shown = examples.map((example) => sentBy(example, name)).find(Boolean);
    return {
      ...input,
      in: shown ?? first.in ?? impliedBy(method),
      required: !marked && (isDenied || marksSome) ? false : undefined,
    };
  });
  return {
    inputs: doubt ? inputs.map((input) => (input.required ? { ...input, required: undefined } : input)) : inputs,
    doubt,
  };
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
