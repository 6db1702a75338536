import { type Goal, headOf } from "../../contract/goal.js";
import { isParameter, isVersion, segmentsOf, shapeOf } from "../../contract/paths.js";
import { type Operation, pathOf } from "../../contract/rules/operations/operation.js";
import { actionOf, contentWords, SYNONYMS, splitWords, stem } from "../../contract/words.js";
import { groupBy } from "../../util/collections.js";

/** An operation with the words by which a reader might pick it. */
interface Profile {
  operation: Operation;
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

function familyOf(operation: Operation): Pick<Profile, "family" | "service"> {
  const segments = segmentsOf(shapeOf(pathOf(operation)));
  const version = segments.findIndex(isVersion);

  const service = version > 0 && !/^(?:api|rest)$/.test(segments[version - 1] ?? "") ? segments[version - 1] : "";
  const tail = segments.slice(version < 0 ? Number(segments[0] === "api") : version + 1).join("/");
  return { family: `${operation.method} ${tail}`, service: service ?? "" };
}

const areVersions = (one: Profile, other: Profile): boolean =>
  one.family === other.family && (one.service === other.service || one.service === "" || other.service === "");

function profileOf(operation: Operation): Profile {
  const names = segmentsOf(operation.written).filter((segment) => !isParameter(segment) && !isVersion(segment));
  const texts = [...names, ...operation.goals.map(({ text }) => text)];
  return {
    operation,
    ...familyOf(operation),
    signatures: new Set(operation.goals.map(signature)),
    words: new Set(texts.flatMap(splitWords).map(stem)),
    ending: contentWords(names.at(-1) ?? "")
      .filter((word) => !actionOf(word))
      .map(stem)
      .sort()
      .join(" "),
  };
}

const endsInParameter = ({ written }: Operation): boolean => isParameter(segmentsOf(written).at(-1) ?? "");

/** Whether a reader who wants the goal's action would consider the other operation at all. */
function doesAlike(goal: Goal, own: Operation, other: Operation): boolean {
  const writes = ({ method }: Operation): boolean => /^(?:POST|PUT|PATCH|mutation)$/.test(method);
  if (own.method !== other.method && !(writes(own) && writes(other))) return false;
  if (own.method === "GET" && endsInParameter(own) !== endsInParameter(other) && goal.action === "list") return false;
  // With no goal to go by, a verb in its name tells, as in `/shares.info`.
  const named = splitWords(segmentsOf(other.written).at(-1) ?? "").findLast(
    (word, at) => at > 0 && (actionOf(word) || word === "info"),
  );
  if (other.goals.length === 0)
    return own.method === other.method && (!named || (actionOf(named) ?? "read") === goal.action);
  const synonyms: readonly string[] = goal.action === "create" ? SYNONYMS.create : [];
  const head = stem(headOf(goal.object));
  return other.goals.some(({ action, verb, object }) => {
    const isSameAction = action === "act" ? verb === goal.verb || synonyms.includes(verb) : action === goal.action;
    return isSameAction && stem(headOf(object)) === head;
  });
}

/** Tells whether a goal picks out its operation from all the others. */
export class Rivals {
  readonly #profiles: Map<Operation, Profile>;
  readonly #families: Map<string, Profile[]>;
  readonly #signatures: Map<string, { profile: Profile }[]>;
  readonly #words: Map<string, { profile: Profile }[]>;

  constructor(operations: Operation[]) {
    const profiles = operations.filter(({ method }) => !/^(?:HEAD|OPTIONS|subscription)$/.test(method)).map(profileOf);
    const index = (keys: (profile: Profile) => Set<string>): Map<string, { profile: Profile }[]> =>
      groupBy(
        profiles.flatMap((profile) => [...keys(profile)].map((key) => ({ key, profile }))),
        ({ key }) => key,
      );
    this.#profiles = new Map(profiles.map((profile) => [profile.operation, profile]));
    this.#families = groupBy(profiles, ({ family }) => family);
    this.#signatures = index(({ signatures }) => signatures);
    this.#words = index(({ words }) => words);
  }

  /** The operation's other versions, which serve its goal as well as it does. */
  versionsOf(operation: Operation): Operation[] {
    const own = this.#profiles.get(operation);
    const family = own
      ? (this.#families.get(own.family) ?? [])
          .slice(0, MOST_COMPARED)
          .filter((other) => other !== own && areVersions(own, other))
      : [];
    return family.map((profile) => profile.operation);
  }

  /**
   * `shared`: another operation has the same goal, or is named by it.
   * `contested`: all the goal's words also apply to another operation of its kind, as "list orders" to `/orders/archived`.
   */
  standing(operation: Operation, goal: Goal): "unique" | "contested" | "shared" {
    const own = this.#profiles.get(operation);
    if (!own) return "shared";
    const others = (entries: { profile: Profile }[] = []): Profile[] =>
      entries
        .slice(0, MOST_COMPARED)
        .map(({ profile }) => profile)
        .filter((other) => !areVersions(own, other));
    const isShared = (each: string): boolean => others(this.#signatures.get(each)).length > 0;
    if (isShared(signature(goal))) return "shared";
    const words = contentWords(goal.object)
      .filter((word) => word !== "list" || goal.action !== "list")
      .map(stem);
    const [rarest] = words.map((word) => this.#words.get(word) ?? []).sort((a, b) => a.length - b.length);
    const alike = others(rarest).filter(
      (other) => words.every((word) => other.words.has(word)) && doesAlike(goal, operation, other.operation),
    );
    const isBelow = (other: Profile): boolean =>
      shapeOf(pathOf(other.operation)).startsWith(`${shapeOf(pathOf(operation))}/`) && other.ending !== own.ending;
    const rivals = alike.filter((other) => !isBelow(other));
    const named = [...new Set(words)].sort().join(" ");
    if (rivals.some((other) => other.ending === named && own.ending !== named)) return "shared";
    // Where a path takes both PUT and PATCH, either may serve to change it.
    const twin = { PUT: "PATCH", PATCH: "PUT" }[operation.method];
    const hasTwin = twin !== undefined && this.#families.has(own.family.replace(operation.method, twin));
    return rivals.length > 0 || hasTwin || [...own.signatures].some(isShared) ? "contested" : "unique";
  }
}
