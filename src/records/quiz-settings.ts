import { z } from "zod";

/** The keys of `doclift.json` that govern models and quizzes. */
export const quizSettingsShape = {
  quiz: z.strictObject({ replicates: z.int().min(1).default(3) }).prefault({}),
};
