import type { Snapshot } from "../snapshot/snapshot.js";
import type { Check, CheckFinding } from "./check.js";
import { acceptedAnswers } from "./references.js";

const PUBLISHED = "(FROM cells SEMI JOIN (FROM scans WHERE kind <> 'experiment') USING (scan))";

export const unpassedTasks: Check = {
  name: "unpassed-tasks",
  description: "Tasks that every model fails, which may be broken",
  severity: "warning",
  inWorkspace: (snapshot) =>
    snapshot.query<CheckFinding>(`
      SELECT scan, api || ', ' || task || ': all ' || count(*) || ' answers fail.' AS message
      FROM ${PUBLISHED} WHERE outcome <> 'invalid' GROUP BY scan, api, task
      HAVING bool_and(outcome = 'fail') AND bool_or(condition = 'open') AND count(*) > 1 ORDER BY ALL`),
};

export const emptyAnswers: Check = {
  name: "empty-answers",
  description: "Imported verdicts on empty answers, which may be errors graded as answers",
  severity: "warning",
  // A table with no answer column says nothing of its answers.
  inWorkspace: (snapshot) =>
    snapshot.query<CheckFinding>(`
      SELECT scan, id AS cell, 'It counts as a ' || outcome || ' although its answer is empty.' AS message
      FROM cells SEMI JOIN (SELECT DISTINCT scan, model FROM stored_cells WHERE answer IS NOT NULL) USING (scan, model)
      WHERE outcome <> 'invalid' AND trace IS NULL AND coalesce(trim(answer), '') = '' ORDER BY ALL`),
};

/** Without white space, backslashes and the style of quotes. */
const squeezed = (text: string): string => text.replace(/[\s\\]/g, "").replaceAll('"', "'");
const words = (text: string): string =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join(" ") ?? ""
  } `;

function contains(answer: string, reference: string): boolean {
  // Code must stand as written, and anything else as whole words: "10" is not in "100".
  if (/\w[(/=]/.test(reference) || reference.length >= 40) return squeezed(answer).includes(squeezed(reference));
  return words(reference).trim() !== "" && words(answer).includes(words(reference));
}

async function containingFailures(snapshot: Snapshot): Promise<CheckFinding[]> {
  // A trap's "No" or "Yes" is in half of all wrong answers.
  const failures = snapshot.stream<{ scan: string; cell: string; expected: string; answer: string }>(`
    SELECT scan, id AS cell, expected, answer FROM ${PUBLISHED}
    WHERE outcome = 'fail' AND condition = 'open' AND kind IS DISTINCT FROM 'trap' AND expected <> '' AND answer <> ''
    ORDER BY scan, id`);
  const findings: CheckFinding[] = [];
  for await (const rows of failures) {
    for (const { scan, cell, expected, answer } of rows) {
      if (!acceptedAnswers(expected).some((reference) => contains(answer, reference))) continue;
      findings.push({ scan, cell, message: "It failed although its answer contains the reference." });
    }
  }
  return findings;
}

export const containsReference: Check = {
  name: "contains-reference",
  description: "Failed open-book answers that contain the reference answer",
  severity: "warning",
  inWorkspace: containingFailures,
};
