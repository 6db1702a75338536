import { z } from "zod";
import { FORMAT, formatSchema } from "./format.js";
import { instrumentSchema } from "./instrument.js";

const specs = z.union([z.string().transform((spec) => [spec]), z.array(z.string())]);

/** The shape of `doclift.json`. */
export const settingsSchema = z.strictObject({
  format: formatSchema.default(FORMAT),
  title: z.string().min(1).default("API documentation index"),
  referenceModel: z.string().min(1).optional(),
  guard: z.enum(["all", "own"]).default("all"),
  tiers: z
    .strictObject({ small: specs.default([]), middle: specs.default([]), frontier: specs.default([]) })
    .prefault({}),
  instrument: instrumentSchema.prefault({}),
});
export type Settings = z.output<typeof settingsSchema>;
