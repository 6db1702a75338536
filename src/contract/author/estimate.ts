import type { ModelConfig } from "../../models/model.js";
import { costOf, estimateTokens } from "../../models/tokens.js";
import { sumBy } from "../../util/collections.js";
import type { AuthorCalls } from "./calls.js";
import { MOST_CONFIRMED } from "./contradictions.js";
import { SHOWN } from "./excerpt.js";
import { NEEDS_FACTOR, PER_PROMPT, ROLES } from "./parsed/author.js";

const INSTRUCTIONS = 8000;
const USUAL_REPLY_TOKENS = 800;
/** An operation's passages seldom fill what they may. */
const USUAL_SHARE = 1 / 3;

export interface AuthorWork {
  /** Characters in all the pages. */
  length: number;
  /** How many operations will be read. */
  operations: number;
  /** Open-book cells still to ask. Each that fails leads to a search. */
  cells: number;
  /** The operations are parsed already, as tools and commands are. */
  isParsed?: boolean;
  /** How many commands there are, while their goals and needs wait for a reading of layouts. */
  waiting?: number;
}

export interface AuthorEstimate {
  calls: number;
  inputTokens: number;
  cost: number | null;
  mostCost: number | null;
}

/**
 * What an author has left to do. The next round's prompts are known; those of later rounds depend on its replies.
 * The most counts a second try at every prompt, a search for every open-book cell, and every check of a contradiction.
 */
export function estimateAuthor({ wanted, tally }: AuthorCalls, author: ModelConfig, work: AuthorWork): AuthorEstimate {
  const tokensOf = (shown: number, caution: "usual" | "most"): number => {
    const docs = " ".repeat(Math.min(shown, work.length, author.docsBudget) + INSTRUCTIONS);
    return estimateTokens({ system: "", docs, question: "" }, caution);
  };
  const isOutline = wanted.length > 0 && tally.stored === 0;
  const ofProse = {
    general: isOutline ? 2 : 0,
    // Until the outline and both general readings are there, the search for the needs is still to come.
    needs: wanted.length === 0 ? 0 : tally.stored < 3 ? 2 : 1,
    operations:
      wanted.length === 0 ? 0 : Math.max(0, 2 * work.operations + 3 - tally.stored - (isOutline ? 3 : wanted.length)),
  };
  // After the first round, only the goals are left to confirm, and each such prompt may show every page.
  const confirming = wanted.length === 0 ? 0 : Math.ceil(work.operations / PER_PROMPT.claims) + 1;
  const judged = Math.min(work.waiting ?? 0, NEEDS_FACTOR * work.operations);
  const writing =
    judged && Math.ceil(work.operations / PER_PROMPT.goals) + ROLES.length * (1 + Math.ceil(judged / PER_PROMPT.needs));
  const later = work.isParsed ? { general: 0, needs: writing + confirming, operations: 0 } : ofProse;
  const calls = wanted.length + later.general + later.needs + later.operations;
  const checks = wanted.length === 0 || work.isParsed ? 0 : MOST_CONFIRMED;
  const input = (caution: "usual" | "most"): number =>
    sumBy(wanted, (prompt) => estimateTokens(prompt, caution)) +
    later.general * tokensOf(SHOWN.general, caution) +
    later.needs * tokensOf(SHOWN.needs, caution) +
    later.operations * tokensOf(SHOWN.operation * (caution === "usual" ? USUAL_SHARE : 1), caution);
  const cost = (tokens: number, output: number): number | null =>
    costOf({ input: tokens, cached: 0, output }, author.prices);
  return {
    calls,
    inputTokens: input("usual"),
    cost: cost(input("usual"), calls * USUAL_REPLY_TOKENS),
    mostCost: cost(
      2 * (input("most") + (work.cells + checks) * tokensOf(SHOWN.search, "most")),
      2 * (calls + work.cells + checks) * author.maxOutputTokens,
    ),
  };
}
