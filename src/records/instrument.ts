import { z } from "zod";

/** Changes whenever the same docs and answers could get another score. */
export const INSTRUMENT_VERSION = "2.2.0";

export const TIERS = ["small", "middle", "frontier"] as const;
export type Tier = (typeof TIERS)[number];

const share = z.number().min(0).max(1);
const points = z.number().min(0).max(100);

/** Every weight and threshold of the method. They are doclift's own choices. */
export const instrumentSchema = z.strictObject({
  requestWeight: z.number().positive().default(2),
  minimumEligible: z.int().min(1).default(5),
  minimumHeadroom: z.number().positive().default(5),
  discoveryShare: share.default(0.3),
  discoveryWeights: z
    .strictObject({
      llmsTxt: points.default(30),
      openapi: points.default(25),
      markdown: points.default(15),
      agentsMd: points.default(10),
      mcp: points.default(10),
      sitemap: points.default(10),
    })
    .prefault({}),
  grades: z
    .strictObject({ A: points.default(85), B: points.default(70), C: points.default(55), D: points.default(40) })
    .refine(({ A, B, C, D }) => A > B && B > C && C > D, "The thresholds must fall from A to D")
    .prefault({}),
  floorShare: share.default(0.8),
  floorMinimumTasks: z.int().min(1).default(3),
  fameMargin: z.number().gt(0).lt(1).default(0.2),
});
export type Instrument = z.output<typeof instrumentSchema>;

export const DEFAULT_INSTRUMENT: Instrument = instrumentSchema.parse({});
