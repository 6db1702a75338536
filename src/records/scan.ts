import { z } from "zod";
import { packageVersion } from "../util/package.js";
import { formatSchema } from "./format.js";
import { INSTRUMENT_VERSION, TIERS } from "./instrument.js";
import { parametersSchema } from "./quiz-settings.js";

/** What produced an artifact. */
export const stampSchema = z.object({
  doclift: z.string(),
  instrument: z.string(),
  /** The surface graded: `imported` and `simulated` results have none of their own. */
  surface: z.string(),
  environment: z.object({ node: z.string(), platform: z.string(), arch: z.string() }),
  grader: z.string().optional(),
  banks: z.record(z.string(), z.string()).optional(),
  /** The probe's digest. Scans whose digests differ are not pooled. */
  digest: z.string().optional(),
});
export type Stamp = z.output<typeof stampSchema>;

export function makeStamp(surface: string): Stamp {
  return {
    doclift: packageVersion(),
    instrument: INSTRUMENT_VERSION,
    surface,
    environment: { node: process.versions.node, platform: process.platform, arch: process.arch },
  };
}

export const READING_NAMES = ["whole", "browse", "passages"] as const;
export type ReadingName = (typeof READING_NAMES)[number];

/** A model as a scan asked it, with the settings that bear on its answers. */
const scanModelSchema = z.object({
  name: z.string(),
  tier: z.enum(TIERS).nullable(),
  docsBudget: z.int().optional(),
  passageBudget: z.int().optional(),
  /** How it met the docs. Where absent: whole within its `docsBudget`, else passages. */
  reading: z.enum(READING_NAMES).optional(),
  parameters: parametersSchema.optional(),
});
export type ScanModel = z.output<typeof scanModelSchema>;

/** One measurement of an API. An import or a simulation holds one for each of its APIs. */
export const scanSchema = z.object({
  format: formatSchema,
  id: z.string().min(1),
  kind: z.enum(["scan", "import", "simulation", "experiment"]),
  createdAt: z.iso.datetime(),
  stamp: stampSchema,
  // The rest is absent from imports and simulations.
  api: z.string().optional(),
  url: z.string().optional(),
  /** The ids of the corpus and the task set. */
  corpus: z.string().optional(),
  taskSet: z.string().optional(),
  discovery: z.number().nullable().optional(),
  /** Set where the fetch gave no docs to quiz on. */
  noDocs: z.object({ status: z.enum(["fetch-failed", "docs-unreachable"]), reason: z.string() }).optional(),
  /** The models asked, with their tiers at the time. Tiers in the settings override these. */
  models: z.array(scanModelSchema).optional(),
  replicates: z.int().min(1).optional(),
  /** A hash of the docs and their discovery signals, the same whichever loopback port served them. */
  fingerprint: z.string().optional(),
  /** Set where no answer from an earlier scan may be reused. */
  fresh: z.literal(true).optional(),
  /** How many failed cells wait for the author to look for a passage that permits their answers. */
  unsearched: z.int().min(1).optional(),
  /** Which arm of which experiment this is, and the scan that it varies. */
  experiment: z
    .object({
      name: z.string(),
      arm: z.string(),
      of: z.string(),
      /** Mentions of the brand replaced, or characters deleted. */
      changed: z.int().min(0).optional(),
    })
    .optional(),
});
export type Scan = z.output<typeof scanSchema>;
