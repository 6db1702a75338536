import type { Reading } from "./reading.js";
import { Retriever } from "./retrieval/retrieve.js";

/** The passages that BM25 finds for the question. */
export const passages: Reading = {
  open(pages, { passageBudget }) {
    const retriever = new Retriever(pages, passageBudget);
    return ({ question, topic, grader }) => retriever.retrieve(topic ?? question, grader);
  },
};
