import type { Goal } from "../../contract/goal.js";
import { isParameter, isVersion, segmentsOf } from "../../contract/paths.js";
import { splitWords, stem } from "../../contract/words.js";
import type { Definitions } from "../../records/form.js";
import { groupBy } from "../../util/collections.js";
import { type Input, inputsOf } from "../inputs/inputs.js";
import type { Purpose } from "../purposes.js";

/** Operations that end alike are compared, but only this many, so that time stays linear. */
const MOST_COMPARED = 50;

const stemsOf = (text: string): string[] => splitWords(text).map(stem);
const partsOf = ({ address }: Purpose): string[] => segmentsOf(address.replace(/\.(?:json|xml)$/, ""));

/** `GET tasks` for `/sections/{}/tasks`, and `GET tasks {}` for `/tasks/{}`. */
function endOf(purpose: Purpose): string {
  const parts = partsOf(purpose);
  return [purpose.operation.method, ...parts.slice(parts.findLastIndex((part) => !isParameter(part)))].join(" ");
}

/** The things that its path's parameters name. */
const ownersOf = (purpose: Purpose): string[] =>
  partsOf(purpose).flatMap((part, at, parts) => (isParameter(parts[at + 1] ?? "") ? stemsOf(part).join(" ") : []));

/** Finds another route that takes the same values to the same end, whatever the docs call it. */
export class Detours {
  readonly #ends: Map<string, Purpose[]>;
  readonly #definitions: Definitions;

  constructor(purposes: Purpose[], definitions: Definitions) {
    this.#ends = groupBy(
      purposes.filter(({ operation }) => operation.protocol === "rest"),
      endOf,
    );
    this.#definitions = definitions;
  }

  /** Whether it takes each of the things outside its path, as `/tasks?section=` does for `/sections/{id}/tasks`. */
  #takes({ operation: { forms } }: Purpose, things: string[], counts: (input: Input) => boolean): boolean {
    if (things.length === 0) return true;
    const inputs = forms[0] ? inputsOf(forms[0], this.#definitions).filter(counts) : [];
    const taken = inputs.map(({ words }) =>
      words
        .filter((word) => !/^[gs]?id$/.test(word))
        .map(stem)
        .join(" "),
    );
    return things.every((thing) => taken.includes(thing));
  }

  /** Whether the ID that it needs could as well end its path, as in `/tools/7` for `/tools?id=7`. */
  #hasOwnRoute(own: Purpose): boolean {
    const [form] = own.operation.forms;
    const single = this.#ends.get(`${endOf(own)} {}`)?.find(({ address }) => address === `${own.address}/{}`);
    if (!form || !single) return false;
    const needed = inputsOf(form, this.#definitions).filter((input) => input.required && input.in !== "path");
    return needed.length === 1 && /^ids?$/i.test(needed[0]?.name ?? "");
  }

  /** `versions` are right too, and so no detours. */
  exist(own: Purpose, goal: Goal, versions: Purpose[]): boolean {
    if (this.#hasOwnRoute(own)) return true;
    const [owners, said] = [ownersOf(own), new Set(stemsOf(goal.text))];
    return (this.#ends.get(endOf(own)) ?? []).slice(0, MOST_COMPARED).some((other) => {
      if (other === own || versions.includes(other)) return false;
      const theirs = ownersOf(other);
      const [fewer, more] = [
        owners.filter((each) => !theirs.includes(each)),
        theirs.filter((each) => !owners.includes(each)),
      ];
      if (!this.#takes(other, fewer, (input) => input.in !== "path")) return false;
      if (!this.#takes(own, more, (input) => input.in !== "path" && input.required)) return false;
      if (fewer.length + more.length > 0) return true;
      // With the same values, only a word of its own path tells it from the other.
      const extra = partsOf(own).filter((part) => !partsOf(other).includes(part) && !isVersion(part));
      return extra.length > 0 && !extra.flatMap(stemsOf).some((word) => said.has(word));
    });
  }
}
