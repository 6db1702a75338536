import { InputError } from "../util/errors.js";

export const MB = 1024 * 1024;

/** What a table may hold. Each limit is far above real use, and keeps a wrong file from filling the memory. */
export const LIMITS = {
  rows: 5_000_000,
  columns: 2_000,
  rowBytes: 15 * MB,
  /** How far down the header may stand. */
  headerRow: 100,
  nesting: 100,
  /** Unpacked, for the files that stream: CSV, TSV and JSONL. */
  streamBytes: 32 * 1024 * MB,
  /** Unpacked, for the files that are read whole: JSON and xlsx. */
  wholeBytes: 256 * MB,
} as const;

export function rowTooLong(where: string): InputError {
  return new InputError(
    `${where} is longer than the limit of ${LIMITS.rowBytes / MB} MB. Look for a quote that is never closed, or shorten the row.`,
  );
}

export function fileTooLarge(path: string): InputError {
  return new InputError(
    `${path} holds more than ${LIMITS.wholeBytes / MB} MB, the limit for a file that is read whole. Save it as CSV or JSONL, or split it.`,
  );
}
