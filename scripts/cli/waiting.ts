import type { Waiting } from "../../src/models/model.js";
import { sumBy } from "../../src/util/collections.js";
import { count } from "../../src/util/text.js";

/** Where an exchange's prompts are, and what to do next. */
export function waitingText(waiting: readonly Waiting[], next = "Then run this command again."): string {
  const total = sumBy(waiting, ({ prompts }) => prompts);
  return [
    `${count(total, "prompt waits", "prompts wait")} for a reply:`,
    ...waiting.map(({ path, prompts }) => `  ${path} (${prompts})`),
    `Each file says how to reply. Give each folder to a reader who has seen none of the others. ${next}`,
  ].join("\n");
}
