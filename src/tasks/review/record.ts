import { z } from "zod";
import { FORMAT, parseRecord } from "../../records/format.js";
import { appendAllOrNone } from "../../records/lines.js";
import { withLock } from "../../records/lock.js";
import {
  DECISIONS,
  type Decision,
  keptReviews,
  REVIEWER_KINDS,
  type Review,
  readReviews,
  reviewSchema,
  reviewsPath,
} from "../../records/review.js";
import { type Origin, sheetRow } from "../../records/revision.js";
import type { Citation } from "../../records/task.js";
import { keyword } from "../../tables/values.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { canonicalJson } from "../../util/hash.js";
import { count, excerpt } from "../../util/text.js";
import { parseCorrection, type Typed } from "./correction.js";
import type { Keys, ReviewedKey } from "./keys.js";
import { weighEntry } from "./stale.js";

const reviewerSchema = z.object({
  name: z.string().normalize().trim().min(1, "A reviewer needs a name").max(100),
  /** By default what this reviewer was before, else a person. */
  kind: z.enum(REVIEWER_KINDS).optional(),
});
export type Reviewer = z.input<typeof reviewerSchema>;
type Who = Pick<Review, "reviewer" | "kind">;

/** A decision as it was typed. */
export interface ReviewEntry extends Typed {
  key: string;
  decision: string;
  note?: string | undefined;
  /** The digest of the key as it was shown. */
  seen?: string | undefined;
  /** Where it came from, such as a file and row, for error messages. */
  where: string;
  /** With this, it replaces no decision that its sheet or page did not show. */
  origin?: Origin | undefined;
}

export interface ReviewReceipt {
  /** The decisions given, and how many of them were not on record already. */
  decisions: number;
  recorded: number;
  /** The keys that are neither confirmed nor dropped. */
  unconfirmed: number;
  /** The keys whose rows were handed in before, and on which a newer decision stays. Absent where there is none. */
  kept?: string[];
}

const MOST_FAULTS = 10;
const WAIT_MS = 60_000;

/** Nobody is a model in one line and a person in the next, or becomes two by a slip of case. */
export function identify(given: Reviewer, history: readonly Review[]): Who {
  const { name, kind } = parseRecord(reviewerSchema, given, "The reviewer");
  const earlier = history.find(({ reviewer }) => reviewer.toLowerCase() === name.toLowerCase());
  if (earlier && kind && earlier.kind !== kind) {
    throw new InputError(`${name} has reviewed these keys as a ${earlier.kind}, not a ${kind}. Use another name.`);
  }
  return { reviewer: earlier?.reviewer ?? name, kind: kind ?? earlier?.kind ?? "person" };
}

function parseDecision(text: string): Decision {
  const word = keyword(text).replace(/ped$|ed$/, "");
  const decision = DECISIONS.find((each) => each === word);
  if (decision) return decision;
  throw new InputError(
    `"${excerpt(text, 40)}" is no decision.${didYouMean(text, DECISIONS)} Write ${DECISIONS.join(", ")} or nothing.`,
  );
}

type Decided = Omit<Review, keyof Who | "format" | "api" | "at">;

function decide({ docs }: Keys, item: ReviewedKey, entry: ReviewEntry, decision: Decision): Decided {
  const { key, question, seen, parts, review } = item;
  const shown = { key, decision, question, seen, parts, note: entry.note?.trim() ?? "" };
  if (decision === "correct") {
    const { correction, citation } = parseCorrection(docs, item, entry);
    // A new goal keeps the inputs that were corrected before, and the reverse.
    return { ...shown, correction: { ...review?.correction, ...correction }, url: citation.url, quote: citation.quote };
  }
  if (decision === "accept" && (entry.correction?.trim() || entry.goal?.trim())) {
    throw new InputError('it is accepted, but has a correction. Write "correct", or clear the correction.');
  }
  if (decision === "accept" && entry.seen && entry.seen !== seen) {
    throw new InputError("the key has changed since it was shown. Look at it again, on a new sheet or page.");
  }
  // What was shown is the corrected key, so accepting it upholds the correction.
  if (decision === "accept" && review?.correction) {
    return { ...shown, decision: "correct", correction: review.correction, url: review.url, quote: review.quote };
  }
  const { url, quote } = item.citations[0] as Citation;
  return { ...shown, url, quote };
}

const gist = ({ decision, correction, note }: Decided): string => canonicalJson([decision, correction ?? null, note]);

function refuse(faults: string[]): void {
  if (faults.length === 0) return;
  const more = faults.length > MOST_FAULTS ? [`… and ${count(faults.length - MOST_FAULTS, "more row")}.`] : [];
  throw new InputError([...faults.slice(0, MOST_FAULTS), ...more, "No decision was recorded."].join("\n"));
}

interface Sitting {
  history: Review[];
  who: Who;
  force: boolean;
}

