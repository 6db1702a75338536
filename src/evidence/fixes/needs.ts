// The changes that would meet the needs which the docs are known to leave unmet.

import { creditOf, type Need, type NeedName } from "../../records/needs.js";
import { SURFACE_NAMES, type Surface } from "../../records/surface.js";
import { groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { count } from "../../util/text.js";
import type { Change } from "./fix.js";

/** A title, which for operations goes on with their number, and what to write. */
type Advice = [title: string, write: string];

const ADVICE: Record<NeedName, Advice> = {
  "base-url": [
    "State the base URL",
    "Give the full address that requests go to, with any version prefix. For self-hosted software, a placeholder host will do.",
  ],
  auth: [
    "Say how to authenticate",
    "Name the header or parameter that carries the credential, show it in a request, and say how to get the first one. If none is needed, say so.",
  ],
  credentials: ["Say how to get a credential", "Name the page, command or request that gives the first key or token."],
  "error-format": ["Show the shape of an error", "Show one error body, and name the fields for its code and message."],
  "error-causes": ["Say what causes each error", "For each failure code, say what in a request brings it about."],
  "rate-limits": [
    "State the rate limits",
    "Give the number of requests and the period, or say that there is no limit.",
  ],
  pagination: [
    "Explain pagination",
    "Say how to ask for the next page and how to tell the last one, or that lists come whole.",
  ],
  example: ["Show one whole request", "Give a request that can be copied: method, full URL, credential and inputs."],
  purpose: ["State the purpose of", "Give each a sentence that tells a newcomer what it does."],
  inputs: [
    "Specify the inputs of",
    "Give each input's place and type, and say whether it is required. Say what any input that you add means.",
  ],
  meanings: ["Explain the inputs of", "Say what each input means, in words beyond its name."],
  response: ["Describe the response of", 'List the fields of each response, show an example, or say "no content".'],
  "when-not": ["Say when not to use", "Name the tool that could be taken for it, and say which is for what."],
  hints: [
    "Set the hints of",
    "Give readOnlyHint, and for a tool that writes destructiveHint, as its description implies.",
  ],
  recovery: ["Mend the errors of", "Have the error for an invalid call name the parameter at fault and what it takes."],
  "exit-codes": ["State the exit codes", "List each code and what it means in the program's help."],
  "machine-output": ["Offer output for programs", "Add a flag such as --json, and name it in the help."],
  "no-prompts": [
    "Offer a way to run without prompts",
    "Add a flag such as --yes or --no-input, and name it in the help.",
  ],
};

/** Where the advice for docs does not fit. */
const OWN_ADVICE: Partial<Record<Surface, Partial<Record<NeedName, Advice>>>> = {
  mcp: {
    purpose: [
      "State the purpose of",
      "Give each a description that tells a model what it does and returns, and hints that agree with it. A title is not shown.",
    ],
    inputs: ["Specify the parameters of", "Give each a type in the input schema, and list the required ones."],
    meanings: ["Explain the parameters of", "Give each a description that says more than its name."],
    response: ["Describe the output of", "Give an output schema, or say in the description what comes back."],
  },
  cli: {
    example: ["Show one whole command line", "Add an example to the help that can be copied."],
    meanings: ["Explain the flags and arguments of", "Say what each means, in words beyond its name."],
  },
};
const FOLLOWERS: Partial<Record<NeedName, NeedName>> = { auth: "credentials", inputs: "meanings", purpose: "hints" };
const MOST_NAMED = 4;

/** An undetermined need is no fault of the docs, and so calls for no fix. */
const isUnmet = (need: Need): boolean => (creditOf(need) ?? 1) < 1;

/** Settling a contradiction explains no input that was unexplained. */
const met = (need: Need): Need => ({
  ...need,
  state: "stated",
  share: need.state === "contradicted" ? need.share : undefined,
});

/** The page that most of them point to. */
function commonPage(needs: readonly Need[]): string | null {
  const pages = needs.flatMap(({ page, citations }) => page ?? citations[0]?.url ?? []);
  return [...groupBy(pages, (page) => page)].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? null;
}

/** The needs that apply only once these are met. A fix covers them too, or they would eat into its points. */
function awakened(own: readonly Need[], all: readonly Need[]): Need[] {
  // Where the lacking inputs are named, their meanings were judged already.
  const blank = own.filter(({ state, lacking }) => state === "missing" && lacking === undefined);
  const following = new Set(blank.map(({ need, operation }) => `${FOLLOWERS[need]} ${operation}`));
  return all.filter(
    ({ need, state, operation }) => state === "not-applicable" && following.has(`${need} ${operation}`),
  );
}

function named({ operation, lacking = [] }: Need): string {
  return `${operation}${lacking.length > 0 ? ` (${listSome(lacking, MOST_NAMED)})` : ""}`;
}

function changeOf(id: string, own: Need[], all: readonly Need[], surface: Surface): Change {
  const [first] = own as [Need];
  const [title, write] = OWN_ADVICE[surface]?.[first.need] ?? ADVICE[first.need];
  const operations = own.flatMap(({ operation }) => operation ?? []);
  const subject = operations.length === 1 ? operations[0] : count(operations.length, SURFACE_NAMES[surface].operation);
  const shared = {
    id,
    need: first.need,
    page: commonPage(own),
    operations,
    mended: [...own, ...awakened(own, all)].map(met),
  };
  if (first.state === "contradicted") {
    const contradictions = own.flatMap((need) => need.contradictions ?? []);
    const others = contradictions.length > 1 ? ` There are ${contradictions.length} such contradictions.` : "";
    return {
      ...shared,
      title: `Settle the contradiction on ${first.need}${operations.length > 0 ? ` in ${subject}` : ""}`,
      why: `${contradictions[0]?.reason ?? first.reason}${others}`,
      write:
        first.need === "hints"
          ? "Find out what the tool does, and correct its hint or its description. A client may run a read-only tool unasked."
          : "Find out which passage is true, and correct or delete the other.",
      contradictions,
    };
  }
  if (operations.length === 0) return { ...shared, title, why: first.reason, write };
  const why = own.length === 1 ? first.reason : `It is lacking for ${listSome(own.map(named), MOST_NAMED)}.`;
  return { ...shared, title: `${title} ${subject}`, why, write };
}

/** One for each general need, and one for all the operations that lack the same thing. */
export function needChanges(
  needs: readonly Need[],
  isCleared: (need: Need) => boolean = () => false,
  surface: Surface = "docs",
): Change[] {
  const idOf = ({ need, state }: Need): string => `${state === "contradicted" ? "conflict" : "need"}:${need}`;
  const unmet = needs.filter((need) => isUnmet(need) && !isCleared(need));
  return [...groupBy(unmet, idOf)].map(([id, own]) => changeOf(id, own, needs, surface));
}
