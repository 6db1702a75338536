import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The prompts of one entry of `waiting`, as its answerer finds them. */
export function promptsOf({ path }) {
  const [, ...parts] = readFileSync(path, "utf8").split(/^=== doclift prompt (\w+) ===\n/m);
  return Array.from({ length: parts.length / 2 }, (_, at) => {
    const [, files, question] = /^(?:Documentation: (.*)\n)?\n([\s\S]*)/.exec(parts[2 * at + 1]);
    const docs =
      files
        ?.split(" ")
        .map((file) => readFileSync(join(dirname(path), file), "utf8"))
        .join("\n") ?? null;
    return { id: parts[2 * at], docs, question: question.trim() };
  });
}

export const replyText = (id, reply) => `=== doclift reply ${id} ===\n${reply}\n`;

/** Answers every waiting prompt for which `respond` gives a text. */
export function answerAll(waiting, respond) {
  for (const entry of waiting) {
    const replies = promptsOf(entry).map((prompt) => replyText(prompt.id, respond(prompt, entry) ?? ""));
    appendFileSync(entry.replies, replies.join(""));
  }
}
