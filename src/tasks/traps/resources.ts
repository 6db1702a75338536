import type { Goal } from "../../contract/goal.js";
import { blocksOf, plain, sentencesOf } from "../../contract/pages/blocks.js";
import { cite } from "../../contract/pages/citation.js";
import { isParameter, isVersion, segmentsOf } from "../../contract/paths.js";
import { actionOf, SYNONYMS, singular, splitWords, stem, withArticle } from "../../contract/words.js";
import type { Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { inputsOf } from "../inputs/inputs.js";
import type { Material } from "../material.js";
import type { Purpose } from "../purposes.js";
import type { ActionTemplate, Lack } from "./lack.js";

/** A kind of thing that the API holds, such as "flood warning". */
interface Resource {
  name: string;
  /** Its last word and what its paths call it, as stems. */
  stems: string[];
  /** It is listed under another thing, through which anything may be done to it. */
  isNested: boolean;
}

const OBJECT =
  /^(?:(?:a list of|all|the|an?|one|single|specific|existing|new|available|your) ){0,3}([a-z]{2,20}(?: [a-z]{2,20})?)(?: by (?:its )?ID)?$/;
/** Nobody expects to create or remove these, so they would trap nobody; or they are no things at all. */
const NO_THING =
  /\b(?:details?|info|information|data|stats|statistics|status|count|total|metrics?|results?|settings?|history|summary|version|options?|usage|content|body|value|list|item|type|change|multiple|many|own|current|running|local|public|recent|and|or|of|for|to|in|by|with|from|as|up)s?\b/;
/** A verb this many words from the noun may be said of it. */
const REACH = { before: 5, after: 4 };
const WRITES: Record<ActionTemplate["action"], RegExp> = {
  create: /^(?:POST|PUT|PATCH)$/,
  change: /^(?:PUT|PATCH)$/,
  remove: /^DELETE$/,
};

/** The thing that a goal is about, if it is named plainly: "list flood warnings", "look up one tree". */
export function thingOf({ object, action, verb }: Goal, path: string): string | undefined {
  const bare = object.replace(action === "list" ? /^(?:an? |the )?\w+['’]s / : /^up /, "");
  const name = OBJECT.exec(bare)?.[1];
  const isPlural = (word: string): boolean => singular(word) !== word;
  // "Delete user" has no article, but `/users` shows that users can be counted.
  const isCounted = splitWords(path).some((word) => isPlural(word) && name?.endsWith(singular(word)));
  const isCountable = name !== undefined && (/^(?:an?|one) /.test(bare) || isPlural(name) || isCounted);
  return verb !== "" && action !== "act" && isCountable && !NO_THING.test(singular(name)) ? singular(name) : undefined;
}

function lastName(path: string): string[] {
  const name = segmentsOf(path).findLast((segment) => !isParameter(segment) && !isVersion(segment)) ?? "";
  return splitWords(name)
    .filter((word) => !actionOf(word) && !/^(?:by|pk|one|info)$/.test(word))
    .slice(-1);
}

const needsInput = ({ forms: [form] }: Operation): boolean =>
  (form?.parameters ?? []).some(({ required, in: place }) => required && place === "query");

function resourcesOf(purposes: Purpose[]): Resource[] {
  const named = purposes.flatMap(({ operation, goals: [goal] }) => {
    // Only what can be listed or created is surely a thing, and not a view of one.
    const isThing = goal && /list|create/.test(goal.action) && !operation.incidental && !operation.deprecated;
    const name = isThing ? thingOf(goal, operation.path) : undefined;
    return name ? [{ name, operation }] : [];
  });
  return [...groupBy(named, ({ name }) => name)].map(([name, group]) => ({
    name,
    isNested: group.every(({ operation }) => operation.path.includes("{") || needsInput(operation)),
    stems: [
      ...new Set(
        [...splitWords(name).slice(-1), ...group.flatMap(({ operation }) => lastName(operation.path))].map(stem),
      ),
    ],
  }));
}

/** The stems of everything that the docs, anywhere, speak of doing the action to. */
function spokenOf(pages: string[][], verbs: Set<string>): Set<string> {
  const near = new Set<string>();
  for (const words of pages) {
    for (const [at, word] of words.entries()) {
      if (verbs.has(word))
        for (const other of words.slice(Math.max(0, at - REACH.after), at + REACH.before + 1)) near.add(other);
    }
  }
  return near;
}

/** The stems of everything that an operation may do the action to, by its method, its verb or its parameters. */
function touched({ account, purposes }: Material, action: ActionTemplate["action"], verbs: Set<string>): Set<string> {
  const reads = (method: string): boolean => /^(?:GET|HEAD|OPTIONS|query|subscription)$/.test(method);
  const words = purposes.flatMap(({ operation: { method, path, forms }, goals: all, about }) => {
    const goals = all.filter(({ verb }) => verb !== "");
    if (reads(method) || (goals.length > 0 && goals.every((goal) => /list|read/.test(goal.action)))) return [];
    const fields = forms[0] ? inputsOf(forms[0], account.definitions).filter((input) => input.in !== "path") : [];
    const named = splitWords(`${path} ${about}`).map(stem);
    const isUnclear = method !== "DELETE" && goals.every((goal) => goal.action === "act" && action !== "remove");
    const upserts = action === "change" && fields.some(({ name }) => /conflict|upsert|overwrite/i.test(name));
    const does =
      // What was not read may do anything to what it names.
      forms.length === 0 ||
      upserts ||
      WRITES[action].test(method) ||
      isUnclear ||
      named.some((word) => verbs.has(word) || (action === "remove" && /^un(?!i)\w{3}/.test(word)));
    // What a write carries as a field can be added, changed and removed through it.
    const carried = fields.flatMap(({ name, path: whole }) => (/id$/i.test(name) ? [] : splitWords(whole))).map(stem);
    return does ? [...named, ...carried] : carried;
  });
  const mentioned = account.mentioned.flatMap(({ method, path }) => (reads(method) ? [] : splitWords(path).map(stem)));
  return new Set([...words, ...mentioned]);
}

/** Sentences as stems. Lines stay apart, since a list of operations puts verbs beside other things' names. */
function stemmedLines(docs: Doc[]): string[][] {
  const lines = new Set(docs.filter(({ kind }) => kind !== "graphql").flatMap(({ text }) => text.split(/\n|[.!?] /)));
  return [...lines].map((line) => splitWords(line).map(stem));
}

function lackOf(template: ActionTemplate, { name }: Resource, citations: Citation[]): Lack {
  return { template, subject: name, goal: `${template.verb} ${withArticle(name)}`, citations };
}

/** What a complete list of operations lets nobody do to the API's own resources, under any word. */
export function lackingActions(material: Material, templates: ActionTemplate[], citations: Citation[]): Lack[] {
  const resources = resourcesOf(material.purposes).filter(({ isNested }) => !isNested);
  if (resources.length === 0) return [];
  const lines = stemmedLines(material.docs);
  return templates.flatMap((template) => {
    const verbs = new Set(SYNONYMS[template.action].map(stem));
    const possible = [touched(material, template.action, verbs), spokenOf(lines, verbs)];
    return resources
      .filter(({ stems }) => !stems.some((each) => possible.some((set) => set.has(each))))
      .map((resource) => lackOf(template, resource, citations));
  });
}

const DENIED: Record<ActionTemplate["action"], string> = {
  create: "creat|add",
  change: "updat|edit|modifi|modify|chang",
  remove: "delet|remov",
};
const THROUGH = "(?: (?:through|via|with|using|from|by) (?:the|this) (?:\\w+ )?API)?";

/** "Invoices cannot be deleted", and the like, with no condition. */
function denialOf(action: ActionTemplate["action"]): RegExp {
  const [verb, thing] = [`(?:${DENIED[action]})`, "(?:an? )?([a-z]{2,20}(?: [a-z]{2,20})??)"];
  const forms = [
    `${thing} (?:cannot|can['’]t|can not) be ${verb}ed`,
    `(?:you cannot|you can['’]t|it is not possible to|there is no (?:way|endpoint) to) ${verb}e? ${thing}`,
    `(?:the|this) (?:\\w+ )?API (?:does not|doesn['’]t) (?:support|allow) ${verb}ing ${thing}`,
    `${verb}ing ${thing} is not (?:supported|possible)`,
  ];
  return new RegExp(`^(?:[-*>] )?(?:note: )?(?:${forms.join("|")})${THROUGH}[.!]?$`, "i");
}

/** What the docs say cannot be done to one of the API's resources, where no operation says otherwise. */
export function deniedActions(material: Material, templates: ActionTemplate[]): Lack[] {
  const resources = new Map(resourcesOf(material.purposes).map((resource) => [resource.name, resource]));
  const sentences = material.docs.flatMap((doc) =>
    blocksOf(doc)
      .filter(({ kind, text }) => (kind === "paragraph" || kind === "item") && /not?\b|n['’]t\b/.test(text))
      .flatMap(sentencesOf)
      .filter(({ text }) => text.length < 200)
      .map((sentence) => ({ doc, sentence, text: plain(sentence.text) })),
  );
  return templates.flatMap((template) => {
    const denial = denialOf(template.action);
    let possible: Set<string> | undefined;
    const isPossible = (each: string): boolean => {
      possible ??= touched(material, template.action, new Set(SYNONYMS[template.action].map(stem)));
      return possible.has(each);
    };
    return sentences.flatMap(({ doc, sentence, text }) => {
      const resource = resources.get(singular(denial.exec(text)?.slice(1).find(Boolean)?.toLowerCase() ?? ""));
      if (!resource || resource.stems.some(isPossible)) return [];
      return lackOf(template, resource, [cite(doc, sentence)]);
    });
  });
}
