// Matches text against `a/{b}.json`. It builds no regex, since a spec could make one that never ends.
import { isPlaceholder } from "../request/placeholder.js";

/** A gap in a template. It takes `text` within a segment, `segments`, a `placeholder`, or an undocumented `prefix`. */
export interface Hole {
  name: string;
  takes: "text" | "segments" | "placeholder" | "prefix";
}
export type Template = (string | Hole)[];

export interface Filling extends Hole {
  start: number;
  text: string;
}

export function templateOf(text: string, takes: (name: string) => Hole["takes"]): Template {
  return text
    .split(/\{([^{}]*)\}/)
    .map((part, at) => (at % 2 === 0 ? part : { name: part, takes: takes(part) }))
    .filter((part) => part !== "");
}

function fills({ takes }: Hole, text: string): boolean {
  if (takes === "prefix") return true;
  return takes === "placeholder" ? isPlaceholder(text) || isPlaceholder(text.toUpperCase()) : text !== "";
}

/** What stands in each hole, the earlier ones taking least. Undefined if the text does not fit. */
export function fill(template: Template, text: string): Filling[] | undefined {
  const failed = new Set<number>();
  const from = (at: number, start: number): Filling[] | undefined => {
    const part = template[at];
    if (part === undefined) return start === text.length ? [] : undefined;
    if (typeof part === "string") return text.startsWith(part, start) ? from(at + 1, start + part.length) : undefined;
    const state = at * (text.length + 1) + start;
    if (failed.has(state)) return undefined;
    const slash = part.takes === "text" || part.takes === "placeholder" ? text.indexOf("/", start) : -1;
    for (let end = start; end <= (slash < 0 ? text.length : slash); end++) {
      const rest = from(at + 1, end);
      if (rest && fills(part, text.slice(start, end)))
        return [{ ...part, start, text: text.slice(start, end) }, ...rest];
    }
    failed.add(state);
    return undefined;
  };
  return from(0, 0);
}
