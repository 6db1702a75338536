import { excerpt } from "../../util/text.js";

const MOST_FIELDS = 3;
// Processors differ in the last digits of exp and log, and a stranger's need not be the publisher's.
const LONG_NUMBER = /(\d+\.\d{11,}(?:e[-+]?\d+)?)/;
const TOLERANCE = 1e-10;

function close(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
}

function alike(published: string, recomputed: string): boolean {
  const [ours, theirs] = [recomputed.split(LONG_NUMBER), published.split(LONG_NUMBER)];
  const same = (piece: string, at: number): boolean =>
    piece === theirs[at] || (at % 2 === 1 && close(Number(piece), Number(theirs[at])));
  return ours.length === theirs.length && ours.every(same);
}

const hasFields = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const shown = (value: unknown): string => (value === undefined ? "absent" : excerpt(JSON.stringify(value), 80));

function* fieldDifferences(published: unknown, recomputed: unknown, path: string): Generator<string> {
  if (hasFields(published) && hasFields(recomputed)) {
    for (const key of new Set([...Object.keys(published), ...Object.keys(recomputed)])) {
      const item = published[key];
      const name = hasFields(item) && typeof item.api === "string" ? JSON.stringify(item.api) : key;
      yield* fieldDifferences(item, recomputed[key], Array.isArray(published) ? `${path}[${name}]` : `${path}.${key}`);
    }
    return;
  }
  const numbers = typeof published === "number" && typeof recomputed === "number";
  if (numbers ? close(published, recomputed) : published === recomputed) return;
  yield `${path.replace(/^\./, "")} is ${shown(published)}, and recomputes to ${shown(recomputed)}`;
}

function inJson(published: string, recomputed: string): string | undefined {
  let fields: string[];
  try {
    fields = [...fieldDifferences(JSON.parse(published), JSON.parse(recomputed), "")];
  } catch {
    return "it is not valid JSON";
  }
  const rest = fields.length - MOST_FIELDS;
  return fields.slice(0, MOST_FIELDS).join("; ") + (rest > 0 ? `; and ${rest} more` : "") || undefined;
}

function inText(published: string, recomputed: string): string {
  let at = 0;
  while (at < published.length && published[at] === recomputed[at]) at++;
  const around = (text: string): string => JSON.stringify(text.slice(Math.max(0, at - 30), at + 30));
  return `it has ${around(published)}, which recomputes to ${around(recomputed)}`;
}

/** How a published file differs from its recomputation, in words; undefined if it does not. */
export function describeDifference(
  path: string,
  published: Buffer,
  recomputed: string | Uint8Array,
): string | undefined {
  if (published.equals(Buffer.from(recomputed))) return undefined;
  if (typeof recomputed !== "string") return "its bytes are not the recomputed ones";
  const text = published.toString("utf8");
  if (alike(text, recomputed)) return undefined;
  return (path.endsWith(".json") ? inJson(text, recomputed) : undefined) ?? inText(text, recomputed);
}
