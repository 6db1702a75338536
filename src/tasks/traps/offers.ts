import { withArticle } from "../../contract/words.js";
import { isConfirmed, type Operation } from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import type { Material } from "../material.js";
import { mayAsk } from "../templates/template.js";
import { idOfLack, type Lack } from "./lack.js";
import { thingOf } from "./resources.js";

const LONGEST_OFFER = 7;
const USUAL_VERBS: Record<string, string> = { read: "look up", create: "create", change: "update", remove: "remove" };

/** A capability that the API has, worded as a lacking one would be. */
export interface Offer {
  operation: Operation;
  action: string;
  goal: string;
  /** It reads "VERB a THING". */
  isPlain: boolean;
}

export function offersOf({ account, purposes }: Material): Offer[] {
  return purposes.flatMap(({ operation, goals: [goal] }) => {
    const { deprecated, doubt, forms } = operation;
    const isSure = !deprecated && doubt?.cause !== "conflict" && mayAsk(account, forms.slice(0, 1).some(isConfirmed));
    if (!goal?.verb || !isSure || goal.text.split(" ").length > LONGEST_OFFER) return [];
    const [thing, verb] = [thingOf(goal, operation.path), USUAL_VERBS[goal.action]];
    const isOne = thing !== undefined && goal.object.endsWith(thing) && verb !== undefined;
    // "Add a member" may not be "create a member", so that verb stays.
    const text = isOne ? `${goal.verb === "add" ? "add" : verb} ${withArticle(thing)}` : goal.text;
    return { operation, action: goal.action, goal: text, isPlain: isOne || /^\w+ an? \w+(?: \w+)?$/.test(text) };
  });
}

/** The same verb on another thing if there is one, else another write, so that the wording does not tell the two apart. */
export function pairFor(lack: Lack, offers: Offer[]): Offer | undefined {
  const wanted = "action" in lack.template ? lack.template.action : "create";
  const flawsOf = ({ operation, isPlain, action }: Offer): string =>
    [operation.incidental, !isPlain, action !== wanted, action === "list" || action === "read"].map(Number).join("");
  const [[, best = []] = []] = [...groupBy(offers, flawsOf)].sort(([a], [b]) => compareText(a, b));
  return byTicket(best, ({ operation }) => `${idOfLack(lack)} ${operation.id}`)[0];
}
