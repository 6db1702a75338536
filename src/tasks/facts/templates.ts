import { z } from "zod";
import { type Bank, templatesOf } from "../banks.js";

const templateSchema = z
  .strictObject({
    id: z.string(),
    grader: z.enum(["number", "rate", "header", "name", "url", "choice"]),
    question: z.string().includes("{api}", { error: "The question must name the API as {api}" }),
    /** Asked instead where the docs give a path and no host. */
    pathQuestion: z.string().optional(),
    options: z.array(z.string().min(1)).min(2).optional(),
    /** What the docs should state, for the list of gaps. */
    subject: z.string().optional(),
    /** Not every API has this, so silence is no gap. */
    optional: z.boolean().default(false),
  })
  .refine(
    ({ grader, options }) => (grader === "choice") === (options !== undefined),
    "A choice, and only a choice, has options",
  );
export type FactTemplate = z.output<typeof templateSchema>;

export const factTemplates = (banks: Bank[]): FactTemplate[] => templatesOf(banks, "fact", templateSchema);
