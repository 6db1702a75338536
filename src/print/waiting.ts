import type { Waiting } from "../models/model.js";
import type { Authoring } from "../pipeline/contract.js";
import { moneyText } from "../quiz/budget.js";
import { sumBy } from "../util/collections.js";
import { count } from "../util/text.js";

/** Where an exchange's prompts are, and what to do next. */
export function waitingText(waiting: readonly Waiting[], next = "Then run this command again."): string {
  const total = sumBy(waiting, ({ prompts }) => prompts);
  return [
    `${count(total, "prompt waits", "prompts wait")} for a reply:`,
    ...waiting.map(({ path, prompts }) => `  ${path} (${prompts})`),
    `Each file says how to reply. Give each folder to a reader who has seen none of the others. ${next}`,
  ].join("\n");
}

/** A line for each API on which an author was asked something, or has yet to answer. */
export function authoringText(authoring: readonly Authoring[]): string[] {
  return authoring
    .filter(({ asked, pending }) => asked + pending > 0)
    .map(({ api, author, asked, pending, cost }) => {
      const waits = pending > 0 ? `, and has ${count(pending, "prompt")} to answer` : "";
      return `${api}: the author ${author} gave ${count(asked, "reply", "replies")}${waits}.${cost === 0 ? "" : ` Cost: ${moneyText(cost)}.`}`;
    });
}
