import { z } from "zod";
import type { Account } from "../records/contract.js";
import { parseRecord } from "../records/format.js";
import { readText } from "../tables/text.js";
import { InputError } from "../util/errors.js";
import { parseJson } from "../util/files.js";
import { judgeLine } from "./lines/judge.js";
import { type Judgement, judge } from "./validity/judge.js";

const lineSchema = z.object({ answer: z.string(), want: z.enum(["pass", "fail", "unknown"]).optional() });

export interface CheckedRequest extends Judgement {
  line: number;
  want: Judgement["outcome"] | null;
}

/** Judges the request on each line of a JSONL file. */
export async function checkFile(account: Account, path: string): Promise<CheckedRequest[]> {
  const judgeOne = account.operations.some(({ protocol }) => protocol === "cli") ? judgeLine : judge;
  const results = (await readText(path)).split(/\r\n?|\n/).flatMap((text, at) => {
    if (text.trim() === "") return [];
    const where = `${path}, line ${at + 1}`;
    const { answer, want = null } = parseRecord(lineSchema, parseJson(text, where), where);
    return { line: at + 1, ...judgeOne(account, answer), want };
  });
  if (results.length === 0)
    throw new InputError(`${path} is empty. Give each line a request, as {"answer": "curl …"}.`);
  return results;
}
