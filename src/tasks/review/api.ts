// Reviewing the keys of an API's latest fetch.

import { latestCorpus } from "../../records/latest-corpus.js";
import { readReviews } from "../../records/review.js";
import type { Surface } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { type Keys, lapsesOf, openKeys } from "./keys.js";
import { type Reviewer, type ReviewReceipt, recordReviews } from "./record.js";
import { readKeySheet, saveKeySheet } from "./sheet.js";

export interface KeyOptions {
  /** By default the first of docs, mcp and cli that is there. */
  surface?: Surface | undefined;
  progress?: Progress | undefined;
}

export interface KeySheetOptions extends KeyOptions {
  /** Overwrite a sheet; or in a review, let a row replace a decision that the sheet did not show. */
  force?: boolean | undefined;
}

/** Opens the keys, and warns of decisions that no longer hold. */
export async function keysOf(
  workspace: Workspace,
  api: string,
  { surface, progress = SILENT }: KeyOptions = {},
): Promise<Keys> {
  const keys = await openKeys(workspace, latestCorpus(workspace, api, surface, progress));
  if (keys.fallback) progress.warn(keys.fallback);
  for (const warning of lapsesOf(await keys.under(readReviews(workspace, keys.api, keys.surface))))
    progress.warn(warning);
  return keys;
}

/** Writes an API's keys to a .csv or .xlsx sheet to review in, the unconfirmed ones first. */
export async function writeKeySheet(
  workspace: Workspace,
  api: string,
  path: string,
  { force, ...options }: KeySheetOptions = {},
): Promise<{ path: string; rows: number; unconfirmed: number }> {
  const items = await saveKeySheet(await keysOf(workspace, api, options), path, force);
  return {
    path,
    rows: items.length,
    unconfirmed: items.filter(({ confirmed, review }) => !confirmed && !review).length,
  };
}

/** Records the decisions in a filled sheet of keys: all, or none if one is faulty. */
export async function reviewKeys(
  workspace: Workspace,
  api: string,
  reviewer: Reviewer,
  path: string,
  { force, ...options }: KeySheetOptions = {},
): Promise<ReviewReceipt> {
  const keys = await keysOf(workspace, api, options);
  return recordReviews(keys, reviewer, await readKeySheet(keys, path), force);
}
