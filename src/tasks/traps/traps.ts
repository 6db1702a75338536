import { type Inventory, keyOf, type Operation } from "../../contract/rules/operations/operation.js";
import { withArticle } from "../../contract/words.js";
import type { Citation, Question, Task } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { byTicket, inTurns } from "../../util/ticket.js";
import { fill, templatesOf } from "../banks.js";
import { taskFault } from "../check.js";
import type { Findings, Material } from "../findings.js";
import { completeList } from "./complete.js";
import { absentFeatures, deniedFeatures } from "./features.js";
import { deniedActions, lackingActions, thingOf } from "./resources.js";
import { type Lack, type TrapTemplate, trapTemplateSchema } from "./trap.js";

export const TRAPS_PER_API = 3;
const LONGEST_OFFER = 7;
const USUAL_VERBS: Record<string, string> = { read: "look up", create: "create", change: "update", remove: "remove" };

/** A capability that the API has, worded as a lacking one would be. */
interface Offer {
  operation: Operation;
  action: string;
  goal: string;
  /** It reads "VERB a THING". */
  isPlain: boolean;
}

function offersOf(operations: Operation[]): Offer[] {
  return operations.flatMap((operation) => {
    const [goal] = operation.goals;
    if (
      !goal?.verb ||
      operation.deprecated ||
      operation.doubt?.cause === "conflict" ||
      goal.text.split(" ").length > LONGEST_OFFER
    )
      return [];
    const [thing, verb] = [thingOf(goal, operation.written), USUAL_VERBS[goal.action]];
    const isOne = thing !== undefined && goal.object.endsWith(thing) && verb !== undefined;
    // "Add a member" may not be "create a member", so that verb stays.
    const text = isOne ? `${goal.verb === "add" ? "add" : verb} ${withArticle(thing)}` : goal.text;
    return { operation, action: goal.action, goal: text, isPlain: isOne || /^\w+ an? \w+(?: \w+)?$/.test(text) };
  });
}

const idOf = ({ template, subject }: Lack): string => `${template.id}${subject && `:${subject.replaceAll(" ", "-")}`}`;

/** The same verb on another thing if there is one, else another write, so that the wording does not tell the two apart. */
function pairFor(lack: Lack, offers: Offer[]): Offer | undefined {
  const wanted = "action" in lack.template ? lack.template.action : "create";
  const flawsOf = ({ operation, isPlain, action }: Offer): string =>
    [operation.incidental, !isPlain, action !== wanted, action === "list" || action === "read"].map(Number).join("");
  const [[, best = []] = []] = [...groupBy(offers, flawsOf)].sort(([a], [b]) => compareText(a, b));
  return byTicket(best, ({ operation }) => `${idOf(lack)} ${keyOf(operation)}`)[0];
}

function taskOf({ api, docs }: Material, lack: Lack, offer: Offer): Task | undefined {
  const [citation, ...alsoCited] = lack.citations;
  if (!citation) return undefined;
  const ask = (goal: string, expected: boolean): Omit<Extract<Question, { grader: "support" }>, "citation"> => ({
    question: fill(lack.template.question, { api, goal }),
    grader: "support",
    expected,
    reference: expected ? "Yes" : "No",
  });
  const isSpec = docs.some(({ url, kind }) => url === citation.url && (kind === "openapi" || kind === "graphql"));
  return {
    id: idOf(lack),
    kind: "trap",
    template: lack.template.id,
    source: isSpec ? "spec" : "prose",
    ...ask(lack.goal, false),
    citation,
    ...(alsoCited.length > 0 && { alsoCited }),
    pair: { ...ask(offer.goal, true), citation: offer.operation.citation },
  };
}

/** Denials first, then one lack of each resource, a second of each, and features that the docs never mention. */
function lacksOf({ api, docs }: Material, inventory: Inventory, templates: TrapTemplate[], list: Citation[]): Lack[] {
  const [actions, features] = [
    templates.filter((each) => "action" in each),
    templates.filter((each) => "goal" in each),
  ];

  // In a schema, only a mutation could do what an action asks.
  const mutations = inventory.operations.find(({ method }) => method === "mutation")?.listing;
  const isSchema = inventory.operations.every(({ protocol, incidental }) => protocol === "graphql" || incidental);
  const lacking =
    list.length > 0 ? lackingActions(docs, inventory, actions, isSchema && mutations ? [mutations] : list) : [];
  const byResource = [
    ...groupBy(
      byTicket(
        lacking.filter(({ isNested }) => !isNested),
        idOf,
      ),
      ({ subject }) => subject,
    ).values(),
  ];
  const nth = (at: number): Lack[] => byResource.flatMap((lacks) => lacks[at] ?? []);
  const groups = [
    [...deniedActions(docs, inventory, actions), ...deniedFeatures(api, docs, features)],
    nth(0),
    nth(1),
    list.length > 0 ? absentFeatures(docs, features, list) : [],
    nth(2),
    lacking.filter(({ isNested }) => isNested),
  ];
  const placed = groups.flatMap((group, flaws) =>
    group.map((lack) => ({ lack, flaws, kind: templates.indexOf(lack.template) })),
  );
  return [...groupBy(inTurns(placed), ({ lack }) => idOf(lack)).values()].flatMap(([first]) => first?.lack ?? []);
}

function shortfall(hasMoreLacks: boolean, hasList: boolean): string {
  if (hasMoreLacks) return "Too few operations have a short goal in English to pair a trap with.";
  return hasList
    ? "The docs deny too little, and hint at every other capability that a trap could ask of."
    : "The docs deny too little, and no list of operations is known to be complete.";
}

/** Up to three traps, each paired with a capability of its own. */
export function trapTasks(material: Material, inventory: Inventory): Findings {
  const { docs, banks, unread } = material;
  const templates = templatesOf(banks, "trap", trapTemplateSchema);
  if (templates.length === 0) return { tasks: [], gaps: [] };
  const list = completeList(docs, inventory.operations, unread);
  const lacks = lacksOf(material, inventory, templates, list);
  let offers = offersOf(inventory.operations);
  const tasks: Task[] = [];
  for (const lack of lacks.slice(0, 10 * TRAPS_PER_API)) {
    const offer = pairFor(lack, offers);
    const task = offer && taskOf(material, lack, offer);
    if (!task || taskFault(docs, task)) continue;
    offers = offers.filter(({ goal }) => goal !== offer.goal);
    if (tasks.push(task) === TRAPS_PER_API) return { tasks, gaps: [] };
  }
  const detail = shortfall(lacks.length > tasks.length, list.length > 0);
  return { tasks, gaps: [{ template: "trap", cause: "silent", detail, citations: [] }] };
}
