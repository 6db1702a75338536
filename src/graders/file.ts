import { z } from "zod";
import { type Outcome, outcomeSchema } from "../records/cell.js";
import { parseRecord } from "../records/format.js";
import { truthSchema } from "../records/truth.js";
import { readText } from "../tables/text.js";
import { parseJson } from "../util/files.js";
import { grade } from "./grade.js";
import type { Verdict } from "./verdict.js";

const trialSchema = z
  .object({
    answer: z.string().nullable(),
    finish: z.string().nullish(),
    strict: z.boolean().optional(),
    want: outcomeSchema.optional(),
  })
  .and(truthSchema);

export interface Trial extends Verdict {
  line: number;
  grader: string;
  want: Outcome | null;
}

/** Tries the graders on a JSONL file of answers. */
export async function gradeFile(path: string): Promise<Trial[]> {
  return (await readText(path)).split("\n").flatMap((text, at) => {
    if (text.trim() === "") return [];
    const where = `${path}, line ${at + 1}`;
    const trial = parseRecord(trialSchema, parseJson(text, where), where);
    const verdict = grade(trial, trial.answer ?? "", trial.finish);
    return { line: at + 1, grader: trial.grader, ...verdict, want: trial.want ?? null };
  });
}
