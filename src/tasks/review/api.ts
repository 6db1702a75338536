// Reviewing the keys of an API's latest fetch.
import { latestCorpus } from "../../records/latest-corpus.js";
import { readReviews } from "../../records/review.js";
import type { Workspace } from "../../records/workspace.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { type Keys, lapsesOf, openKeys } from "./keys.js";
import { type Reviewer, type ReviewReceipt, recordReviews } from "./record.js";
import { readKeySheet, writeKeySheet } from "./sheet.js";

export interface KeySheetOptions {
  /** Overwrite a sheet; or in a review, let a row replace a decision that the sheet did not show. */
  force?: boolean | undefined;
  progress?: Progress | undefined;
}

/** Opens the keys, and warns of decisions that no longer hold. */
export async function keysOf(workspace: Workspace, api: string, progress: Progress = SILENT): Promise<Keys> {
  const keys = await openKeys(workspace, latestCorpus(workspace, api));
  if (keys.fallback) progress.warn(keys.fallback);
  for (const warning of lapsesOf(await keys.under(readReviews(workspace, keys.api)))) progress.warn(warning);
  return keys;
}

/** Writes an API's keys to a .csv or .xlsx sheet to review in, the unconfirmed ones first. */
export async function exportKeys(
  workspace: Workspace,
  api: string,
  path: string,
  { force, progress }: KeySheetOptions = {},
): Promise<{ path: string; rows: number; unconfirmed: number }> {
  const items = await writeKeySheet(await keysOf(workspace, api, progress), path, force);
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
  { force, progress }: KeySheetOptions = {},
): Promise<ReviewReceipt> {
  const keys = await keysOf(workspace, api, progress);
  return recordReviews(keys, reviewer, await readKeySheet(keys, path), force);
}
