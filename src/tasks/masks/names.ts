import type { Account } from "../../records/contract.js";
import type { Form, Key, Server } from "../../records/form.js";
import type { Task } from "../../records/task.js";
import { accepted, type Truth } from "../../records/truth.js";
import { rewriteForm, rewriteRoute, rewriteServer, rewriteTruth, rewriteWay } from "./rewrite.js";
import { type Rewrite, rewriteData, rewriteSchema } from "./schema.js";
import { isStandardName, isStandardSegment } from "./standard.js";
import { isDistinctive, wordsOf } from "./tokens.js";

/** What the contract and the tasks call things, less what must stay. The docs decide which can be masked. */
export interface Names {
  /** Masked wherever they stand. */
  words: Set<string>;
  /** Those of the words that name a header, in lower case. */
  headers: Set<string>;
  /** Masked in paths. */
  segments: Set<string>;
}

export function keysOf(truth: Truth): Key[] {
  if (truth.grader !== "request" && truth.grader !== "graphql" && truth.grader !== "call") return [];
  return accepted<{ key?: Key | undefined }>(truth.expected).flatMap(({ key }) => key ?? []);
}

function literalSegments(address: string): string[] {
  const path = address.replace(/\{[^{}]*\}|<[^<>]*>/g, "{}").replace(/^[^/]*\/\/[^/]*|[?#].*/g, "");
  // The `v` of `/v{version}` is part of a word that the docs also show whole.
  const whole = [...path.matchAll(/\/([A-Za-z][\w-]*)(?![\w{-])/g)];
  return whole.flatMap((found) => wordsOf(found[1] as string).slice(0, 1));
}

/** Words that fill a path's parameters. The docs show them both in a path and alone, so a mask would split them in two. */
function fillingsOf(account: Account, keys: Key[]): Set<string> {
  const found = new Set<string>();
  const add = (text: string): string => {
    for (const word of wordsOf(text)) found.add(word);
    return text;
  };
  const forms: Form[] = [...account.operations, ...keys].flatMap((each): Form[] => each.forms);
  const servers: Server[] = [...account.servers, ...forms.flatMap((form) => form.servers ?? [])];
  const addChoice: Rewrite = (text, role) => (role === "choice" ? add(text) : text);
  for (const { variables = {} } of servers) {
    // A default that is a path of its own is masked alike in both places.
    for (const { values = [], default: usual = "" } of Object.values(variables)) {
      for (const value of [...values, usual]) if (!value.includes("/")) add(value);
    }
  }
  for (const { in: place, schema } of forms.flatMap(({ parameters }) => parameters)) {
    if (place !== "path") continue;
    const reference = typeof schema === "object" && typeof schema.$ref === "string" ? schema.$ref.split("/").pop() : "";
    rewriteSchema(schema, addChoice);
    if (reference && Object.hasOwn(account.definitions, reference)) {
      rewriteSchema(account.definitions[reference] ?? true, addChoice);
    }
  }
  for (const { in: place, value } of keys.flatMap(({ values }) => values))
    if (place === "path") rewriteData(value, add);
  return found;
}

function walk(account: Account, tasks: readonly Task[], visit: Rewrite): void {
  for (const server of account.servers) rewriteServer(server, visit);
  for (const way of account.ways) rewriteWay(way, visit);
  for (const schema of Object.values(account.definitions)) rewriteSchema(schema, visit);
  for (const { method, path, forms, responses, details = [] } of account.operations) {
    rewriteRoute({ method, path }, visit);
    for (const form of forms) rewriteForm(form, visit);
    for (const { schema = true } of responses) rewriteSchema(schema, visit);
    for (const detail of details) rewriteTruth(detail, visit);
  }
  for (const task of tasks) rewriteTruth(task, visit);
}

export function namesOf(account: Account, tasks: readonly Task[]): Names {
  const [words, headers, segments] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const brand = new Set(wordsOf(account.api.toLowerCase()));
  const schemes = new Set<string>();
  const seen = new Set<string>();
  walk(account, tasks, (text, role) => {
    if (role === "text" || role === "value" || seen.has(`${role} ${text}`)) return text;
    seen.add(`${role} ${text}`);
    if (role === "scheme") schemes.add(text.toLowerCase());
    else if (role === "address") for (const word of literalSegments(text)) segments.add(word);
    else if (role === "choice") {
      if (/^[\w-]+$/.test(text))
        for (const word of wordsOf(text)) if (/-/.test(word) || isDistinctive(word)) words.add(word);
    } else if (!/[\s/]/.test(text)) {
      for (const word of wordsOf(text)) {
        words.add(word);
        if (role === "header") headers.add(word.toLowerCase());
      }
    }
    return text;
  });
  for (const segment of segments) if (isDistinctive(segment)) words.add(segment);
  const fillings = fillingsOf(account, tasks.flatMap(keysOf));
  const stays = (word: string): boolean =>
    word.length < 2 || isStandardName(word) || brand.has(word.toLowerCase()) || schemes.has(word.toLowerCase());
  return {
    words: new Set([...words].filter((word) => !stays(word))),
    headers,
    segments: new Set([...segments].filter((word) => !isStandardSegment(word) && !fillings.has(word))),
  };
}
