import { questionsOf } from "../records/task.js";
import type { Check, CheckFinding } from "./check.js";

/** A shorter quote, such as a heading, may rightly be part of a question. */
const TELLING_LENGTH = 30;

// A table may carry each task's doc on all its rows, as a join by task leaves it. That says nothing of any prompt.
const DOC_ON_EVERY_ROW = `
  SELECT scan FROM stored_cells GROUP BY scan
  HAVING bool_and(coalesce(trim(doc), '') <> '') AND count(DISTINCT condition) = 2`;

const WITH_DOCS = `
  SELECT scan, id AS cell,
    'It is closed-book, but its doc column says that docs were shown. If none were, delete the scan''s folder and import the table without them.' AS message
  FROM cells ANTI JOIN (${DOC_ON_EVERY_ROW}) USING (scan) WHERE condition = 'closed' AND trim(doc) <> '' ORDER BY ALL`;

export const docOnEveryRow: Check = {
  name: "doc-on-every-row",
  description: "Imports whose doc column does not tell closed-book from open-book",
  severity: "warning",
  inWorkspace: (snapshot) =>
    snapshot.query<CheckFinding>(`
      SELECT scan, 'Every row has a doc, the closed-book ones too. Make sure that their prompts held none.' AS message
      FROM (${DOC_ON_EVERY_ROW}) ORDER BY ALL`),
};

export const closedBook: Check = {
  name: "closed-book",
  description: "No closed-book prompt holds docs",
  severity: "error",
  inWorkspace: (snapshot) => snapshot.query<CheckFinding>(WITH_DOCS),
  inAnswer({ condition, trace, task }) {
    if (condition !== "closed") return undefined;
    if (trace.calls.some(({ docs, passages }) => docs !== null || passages.length > 0)) return "Docs were shown.";
    const prompts = trace.calls.map(({ system, question }) => `${system}\n${question}`).join("\n");
    const leaked = (task ? questionsOf(task) : []).some(
      ({ question, citation: { quote } }) =>
        quote.length >= TELLING_LENGTH && prompts.includes(quote) && !question.includes(quote),
    );
    return leaked ? "Its prompt holds the cited passage." : undefined;
  },
};
