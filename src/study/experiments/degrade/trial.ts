// What the experiment found on one scan's docs. The command rewrites it from the variants' own files.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { DEGRADE_FOLDER } from "../../../records/artifacts.js";
import { formatSchema } from "../../../records/format.js";
import { slug } from "../../../records/ids.js";
import { readRecord, writeRecord } from "../../../records/record-file.js";
import type { Workspace } from "../../../records/workspace.js";
import { listFolder } from "../../../util/files.js";

export const CONTROL = "control";

const measure = z.number().nullable();

const variantSchema = z.object({
  edit: z.string().min(1),
  /** `unscored` was measured to the end and gave no score, as with too few tasks. */
  state: z.enum(["scored", "unscored", "unfinished", "not-applicable"]),
  /** Why there is no score, or what was planted. */
  note: z.string().nullable(),
  /** Its own workspace, relative to this one, and its scan there. */
  folder: z.string().nullable(),
  scan: z.string().nullable(),
  score: measure,
  comprehension: measure,
  completeness: measure,
  provisional: z.boolean(),
});
export type Variant = z.output<typeof variantSchema>;

const trialSchema = z.object({
  format: formatSchema,
  api: z.string().min(1),
  /** The scan whose docs were edited. */
  of: z.string().min(1),
  /** A hash of the models, the author, the seed and the instrument. Only variants that share it are compared. */
  setup: z.string().min(1),
  at: z.iso.datetime(),
  model: z.string().min(1),
  author: z.string().nullable(),
  /** The control comes first. */
  variants: z.array(variantSchema).min(1),
});
export type Trial = z.output<typeof trialSchema>;

const BLANK = { note: null, folder: null, scan: null, score: null, comprehension: null, completeness: null };

export const variantOf = (edit: string, state: Variant["state"], rest: Partial<Variant> = {}): Variant => ({
  edit,
  state,
  ...BLANK,
  provisional: false,
  ...rest,
});

const folderOf = ({ root }: Workspace): string => join(root, "artifacts", DEGRADE_FOLDER);

/** Edits that this run left out stay, while the control that they were compared with does. */
export function storeTrial(workspace: Workspace, trial: Trial): void {
  const path = join(folderOf(workspace), `${slug(trial.of)}-${trial.setup}.json`);
  const [control, ...before] = existsSync(path) ? readRecord(path, trialSchema).variants : [];
  const isLeftOut = ({ edit }: Variant): boolean => !trial.variants.some((each) => each.edit === edit);
  const kept = control?.scan === trial.variants[0]?.scan ? before.filter(isLeftOut) : [];
  writeRecord(path, trialSchema, { ...trial, variants: [...trial.variants, ...kept] });
}

/** Oldest first. */
export function readTrials(workspace: Workspace): Trial[] {
  return listFolder(folderOf(workspace))
    .filter((name) => name.endsWith(".json"))
    .map((name) => readRecord(join(folderOf(workspace), name), trialSchema))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
