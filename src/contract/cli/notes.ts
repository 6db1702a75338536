// What frameworks append to a description in brackets: choices, a default, and whether an input is required.
import type { HelpEntry } from "../../surfaces/cli/help/sections.js";
import { descriptionOf } from "../../surfaces/cli/help/sections.js";

export interface Notes {
  /** Less the notes, so empty where it says nothing of the input's meaning. */
  description: string;
  choices?: string[];
  default?: string;
  required: boolean;
  repeats: boolean;
  /** As yargs gives it. */
  type?: string;
}

const NOTE = /\[([^[\]]*(?:\[\][^[\]]*)?)\]|\(([^()]*)\)/g;
const TYPE = /^(?:boolean|string|number|array|count)$/;
const VALUE = /^(?:"([^"]*)"|'([^']*)'|([^\s"']+))$/;
const NO_DEFAULT = /^(?:none|null|undefined|\w*\[\]|\{\}|)$/i;
const REPEATS =
  /\b(?:repeatable|(?:can|may) be (?:repeated|(?:used|given|specified|supplied|passed) (?:multiple|several|more than)))|\bmultiple times\b/i;

function literal(text: string): string | undefined {
  const found = VALUE.exec(text.trim());
  return found?.[1] ?? found?.[2] ?? found?.[3];
}

/** Whether the text was a note. */
function take(note: string, notes: Notes): boolean {
  const [, key = "", rest = ""] =
    /^(default|choices|possible values|env(?: var)?|alias(?:es)?)(?::\s*|\s+|=)(.*)$/is.exec(note) ?? [];
  if (/^required$/i.test(note)) notes.required = true;
  else if (/^default$/i.test(key)) {
    const value = literal(rest);
    if (value === undefined) return false;
    if (!NO_DEFAULT.test(value)) notes.default = value;
  } else if (/^(?:choices|possible values)$/i.test(key)) {
    const choices = rest.split(/,\s*/).map(literal);
    if (choices.some((each) => each === undefined || /^(?:\.\.\.|…|etc\.?)$/.test(each))) return false;
    notes.choices = choices as string[];
  } else return key !== "" && note.includes(":");
  return true;
}

/** As clap lists choices that have descriptions of their own. */
function listedChoices(lines: readonly string[]): string[] {
  const at = lines.indexOf("Possible values:");
  return at < 0 ? [] : lines.slice(at).flatMap((line) => /^- ([^\s:]+)(?::|$)/.exec(line)?.[1] ?? []);
}

export function notesOf(entry: Pick<HelpEntry, "lines">): Notes {
  const whole = descriptionOf(entry);
  const listed = listedChoices(entry.lines);
  const notes: Notes = {
    description: "",
    required: false,
    repeats: REPEATS.test(whole),
    ...(listed.length > 0 && { choices: listed }),
  };
  const rest = whole.replace(NOTE, (all, square?: string, round?: string) => {
    if (square !== undefined && TYPE.test(square)) {
      notes.type = square;
      return "";
    }
    const parts = (square ?? round ?? "").split(/; |, (?=(?:default|env|preset): )/);
    return parts.map((part) => take(part, notes)).every(Boolean) ? "" : all;
  });
  return {
    ...notes,
    description: rest
      .replace(/\s+/g, " ")
      .replace(/ (?=[.,;](?: |$))/g, "")
      .trim(),
  };
}
