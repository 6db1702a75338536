import type { Signal } from "../../../records/corpus.js";
import { isPastALimit } from "../../../records/receipt-limit.js";
import { count } from "../../../util/text.js";
import { type Reader, textOf, type Visit } from "../crawl/reader.js";
import { note } from "../net/client.js";
import { Miss } from "../net/miss.js";
import type { Ask } from "../net/requester.js";
import { isHtml } from "../page/read.js";
import type { Plan } from "../plan.js";

/** What every search for a signal needs. */
export interface Site {
  plan: Plan;
  reader: Reader;
  entry: Visit;
  origin: string;
  /** The scan is of a site on loopback. */
  isLocal: boolean;
  /** The folders of the entry page, deepest first and ending with the root. Each has a final slash. */
  folders: string[];
  /** The folders where the site may keep its own files: a site need not stand at the root. */
  homes: string[];
}

export function foldersOf(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const segments = pathname
    .replace(/\/[^/]*\.[a-z]{2,8}$/i, "")
    .split("/")
    .filter(Boolean);
  return Array.from({ length: segments.length + 1 }, (_, up) =>
    [origin, ...segments.slice(0, segments.length - up), ""].join("/"),
  );
}

export const within = (folders: string[], ...names: string[]): string[] =>
  folders.flatMap((folder) => names.map((name) => folder + name));

export interface Search<T> {
  /** The file, as evidence names it. */
  name: string;
  /** Where the site says that it is: a miss there is a broken signal. */
  declared?: string[];
  /** Where it should be: a block or a fault there leaves the signal unchecked. */
  usual: string[];
  /** Further guesses, which count only where something is there. */
  rare?: string[];
  /** The most guesses to make. */
  most?: number;
  ask?: Ask;
  /** What a body holds, or why it is not the file, or the miss of another file that leaves this open. */
  read(visit: Visit): T | string | Miss | Promise<T | string | Miss>;
  fix: string;
}

export type Result<T> = { visit: Visit; value: T } | { signal: Signal };

const FIXES = {
  blocked: "Let a plain fetch read it: exempt it from logins, bot challenges and robots.txt rules.",
  unknown: "Fetch again. If the fault stays, see why that URL does not answer.",
};

export function found(url: string, evidence: string): Signal {
  return { state: "found", url, evidence, fix: null };
}

export function unchecked(state: "blocked" | "unknown", url: string | null, reason: string): Signal {
  const lead =
    state === "blocked" ? "The site keeps a plain fetch from it, so it counts as absent" : "It could not be checked";
  return { state, url, evidence: `${lead}: ${reason}.`, fix: FIXES[state] };
}

/** Tells a site that fails on what it lacks from one that has just gone down. */
async function isUp({ reader, entry }: Site): Promise<boolean> {
  const answer = await reader.client.get(entry.answer.url, { accept: "*/*", again: true });
  note(answer, "control", "the entry once more, to learn whether the site still answers");
  return !answer.miss;
}

/** What a miss at a usual place says of a signal. Some hosts deny every path that does not exist, or give it a 500. */
async function uncheckedBy({ answer }: Visit, site: Site): Promise<Signal | undefined> {
  const { reader, entry } = site;
  const { miss, receipt } = answer;
  if (!miss || miss.isDead) return undefined;
  if ((miss.kind === "denied" || receipt.status === 500) && !entry.answer.miss) {
    const control = await reader.control(receipt.url, "");
    if (control.answer.miss?.message === miss.message && (miss.isBlock || (await isUp(site)))) return undefined;
  }
  return unchecked(miss.isBlock ? "blocked" : "unknown", receipt.url, miss.message);
}

/** Whether a 200 is the site's way of saying that nothing is there. */
async function isSoftMiss(visit: Visit, { reader }: Site): Promise<boolean> {
  const { answer } = visit;
  return isHtml(textOf(answer), answer.receipt.type) || !(await reader.control(answer.receipt.url)).answer.miss;
}

/** A file past a limit of ours may be sound. An HTML page is no signal's file, whatever its size. */
function limitMiss({ answer, error }: Visit): Miss | undefined {
  const isOpen = error !== undefined && isPastALimit(answer.receipt) && !isHtml(textOf(answer), answer.receipt.type);
  return isOpen ? new Miss("over-limit", error.replace(/\.$/, "")) : undefined;
}

/** Tries a signal's places in order, until one holds a valid body. */
export async function search<T extends object>(site: Site, what: Search<T>): Promise<Result<T>> {
  const { name, declared = [], usual, rare = [], fix } = what;
  // What lies beside a single file may belong to another API.
  const isAlone = site.plan.folder?.isAlone === true;
  const guesses = isAlone ? [] : [...new Set([...usual, ...rare])].slice(0, what.most);
  const urls = [...new Set([...declared, ...guesses])];
  let broken: Signal | undefined;
  let open: Signal | undefined;
  for (const url of urls) {
    const isDeclared = declared.includes(url);
    const isExpected = isDeclared || usual.includes(url);
    const visit = await site.reader.visit(url, isExpected ? what.ask : { ...what.ask, retries: 0 });
    const { answer } = visit;
    const value = answer.miss ? answer.miss.message : (limitMiss(visit) ?? (await what.read(visit)));
    if (value instanceof Miss) {
      open ??= unchecked(value.isBlock ? "blocked" : "unknown", answer.url, value.message);
      continue;
    }
    if (typeof value !== "string") {
      if (answer.receipt.outcome !== "page") note(answer, "signal", name);
      return { visit, value };
    }
    if (answer.miss && !answer.miss.isDead) {
      if (isExpected) open ??= await uncheckedBy(visit, site);
    } else if (isDeclared || (!answer.miss && !(await isSoftMiss(visit, site)))) {
      const evidence = `${isDeclared ? "The site names this" : "There is a file at this"} URL as its ${name}, but ${answer.miss ? "it gives " : ""}${value}.`;
      broken ??= { state: "broken", url: answer.receipt.url, evidence, fix };
      if (!answer.miss) note(answer, "invalid", value);
    } else if (!answer.miss && visit !== site.entry) note(answer, "soft-404", `it is no ${name}: ${value}`);
  }
  const evidence = isAlone
    ? `The file leads to no ${name}.`
    : `No ${name} at the ${count(urls.length, "place")} tried.`;
  return { signal: broken ?? open ?? { state: "absent", url: null, evidence, fix } };
}

/** Why a visit is not a Markdown or text file of its own; undefined where it is one. */
export async function notText(visit: Visit, { reader }: Site): Promise<string | undefined> {
  const { content, answer, error } = visit;
  if (content?.kind === "html") return "it is an HTML page";
  if (content?.kind !== "markdown" && content?.kind !== "text") return error ?? "it is not Markdown";
  if (content.text.trim() === "") return "it is empty";
  const extension = (url: string): string | undefined => /\.\w+$/.exec(new URL(url).pathname)?.[0];
  const strayed = /\/(index\.\w+)?$/.test(answer.url) && !/\/(index\.\w+)?$/.test(answer.receipt.url);
  if (strayed && extension(answer.receipt.url)) return "it redirects to the home page";
  return (await reader.isCatchAll(visit)) ? "the site answers any path with this text" : undefined;
}

export function jsonOf({ answer }: Visit): unknown {
  try {
    return JSON.parse(textOf(answer));
  } catch {
    return undefined;
  }
}
