import { judgeKey } from "../contract/validity/key.js";
import type { Key } from "../records/form.js";
import { fail, pass, type Verdict } from "./verdict.js";

function byKey(key: Key, answer: string): Verdict {
  const { passed, extracted, reason } = judgeKey(key, answer);
  return passed && extracted !== null ? pass(extracted, reason) : fail(extracted, reason);
}

/** Grades a request by each accepted key, and by `byNames` against the truths that have none. */
export function gradeByKeys<T extends { key?: Key | undefined }>(
  answer: string,
  expected: T[],
  byNames: (answer: string, expected: T[]) => Verdict,
): Verdict {
  const keyless = expected.filter(({ key }) => !key);
  const verdicts = expected.flatMap(({ key }) => (key ? byKey(key, answer) : []));
  if (keyless.length > 0) verdicts.push(byNames(answer, keyless));
  return verdicts.find(({ outcome }) => outcome === "pass") ?? (verdicts[0] as Verdict);
}
