import { escapeRegExp } from "../../../util/text.js";
import { listOf, type Node, textOf } from "./document.js";

export interface PathVariable {
  name: string;
  /** As between the braces. */
  written: string;
  slashes: boolean;
  pattern?: string;
}

/** What a key of `paths` says. */
export interface PathKey {
  /** With parameters as `{id}`. */
  path: string;
  /** The same, but with `{name=shelves/*}` as `shelves/{name}`. */
  spelled: string;
  variables: PathVariable[];
  /** Query parameters that the key fixes, or only names. */
  query: [name: string, value: string | undefined][];
}

const VARIABLE = /\{((?:[^{}]|\{[\d,]+\})+)\}/g;

function variableOf(written: string): PathVariable & { run?: string[] } {
  const [, before = "", name = "", after = ""] = /^([+*]*)([^=:+*]*)(.*)$/s.exec(written) ?? [];
  const run = after.startsWith("=") ? after.slice(1).split("/") : [];
  if (run.length > 1) {
    const pattern = run.map((step) => (step === "*" ? "[^/]+" : step === "**" ? ".+" : escapeRegExp(step))).join("/");
    return { name: name || written, written, slashes: true, pattern: `^${pattern}$`, run };
  }
  return { name: name || written, written, slashes: before !== "" || /^(?:[+*]|=\*\*|:path|:\.[*+])$/.test(after) };
}

/** `declared` are the names of the operation's path parameters, which some keys write as `:id`. */
export function readPathKey(key: string, declared: string[]): PathKey {
  const whole = key.replace(/\s+/g, "").replace(/\{[?&][^{}]*\}/g, "");
  const [, location = "", query = ""] = /^((?:\{[^{}]*\}|[^?#])*)(?:\?([^#]*))?/.exec(whole) ?? [];
  const braced = location.replace(/(?<=\/):([\w-]+)/g, (all, name) => (declared.includes(name) ? `{${name}}` : all));
  const spell = (written: string): string => {
    const { name, run = ["*"] } = variableOf(written);
    return run.map((step) => (step.startsWith("*") ? `{${name}}` : step)).join("/");
  };
  return {
    path: braced.replace(VARIABLE, (_all, written) => `{${variableOf(written).name}}`),
    spelled: braced.replace(VARIABLE, (_all, written) => spell(written)),
    variables: [...braced.matchAll(VARIABLE)].map(([, written = ""]) => variableOf(written)),
    query: [...new URLSearchParams(query)]
      .filter(([name]) => /^[^{}]+$/.test(name))
      .map(([name, value]) => [name, value === "" || value.includes("{") ? undefined : value]),
  };
}

const MARKS = ["allowReserved", "x-multi-segment", "x-ms-skip-url-encoding"];
const STEP = String.raw`(?:[\w.-]{1,60}|\{[\w-]{1,60}\}|<[\w-]{1,60}>|\[[\w-]{1,60}\]|\*)`;
/** Several segments with no slash before them, which would make them a route or a link. */
const RUN = new RegExp(String.raw`(?<![\w/.:{}<>[\]*-])(["'\x60]?)${STEP}(?:/${STEP})+`, "g");
/** `docs/readme.md`, and not a link such as `a.test/ids.html`. */
const FILE = /^[\w-]+\/.*\.[a-z]{2,4}\.?$/;

/** Whether the words say that a value has slashes, or show its form, such as `shelves/{shelf}`. */
export function describesSlashes(description: string): boolean {
  const sentences = description.split(/(?<=\.)\s/).filter((sentence) => !/\bno\b|not\b|n't|encod/i.test(sentence));
  return sentences.some(
    (sentence) =>
      /\b(?:contain|includ|hold|with)\w* (?:\w+ )?slashes|slash-separated/i.test(sentence) ||
      [...sentence.matchAll(RUN)].some(([run, quote]) => quote !== "" || /[{<[*]/.test(run) || FILE.test(run)),
  );
}

/** What is called a path has slashes, unless its pattern or description rules them out. */
function isCalledPath(name: string, { pattern, description }: Node): boolean {
  const isPath = /^(?:\w*[_-])?(?:file)?path$|[a-z]Path$/.test(name);
  return isPath && pattern === undefined && !/encod|slash/i.test(textOf(description));
}

/** Whether a path parameter's marks, name, pattern, values or description show that it spans segments. */
export function showsSlashes(parameter: Node, keywords: Node): boolean {
  const values = [keywords.default, ...listOf(keywords.examples), ...listOf(keywords.enum)].map(textOf);
  return (
    MARKS.some((mark) => parameter[mark] === true) ||
    isCalledPath(textOf(parameter.name), keywords) ||
    textOf(keywords.pattern)
      .replace(/\[\^[^\]]*\]|^\/(?=\^)|(?<=\$)\/$/g, "")
      .includes("/") ||
    values.some((value) => value.includes("/") && !value.includes("://")) ||
    describesSlashes(textOf(keywords.description))
  );
}
