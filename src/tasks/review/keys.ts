import { partId } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { Review } from "../../records/review.js";
import { type Surface, surfaceOf } from "../../records/surface.js";
import type { Rejection } from "../../records/task.js";
import type { Workspace } from "../../records/workspace.js";
import { hashOf } from "../../util/hash.js";
import { draftTasks, makeContract } from "../make.js";
import { loadTaskSources } from "../sources.js";
import { holdingReviews } from "./holding.js";
import type { KeyItem } from "./item.js";
import { itemsOf } from "./items.js";

export interface ReviewedKey extends KeyItem {
  /** The decision that stands on it. */
  review?: Review | undefined;
  /** Why an earlier one no longer does. */
  lapsed?: string | undefined;
}

/** The keys under one history of reviews. */
export interface KeyList {
  /** Unconfirmed ones first. A dropped key stays, so that it can be taken back. */
  items: ReviewedKey[];
  /** The tasks that are asked, and why others are not. */
  asked: Set<string>;
  rejected: Rejection[];
}

/** An API's keys, open for review. No model is called. */
export interface Keys {
  workspace: Workspace;
  api: string;
  surface: Surface;
  docs: Doc[];
  /** A warning, where these are not the keys that the author would give. */
  fallback: string | undefined;
  under(reviews: readonly Review[]): Promise<KeyList>;
}

const isOpen = ({ confirmed, review }: ReviewedKey): boolean => !confirmed && !review;

/** A corrected server is listed under the id that was reviewed. Other servers and ways that corrections made are not listed. */
function withoutMade(items: KeyItem[], reviews: Review[], before: Set<string>): KeyItem[] {
  return items.flatMap((item) => {
    if (before.has(item.key) || (item.kind !== "server" && item.kind !== "way")) return item;
    const origin = reviews.find(
      ({ key, correction }) => item.key === (correction?.server ? partId.server({ url: correction.server }) : key),
    );
    return origin ? { ...item, key: origin.key } : [];
  });
}

export async function openKeys(workspace: Workspace, corpus: Corpus): Promise<Keys> {
  const sources = await loadTaskSources(workspace);
  const made = await makeContract(workspace, corpus, sources);
  const draft = async (reviews: readonly Review[]): Promise<KeyList> => {
    const { account, taskSet } = await draftTasks(workspace, corpus, sources, made, reviews);
    const { tasks, rejected } = taskSet;
    return { items: itemsOf(account, tasks, sources.banks), asked: new Set(tasks.map(({ id }) => id)), rejected };
  };
  const unreviewed = await draft([]);
  const before = new Set(unreviewed.items.map(({ key }) => key));

  async function list(reviews: readonly Review[]): Promise<KeyList> {
    const { items, asked, rejected } = reviews.length > 0 ? await draft(reviews) : unreviewed;
    const lapses = new Map(rejected.filter(({ source }) => source === "review").map(({ id, reason }) => [id, reason]));
    const held = holdingReviews(made.docs, reviews).held.filter(({ key }) => !lapses.has(key));
    const standing = new Map(held.map((review) => [review.key, review]));
    const now = new Map(withoutMade(items, held, before).map((item) => [item.key, item]));
    const earlier = unreviewed.items.filter(({ key }) => now.has(key) || standing.has(key));
    const all = new Map([...earlier.map((item) => [item.key, item] as const), ...now]);
    const shown = [...all.values()].map((item) => ({
      ...item,
      review: standing.get(item.key),
      lapsed: lapses.get(item.key),
    }));
    return { items: [...shown.filter(isOpen), ...shown.filter((item) => !isOpen(item))], asked, rejected };
  }

  // Building tasks takes seconds on large docs, and the desk asks again for every page.
  let last: [history: string, list: Promise<KeyList>] | undefined;
  return {
    workspace,
    api: corpus.api,
    surface: surfaceOf(corpus),
    docs: made.docs,
    fallback: made.fallback,
    under(reviews) {
      const history = hashOf(reviews);
      if (last?.[0] !== history) last = [history, list(reviews)];
      return last[1];
    },
  };
}

/** In a few words, for the sheet and the desk. */
export function statusOf({ review, confirmed, gaveNoTask }: ReviewedKey): string {
  if (!review) return confirmed ? "confirmed" : gaveNoTask ? "unconfirmed, gave no task" : "unconfirmed";
  const done = review.decision === "drop" ? "dropped" : `${review.decision}ed`;
  return `${done} by ${review.reviewer}${review.kind === "model" ? " (model)" : ""}`;
}

export const lapsesOf = ({ rejected }: Pick<KeyList, "rejected">): string[] =>
  rejected.filter(({ source }) => source === "review").map(({ id, reason }) => `${id}: ${reason}`);
