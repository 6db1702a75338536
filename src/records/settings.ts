import { z } from "zod";
import { fetchSettingsSchema } from "./fetch-settings.js";
import { FORMAT, formatSchema } from "./format.js";
import { instrumentSchema } from "./instrument.js";
import { quizSettingsShape } from "./quiz-settings.js";

const specs = z.union([z.string().transform((spec) => [spec]), z.array(z.string())]);
const parameter = z.union([z.string(), z.number(), z.boolean()]);

const howMany = z.int().min(0).max(1000);
/** The most tasks of each kind that one API gets. */
const taskCountsSchema = z.strictObject({
  requests: howMany.default(15),
  details: howMany.default(15),
  traps: howMany.default(3),
  /** How many operations an author reads to make them. */
  operations: howMany.default(20),
});
export type TaskCounts = z.output<typeof taskCountsSchema>;
export const DEFAULT_TASK_COUNTS: TaskCounts = taskCountsSchema.parse({});

/** The shape of `doclift.json`. */
export const settingsSchema = z.strictObject({
  format: formatSchema.default(FORMAT),
  title: z.string().min(1).default("API documentation index"),
  referenceModel: z.string().min(1).optional(),
  /** The model that reads prose into the contract. */
  author: z.string().min(1).optional(),
  guard: z.enum(["all", "own"]).default("all"),
  tiers: z
    .strictObject({ small: specs.default([]), middle: specs.default([]), frontier: specs.default([]) })
    .prefault({}),
  ...quizSettingsShape,
  fetch: fetchSettingsSchema.prefault({}),
  tasks: taskCountsSchema.prefault({}),
  instrument: instrumentSchema.prefault({}),
  /** Of the studies. */
  seed: z.int().min(0).default(1),
  /** Parameters by study; `false` leaves a study out of the report. */
  studies: z.record(z.string(), z.union([z.literal(false), z.record(z.string(), parameter)])).default({}),
  /** Where `reports/` is served. */
  siteUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** Other workspaces whose sites are published beside this one's, and never pooled with it. */
  companions: z.array(z.strictObject({ label: z.string().min(1), workspace: z.string().min(1) })).default([]),
});
export type Settings = z.output<typeof settingsSchema>;
