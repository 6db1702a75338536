import { existsSync } from "node:fs";
import { DECISIONS, type Review, readReviews } from "../../records/review.js";
import { checkSheetName, filledIn, readFilled, saveSheet } from "../../tables/sheet.js";
import type { WorkbookColumn } from "../../tables/workbook.js";
import { InputError } from "../../util/errors.js";
import { type Keys, type ReviewedKey, statusOf } from "./keys.js";
import type { ReviewEntry } from "./record.js";
import { markOn } from "./stale.js";

interface Column extends WorkbookColumn {
  /** Absent where the reviewer fills it in. */
  of?(item: ReviewedKey, history: readonly Review[]): string;
}

const COLUMNS: Column[] = [
  { name: "key", width: 30, of: ({ key }) => key },
  { name: "decision", width: 12, choices: DECISIONS },
  {
    name: "status",
    width: 16,
    of: (item) => [statusOf(item), item.review?.note, item.lapsed].filter(Boolean).join("\n"),
  },
  { name: "question", width: 50, of: ({ question }) => question },
  {
    name: "accepted",
    width: 50,
    of: ({ accepted }) => accepted.map(([label, lines]) => `${label}: ${lines.join(" | ")}`).join("\n"),
  },
  {
    name: "cited",
    width: 80,
    of: ({ citations }) => citations.map(({ url, quote }) => `[${url}]\n${quote}`).join("\n\n"),
  },
  { name: "correction", width: 30 },
  { name: "goal", width: 30 },
  { name: "quote", width: 40 },
  { name: "url", width: 24 },
  { name: "note", width: 24 },
  { name: "seen", width: 14, of: ({ seen }) => seen },
  { name: "revision", width: 14, of: ({ key }, history) => markOn(history, key) },
];
const OPTIONAL = ["correction", "goal", "quote", "url", "note", "seen", "revision"];

/** Writes a sheet to review in, as xlsx or CSV by the file's name, and returns its keys. */
export async function saveKeySheet(keys: Keys, path: string, force = false): Promise<ReviewedKey[]> {
  checkSheetName(path);
  if (!force && existsSync(path))
    throw new InputError(`${path} exists. Give another --out, or --force to overwrite it.`);
  const history = readReviews(keys.workspace, keys.api, keys.surface);
  const { items } = await keys.under(history);
  await saveSheet(
    path,
    "Keys",
    COLUMNS,
    items.map((item) => COLUMNS.map(({ of }) => of?.(item, history))),
  );
  return items;
}

/** The decided rows of a filled sheet, however it was saved. */
export async function readKeySheet(keys: Keys, path: string): Promise<ReviewEntry[]> {
  const { items } = await keys.under(readReviews(keys.workspace, keys.api, keys.surface));
  const rows = await readFilled(path, {
    id: "key",
    ids: items.map(({ key }) => key),
    verdict: "decision",
    optional: OPTIONAL,
  });
  return rows.flatMap(([key, row]) => {
    const [correction, goal, quote, url, note, seen, mark = ""] = OPTIONAL.map((name) => filledIn(row, name) ?? "");
    const origin = { from: "sheet", mark } as const;
    const decision = row.text("decision");
    if (decision !== "") return { key, decision, correction, goal, quote, url, note, seen, origin, where: row.where };
    if (correction || goal) throw row.error('it has a correction but no decision. Write "correct" under "decision".');
    return [];
  });
}
