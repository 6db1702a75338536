// Keeps what the user gave a server or a program out of all that is stored or printed, also where that repeats it.
import { unescape as decodePercents } from "node:querystring";
import { escapeRegExp } from "../util/text.js";
import { redact } from "./docs/redact.js";

export const REDACTED = "REDACTED";
/** Shorter values are too like ordinary words to be taken out. */
const LEAST = { message: 4, page: 8 };
const SECRET_NAME = /token|secret|passw|credential|key|auth|bearer|cookie|header|(?<![a-z])(?:pat|pass|pwd)(?![a-z])/i;
/** One member of a connection string, or of JSON. */
const MEMBER = /(?<![\w-])([\w-]{1,60})["']?\s*[=:]\s*["']?([^\s"',;&{}]+)/g;
/** A flag, or a script, whose name a message needs. */
const NO_SECRET = /^-|^[\w./@-]+\.([cm]?[jt]s|py|jar)$/;
const RANDOM = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{12}|[a-z]{24}|[\da-f]{8}(-[\da-f]{4}){3}/i;

/** A value and what could be repeated of it alone: a token after its scheme, or a member of JSON. */
const piecesOf = (value: string): string[] => [
  value,
  ...value.split(/[\s"',;{}]+|[:=](?=[^/=])/).filter((piece, at, all) => at === all.length - 1 || RANDOM.test(piece)),
];

function patternOf(values: Set<string>, least: number): RegExp {
  const spellings = [...values]
    .filter(({ length }) => length >= least)
    .flatMap((value) => [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)]);
  const longestFirst = spellings.sort((a, b) => b.length - a.length).map(escapeRegExp);
  return new RegExp(longestFirst.join("|") || "(?!)", "g");
}

export class Secrets {
  readonly #given = new Set<string>();
  /** Only these leave a tool's text, since an argument such as `readonly` may well be a word of it. */
  readonly #likely = new Set<string>();

  /** `name` is the variable, flag or parameter that the value came under. */
  add(value: string, name = ""): void {
    const url = value.includes("://") ? URL.parse(value) : null;
    if (url) this.addUrl(url);
    for (const piece of piecesOf(value)) {
      this.#given.add(piece);
      if (SECRET_NAME.test(name) || RANDOM.test(piece)) this.#likely.add(piece);
    }
    for (const [, member = "", piece = ""] of value.matchAll(MEMBER)) {
      if (!SECRET_NAME.test(member)) continue;
      this.#given.add(piece);
      this.#likely.add(piece);
    }
  }

  addUrl({ username, password, pathname, searchParams }: URL): void {
    this.add(decodePercents(password || username), "password");
    // A password too short to be taken out alone is known by its user's name.
    if (password) this.#likely.add(`${username}:${password}`);
    for (const segment of pathname.split("/")) this.add(decodePercents(segment));
    for (const [name, value] of searchParams) this.add(value || name, value && name);
  }

  addArguments(args: readonly string[]): void {
    for (const [at, arg] of args.entries()) {
      const [, name, value] = /^([\w.-]+)=(.*)$/s.exec(arg) ?? [];
      const before = args[at - 1] ?? "";
      if (value !== undefined) this.add(value, name);
      else if (!NO_SECRET.test(arg) || RANDOM.test(arg)) this.add(arg, /^-[^=]*$/.test(before) ? before : "");
    }
  }

  /** For what a failing server says. */
  inMessage(text: string): string {
    return redact(text.replace(patternOf(this.#given, LEAST.message), REDACTED));
  }

  /** For what becomes a page. */
  inJson<T>(value: T): T {
    const pattern = patternOf(this.#likely, LEAST.page);
    const clean = (text: string): string => text.replace(pattern, REDACTED);
    return JSON.parse(JSON.stringify(value), (_key, each) => {
      if (typeof each === "string") return clean(each);
      if (typeof each !== "object" || each === null || Array.isArray(each)) return each;
      return Object.fromEntries(Object.entries(each).map(([key, member]) => [clean(key), member]));
    });
  }
}
