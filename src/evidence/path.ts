// The way that a browsing reader took, in the same words on the desk, in sheets and on profiles.
import { z } from "zod";
import { type Call, type Spot, STEP_RESULTS, spotSchema, stepSchema } from "../records/trace.js";
import { sumBy } from "../util/collections.js";
import { count } from "../util/text.js";

export const pathSchema = z.object({
  steps: z.array(stepSchema),
  /** Where the cited passage is, and the step that first showed it, from 1. */
  citedAt: spotSchema.optional(),
  foundAt: z.int().min(1).nullable(),
});
export type Path = z.output<typeof pathSchema>;

/** Undefined for a question that was not browsed. */
export function pathOf(turns: readonly Call[]): Path | undefined {
  const steps = turns.flatMap(({ step }) => step ?? []);
  const foundAt = turns.findIndex(({ citedShown }) => citedShown) + 1 || null;
  return steps.length === 0 ? undefined : { steps, citedAt: turns[0]?.citedAt, foundAt };
}

function describeSpot({ url, part, parts = 1 }: { [Key in keyof Spot]?: Spot[Key] | undefined }): string {
  return part !== undefined && parts > 1 ? `${url}, part ${part} of ${parts}` : `${url}`;
}

/** A line for each step. */
export function describeSteps({ steps, foundAt }: Path): string[] {
  return steps.map((step, at) => {
    const { asked, result, part, parts = 1, characters } = step;
    if (result !== "shown") return `${asked}: ${STEP_RESULTS[result]}`;
    const which = asked !== null && part !== undefined && parts > 1 ? `part ${part} of ${parts}, ` : "";
    const cited = at + 1 === foundAt ? ", with the cited passage" : "";
    return `${asked ?? `Started at ${describeSpot(step)}`}: ${which}${count(characters, "character")}${cited}`;
  });
}

export function describeAnswerPlace({ steps, citedAt, foundAt }: Path): string {
  const place = citedAt ? `The answer is at ${describeSpot(citedAt)}.` : "";
  const read = `It read ${count(
    sumBy(steps, ({ characters }) => characters),
    "character",
  )}.`;
  if (foundAt !== null) return `${place} The reader saw it at step ${foundAt}. ${read}`.trim();
  const wasNear = steps.some(({ url }) => url === citedAt?.url);
  return `${place} The reader ${wasNear ? "came to that page, but not to the passage" : "never came to it"}. ${read}`.trim();
}
