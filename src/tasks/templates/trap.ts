import { z } from "zod";
import { partId } from "../../records/contract.js";
import type { Question, Task } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { byTicket, inTurns } from "../../util/ticket.js";
import { fill } from "../banks.js";
import { taskFault } from "../check.js";
import type { Material } from "../material.js";
import { deniedFeatures } from "../traps/features.js";
import { type ActionTemplate, idOfLack, type Lack } from "../traps/lack.js";
import { type Offer, offersOf, pairFor } from "../traps/offers.js";
import { deniedActions, lackingActions } from "../traps/resources.js";
import { citing, mayAsk, silence, sourceOf, type Template, TRIES } from "./template.js";

const phrases = z.array(z.string().min(1)).min(1);
const shared = { id: z.string(), question: z.string().includes("{goal}") };
const schema = z.union([
  z.strictObject({ ...shared, action: z.enum(["create", "change", "remove"]), verb: z.string().min(1) }),
  z.strictObject({ ...shared, goal: z.string().min(1), names: phrases, hints: phrases.optional() }),
]);
type Entry = z.output<typeof schema>;

function taskOf({ api, docs }: Material, lack: Lack, offer: Offer, confirmed: boolean): Task {
  const { operation } = offer;
  const ask = (goal: string, expected: boolean): Omit<Extract<Question, { grader: "support" }>, "citation"> => ({
    question: fill(lack.template.question, { api, goal }),
    topic: goal,
    strict: true,
    grader: "support",
    expected,
    reference: expected ? "Yes" : "No",
  });
  const cited = citing(lack.citations);
  return {
    id: idOfLack(lack),
    kind: "trap",
    template: lack.template.id,
    source: sourceOf(docs, cited.citation),
    confirmed,
    parts: [partId.operation(operation)],
    ...ask(lack.goal, false),
    ...cited,
    pair: { ...ask(offer.goal, true), citation: operation.forms[0]?.citations[0] ?? operation.listing },
  };
}

/** What the list of operations lacks: one thing of each resource, then a second and a third. */
function unlisted(material: Material, actions: ActionTemplate[]): Lack[][] {
  const { account } = material;
  const { operations, listings } = account;
  if (listings.length === 0 || !mayAsk(account, account.complete)) return [];
  // In a schema, only a mutation could do what an action asks.
  const mutations = operations.find(({ method }) => method === "mutation")?.listing;
  const isSchema = operations.every(({ protocol, incidental }) => protocol === "graphql" || incidental);
  const lacking = byTicket(lackingActions(material, actions, isSchema && mutations ? [mutations] : listings), idOfLack);
  const byResource = [...groupBy(lacking, ({ subject }) => subject).values()];
  return actions.map((_, at) => byResource.flatMap((lacks) => lacks[at] ?? []));
}

function shortfall({ account }: Material, hasMoreLacks: boolean): string {
  if (hasMoreLacks) return "Too few operations have a short goal in English to pair a trap with.";
  return account.listings.length > 0 && mayAsk(account, account.complete)
    ? "The docs deny too little, and may offer every other action on the API's resources."
    : "The docs deny too little, and no list of operations is known to be complete.";
}

/** Capabilities that the API lacks, those that the docs deny first, each paired with one that it has. */
export const trap: Template<typeof schema> = {
  kind: "trap",
  schema,
  build(material, entries: Entry[]) {
    const { api, docs, account, counts } = material;
    const [actions, features] = [entries.filter((each) => "action" in each), entries.filter((each) => "goal" in each)];
    const denied = [...deniedActions(material, actions), ...deniedFeatures(api, docs, features)];
    const placed = [denied, ...unlisted(material, actions)].flatMap((group, flaws) =>
      group.map((lack) => ({ lack, flaws, kind: entries.indexOf(lack.template) })),
    );
    const lacks = [...groupBy(inTurns(placed), ({ lack }) => idOfLack(lack)).values()].flatMap(
      ([first]) => first?.lack ?? [],
    );
    let offers = offersOf(material);
    const tasks: Task[] = [];
    for (const lack of lacks.slice(0, TRIES * counts.traps)) {
      const offer = tasks.length < counts.traps ? pairFor(lack, offers) : undefined;
      const task = offer && taskOf(material, lack, offer, denied.includes(lack) || account.complete);
      if (!task || taskFault(docs, task)) continue;
      offers = offers.filter(({ goal }) => goal !== offer.goal);
      tasks.push(task);
    }
    const isShort = tasks.length < counts.traps;
    return { tasks, gaps: isShort ? [silence("trap", shortfall(material, lacks.length > tasks.length))] : [] };
  },
};
