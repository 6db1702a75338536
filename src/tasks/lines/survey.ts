import { isLong } from "../../contract/lines/fields.js";
import type { Account, CitedForm } from "../../records/contract.js";
import { isObject } from "../../util/objects.js";
import type { Material } from "../material.js";
import type { Candidate } from "../requests/candidates.js";
import { askableOf, type Command, summaryOf } from "./drafts.js";

/** A question names a flag by its words, so it needs a long spelling. An inherited one is asked of the command that lists it. */
function withOwnFlags(form: Command["form"]): CitedForm {
  const own = form.syntax.flags.filter(({ inherited, spellings }) => !inherited && spellings.some(isLong));
  const bodies = form.bodies.map(({ mediaType, schema }) => {
    const all = isObject(schema) && isObject(schema.properties) ? Object.entries(schema.properties) : [];
    const properties = Object.fromEntries(all.filter(([field]) => own.some(({ name }) => name === field)));
    return { mediaType, schema: { type: "object", properties } };
  });
  return { ...form, bodies };
}

/** The commands whose details can be asked for: those that a summary tells from all others. */
export function surveyCommands(account: Account): Pick<Material, "purposes" | "candidates"> {
  const candidates = askableOf(account).flatMap(({ operation, form }): Candidate[] => {
    const { quote: text, others } = summaryOf(account, operation) ?? {};
    if (text === undefined || others?.length) return [];
    const goal = { text, verb: "", object: text, action: "act" as const, isMany: false };
    return [{ operation, form: withOwnFlags(form), goal, versions: [], flaws: 0 }];
  });
  return { purposes: [], candidates };
}
