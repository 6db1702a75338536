import { join } from "node:path";
import { z } from "zod";
import { formatSchema, parseRecord } from "../records/format.js";
import { SURFACES, type Surface } from "../records/surface.js";
import { TASK_KINDS, type Task, type TaskSet } from "../records/task.js";
import { InputError } from "../util/errors.js";
import { listFolder, parseJson, readBytes } from "../util/files.js";
import { compareText, hashOf } from "../util/hash.js";
import { packageRoot } from "../util/package.js";

export const BANKS_FOLDER = "task-banks";

const bankSchema = z.strictObject({
  format: formatSchema,
  id: z.string().min(1),
  version: z.union([z.string().min(1), z.number().transform(String)]),
  kind: z.enum(TASK_KINDS),
  /** Whose tasks it words. By default, those of docs. */
  surface: z.enum(SURFACES).optional(),
  description: z.string().optional(),
  /** Each kind has its own fields, which `templatesOf` checks. */
  templates: z.array(z.looseObject({ id: z.string().min(1) })),
});

/** A versioned list of task templates. */
export interface Bank extends z.output<typeof bankSchema> {
  /** Of the kind and the templates, so that layout and description may change under one version. */
  hash: string;
  file: string;
}

export function parseBank(value: unknown, file: string): Bank {
  const bank = parseRecord(bankSchema, value, file);
  return { ...bank, hash: hashOf([bank.kind, bank.templates]), file };
}

export function shippedBanks(): Bank[] {
  const folder = join(packageRoot(), BANKS_FOLDER);
  return listFolder(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name))
    .map((file) => ({ file, value: parseJson(readBytes(file).toString("utf8"), file) }))
    .filter(({ value }) => isBank(value))
    .map(({ file, value }) => parseBank(value, file));
}

/** The banks that word the tasks of one surface. Only these are stamped on its results. */
export const banksFor = (banks: Bank[], surface: Surface): Bank[] =>
  banks.filter((bank) => (bank.surface ?? "docs") === surface);

/** Tells a bank from a researcher's ground truth, which lies in the same folder. */
export function isBank(value: unknown): boolean {
  return (
    typeof value === "object" && value !== null && !("api" in value) && ("templates" in value || "version" in value)
  );
}

/** Scores name a bank by its version alone, so one version must always mean the same questions. */
export function refuseChanged(banks: Bank[], earlier: TaskSet["banks"], where: string): void {
  for (const { id, version, hash, file } of banks) {
    if (earlier.some((old) => old.id === id && old.version === version && old.hash !== hash)) {
      throw new InputError(
        `${file}: the bank "${id}" has changed, but its version is still ${version}, as in ${where}. Give it a new version, or undo the change.`,
      );
    }
  }
}

/** The shipped banks, with a workspace's own in place of those that have the same id. */
export function mergeBanks(shipped: Bank[], own: Bank[]): Bank[] {
  for (const bank of own) {
    const twin = own.find((other) => other.id === bank.id && other !== bank);
    if (twin) throw new InputError(`${bank.file} and ${twin.file} are both the bank "${bank.id}". Keep one of them.`);
  }
  refuseChanged(own, shipped, "the bank that comes with doclift");
  const kept = shipped.filter((bank) => !own.some(({ id }) => id === bank.id));
  return [...kept, ...own].sort((a, b) => compareText(a.id, b.id));
}

/** Every template of one kind, checked against that kind's schema. */
export function templatesOf<S extends z.ZodType>(banks: Bank[], kind: Task["kind"], schema: S): z.output<S>[] {
  const files = new Map<string, string>();
  return banks
    .filter((bank) => bank.kind === kind)
    .flatMap(({ file, templates }) =>
      templates.map((template) => {
        const where = `${file}, template "${template.id}"`;
        const first = files.get(template.id);
        if (first) throw new InputError(`${where}: ${first} already has a template with this id. Rename one.`);
        files.set(template.id, file);
        return parseRecord(schema, template, where);
      }),
    );
}

/** Fills a template's `{name}` slots in one pass, so that a value is never read as a slot. */
export function fill(wording: string, slots: Record<string, string>): string {
  return wording.replace(/\{(\w+)\}/g, (slot, name: string) =>
    Object.hasOwn(slots, name) ? String(slots[name]) : slot,
  );
}
