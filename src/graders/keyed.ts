import { judgeKey } from "../contract/validity/key.js";
import type { Key } from "../records/form.js";
import { bestOf, type Verdict, verdictOf } from "./verdict.js";

/** Grades a request by each accepted key, and by `byNames` against the truths that have none. */
export function gradeByKeys<T extends { key?: Key | undefined }>(
  answer: string,
  expected: T[],
  byNames: (answer: string, expected: T[]) => Verdict,
): Verdict {
  const keyless = expected.filter(({ key }) => !key);
  const verdicts = expected.flatMap(({ key }) => (key ? verdictOf(judgeKey(key, answer)) : []));
  if (keyless.length > 0) verdicts.push(byNames(answer, keyless));
  return bestOf(verdicts);
}
