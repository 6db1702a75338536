import { type Goal, headNounOf } from "../../contract/goal.js";
import { isParameter, isVersion, segmentsOf } from "../../contract/paths.js";
import { actionOf, contentWords, SYNONYMS, splitWords, stem } from "../../contract/words.js";
import { groupBy } from "../../util/collections.js";
import type { Purpose } from "../purposes.js";

/** An operation with the words by which a reader might pick it. */
interface Traits {
  purpose: Purpose;
  /** The same for the versions of one operation. */
  family: string;
  /** What comes before the version in `/billing/v1/status`. */
  service: string;
  signatures: Set<string>;
  /** Of its path, goals and title. */
  words: Set<string>;
  /** Of its path's last name, as `messages` in `/chat/messages/{id}`. */
  ending: string;
}

/** Operations that share a word are compared, but only this many, so that time stays linear. */
const MOST_COMPARED = 300;

/** Equal for goals that say the same: "get all orders" and "list orders". */
function signature({ action, verb, object, isMany }: Goal): string {
  const words = contentWords(object).filter((word) => action !== "list" || word !== "list");
  return [action === "act" ? verb : action, isMany, ...new Set(words.map(stem).sort())].join(" ");
}

function familyOf({ operation, address }: Purpose): Pick<Traits, "family" | "service"> {
  const segments = segmentsOf(address);
  const version = segments.findIndex(isVersion);
  const service = version > 0 && !/^(?:api|rest)$/.test(segments[version - 1] ?? "") ? segments[version - 1] : "";
  const tail = segments.slice(version < 0 ? Number(segments[0] === "api") : version + 1).join("/");
  return { family: `${operation.method} ${tail}`, service: service ?? "" };
}

const areVersions = (one: Traits, other: Traits): boolean =>
  one.family === other.family && (one.service === other.service || one.service === "" || other.service === "");

function traitsOf(purpose: Purpose): Traits {
  const names = segmentsOf(purpose.operation.path).filter((segment) => !isParameter(segment) && !isVersion(segment));
  const texts = [...names, ...purpose.goals.map(({ text }) => text)];
  return {
    purpose,
    ...familyOf(purpose),
    signatures: new Set(purpose.goals.map(signature)),
    words: new Set(texts.flatMap(splitWords).map(stem)),
    ending: contentWords(names.at(-1) ?? "")
      .filter((word) => !actionOf(word))
      .map(stem)
      .sort()
      .join(" "),
  };
}

const endsInParameter = ({ operation }: Purpose): boolean => isParameter(segmentsOf(operation.path).at(-1) ?? "");

/** Whether a reader who wants the goal's action would consider the other operation at all. */
function doesAlike(goal: Goal, own: Purpose, other: Purpose): boolean {
  const [method, otherMethod] = [own.operation.method, other.operation.method];
  const writes = (each: string): boolean => /^(?:POST|PUT|PATCH|mutation)$/.test(each);
  if (method !== otherMethod && !(writes(method) && writes(otherMethod))) return false;
  if (method === "GET" && endsInParameter(own) !== endsInParameter(other) && goal.action === "list") return false;
  // With no goal to go by, a verb in its name tells, as in `/shares.info`.
  const named = splitWords(segmentsOf(other.operation.path).at(-1) ?? "").findLast(
    (word, at) => at > 0 && (actionOf(word) || word === "info"),
  );
  if (other.goals.every(({ verb }) => verb === ""))
    return method === otherMethod && (!named || (actionOf(named) ?? "read") === goal.action);
  const synonyms: readonly string[] = goal.action === "create" ? SYNONYMS.create : [];
  const head = stem(headNounOf(goal.object));
  return other.goals.some(({ action, verb, object }) => {
    const isSameAction = action === "act" ? verb === goal.verb || synonyms.includes(verb) : action === goal.action;
    return isSameAction && stem(headNounOf(object)) === head;
  });
}

/** Tells whether a goal picks out its operation from all the others. */
export class Rivals {
  readonly #described: Map<Purpose, Traits>;
  readonly #families: Map<string, Traits[]>;
  readonly #signatures: Map<string, { traits: Traits }[]>;
  readonly #words: Map<string, { traits: Traits }[]>;

  constructor(purposes: Purpose[]) {
    const described = purposes
      .filter(({ operation }) => !/^(?:HEAD|OPTIONS|subscription)$/.test(operation.method))
      .map(traitsOf);
    const index = (keys: (traits: Traits) => Set<string>): Map<string, { traits: Traits }[]> =>
      groupBy(
        described.flatMap((traits) => [...keys(traits)].map((key) => ({ key, traits }))),
        ({ key }) => key,
      );
    this.#described = new Map(described.map((traits) => [traits.purpose, traits]));
    this.#families = groupBy(described, ({ family }) => family);
    this.#signatures = index(({ signatures }) => signatures);
    this.#words = index(({ words }) => words);
  }

  /** The operation's other versions, which serve its goal as well as it does. */
  versionsOf(purpose: Purpose): Purpose[] {
    const own = this.#described.get(purpose);
    const family = own
      ? (this.#families.get(own.family) ?? [])
          .slice(0, MOST_COMPARED)
          .filter((other) => other !== own && areVersions(own, other))
      : [];
    return family.map((traits) => traits.purpose);
  }

  /**
   * False where another operation has the same goal or is named by it, and where all the goal's words also apply to
   * another of its kind that is no narrower.
   */
  singlesOut(purpose: Purpose, goal: Goal): boolean {
    const own = this.#described.get(purpose);
    if (!own) return false;
    const others = (entries: { traits: Traits }[] = []): Traits[] =>
      entries
        .slice(0, MOST_COMPARED)
        .map(({ traits }) => traits)
        .filter((other) => !areVersions(own, other));
    const isShared = (each: string): boolean => others(this.#signatures.get(each)).length > 0;
    if (isShared(signature(goal))) return false;
    const words = contentWords(goal.object)
      .filter((word) => word !== "list" || goal.action !== "list")
      .map(stem);
    const [rarest] = words.map((word) => this.#words.get(word) ?? []).sort((a, b) => a.length - b.length);
    const alike = others(rarest).filter(
      (other) => words.every((word) => other.words.has(word)) && doesAlike(goal, purpose, other.purpose),
    );
    const isBelow = (other: Traits): boolean =>
      other.purpose.address.startsWith(`${purpose.address}/`) && other.ending !== own.ending;
    const rivals = alike.filter((other) => !isBelow(other));
    const named = [...new Set(words)].sort().join(" ");
    if (rivals.some((other) => other.ending === named && own.ending !== named)) return false;
    // Where a path takes both PUT and PATCH, either may serve to change it.
    const twin = { PUT: "PATCH", PATCH: "PUT" }[purpose.operation.method];
    const hasTwin = twin !== undefined && this.#families.has(own.family.replace(purpose.operation.method, twin));
    // "List orders" is `/orders`, even beside `/orders/archived`; it is not surely `/purchases`.
    const isNamed = own.ending === named && rivals.every((other) => other.ending !== named);
    return !hasTwin && (rivals.length === 0 || isNamed);
  }
}