/** What the entries add to this reviewer's decisions. An undo takes back all of theirs on the key. */
function parseEntries(
  keys: Keys,
  items: ReviewedKey[],
  { history, who, force }: Sitting,
  entries: readonly ReviewEntry[],
): { decided: Decided[]; kept: string[] } {
  const own = ownOf(history, who);
  const kept: string[] = [];
  const byKey = new Map(items.map((item) => [item.key, item]));
  const typed = new Map<string, string>();
  const faults: string[] = [];
  const decided = entries.flatMap(({ where, origin, ...entry }): Decided[] => {
    try {
      const earlier = typed.get(entry.key);
      typed.set(entry.key, canonicalJson(entry));
      if (earlier === canonicalJson(entry)) return [];
      if (earlier) throw new InputError(`the key "${entry.key}" is decided twice, differently. Keep one of the two.`);
      const decision = parseDecision(entry.decision);
      const mine = own.filter(({ key }) => key === entry.key);
      const { correction, goal, quote, url, note } = entry;
      const sheet =
        origin?.from === "sheet" ? sheetRow(origin.mark, [decision, correction, goal, quote, url, note]) : undefined;
      const { untouched, conflict } = weighEntry(history, entry.key, who, origin, sheet);
      if (untouched) {
        kept.push(entry.key);
        return [];
      }
      const unlessStale = (lines: Decided[]): Decided[] => {
        if (conflict && !force) throw new InputError(conflict);
        return lines.map((line) => ({ ...line, sheet }));
      };
      if (decision === "undo" && mine.length > 0)
        return unlessStale(mine.map((line) => ({ ...line, decision, correction: undefined })));
      const item = byKey.get(entry.key);
      if (!item) {
        throw new InputError(
          `${keys.api} has no key "${excerpt(entry.key, 200)}".${didYouMean(entry.key, [...byKey.keys()])}`,
        );
      }
      if (decision === "undo") return [];
      const next = decide(keys, item, { ...entry, where }, decision);
      const last = mine.at(-1);
      if (!item.review || gist(item.review) !== gist(next)) return unlessStale([next]);
      return last && gist(last) === gist(next) ? [] : [{ ...next, sheet }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(`${where}: ${error.message}`);
      return [];
    }
  });
  refuse(faults);
  return { decided, kept };
}

function withHistory<T>({ workspace, api, surface }: Keys, work: (history: Review[]) => Promise<T>): Promise<T> {
  return withLock(workspace, `the reviews of ${api}`, () => work(readReviews(workspace, api, surface)), {
    waitMs: WAIT_MS,
  });
}

const ownOf = (history: Review[], { reviewer }: Who): Review[] =>
  keptReviews(history).filter((line) => line.reviewer === reviewer);

function linesOf({ workspace, api }: Keys, who: Who, decided: Decided[]): Review[] {
  const at = workspace.now().toISOString();
  return decided.map((each) => reviewSchema.parse({ ...each, format: FORMAT, api, ...who, at }));
}

function append({ workspace, api, surface }: Keys, lines: Review[]): void {
  if (lines.length > 0) appendAllOrNone(reviewsPath(workspace, api, surface), reviewSchema, lines);
}

/** Appends a reviewer's decisions: all of them, or none if one is faulty. They are on disk when this returns. */
export function recordReviews(
  keys: Keys,
  reviewer: Reviewer,
  entries: readonly ReviewEntry[],
  force = false,
): Promise<ReviewReceipt> {
  return withHistory(keys, async (history) => {
    const who = identify(reviewer, history);
    const before = await keys.under(history);
    const { decided, kept } = parseEntries(keys, before.items, { history, who, force }, entries);
    const lines = linesOf(keys, who, decided);
    const after = await keys.under([...history, ...lines]);
    // A correction that fails the check which every task passes would remove its task in silence.
    const lost = lines.filter(
      ({ key, decision }) => decision === "correct" && before.asked.has(key) && !after.asked.has(key),
    );
    refuse(
      lost.map(({ key }) => {
        const reason = after.rejected.find(({ id }) => id === key)?.reason ?? "No answer is sure to pass it.";
        return `${entries.find((entry) => entry.key === key)?.where}: so corrected, ${key} gives no task. ${reason}`;
      }),
    );
    append(keys, lines);
    const unconfirmed = after.items.filter(({ confirmed, review }) => !confirmed && !review).length;
    return {
      decisions: entries.length,
      recorded: new Set(lines.map(({ key }) => key)).size,
      unconfirmed,
      ...(kept.length > 0 && { kept }),
    };
  });
}

/** Takes back a reviewer's last decision. Returns its key, if there was one. */
export function undoReview(keys: Keys, reviewer: Reviewer): Promise<string | undefined> {
  return withHistory(keys, async (history) => {
    const who = identify(reviewer, history);
    const last = ownOf(history, who).at(-1);
    if (last)
      append(keys, linesOf(keys, who, [{ ...last, decision: "undo", correction: undefined, sheet: undefined }]));
    return last?.key;
  });
}
