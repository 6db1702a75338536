import { questionsOf } from "../../records/task.js";
import type { Check, Finding } from "./check.js";

/** A shorter quote, such as a heading, may rightly be part of a question. */
const TELLING_LENGTH = 30;

const WITH_DOCS = `
  SELECT scan, id AS cell, 'It is closed-book, but its doc column says that docs were shown.' AS message
  FROM cells WHERE condition = 'closed' AND trim(doc) <> '' ORDER BY ALL`;

export const closedBook: Check = {
  name: "closed-book",
  description: "No closed-book prompt holds docs",
  severity: "error",
  inWorkspace: (snapshot) => snapshot.query<Finding>(WITH_DOCS),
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
