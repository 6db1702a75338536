import type { Account } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { AuthorCalls } from "../author/calls.js";
import type { Draw } from "../author/inventory.js";
import { authorParsed } from "../author/parsed/author.js";
import type { Dialect } from "../author/parsed/dialect.js";
import { keyOf } from "../validity/key.js";
import { judgeToolKey } from "./key.js";
import { TOOL_QUESTIONS, toolNeeds } from "./needs.js";
import { readTools } from "./read.js";

const TOOLS: Dialect = {
  noun: "tool",
  subject: (api) => `the tools of the ${api} MCP server`,
  answer: 'one call, as {"name": …, "arguments": {…}},',
  valueNotes: "Give no code or query as a value unless the text holds it word for word.",
  judge: (account, operation, values, answer) => judgeToolKey(keyOf(account, operation, values), answer),
  operationNeeds: TOOL_QUESTIONS,
  unmet: true,
};

/** A tool that was left out, or a page of the list that was not asked for, may do anything. */
const isWhole = ({ findings }: Corpus): boolean =>
  !findings.some(({ kind, url }) => kind === "empty-cursor" || (kind === "malformed-tool" && url === null));

/** The account of an MCP server: its tools' schemas, with the author's goals and findings as far as its replies go. */
export async function mcpAccount(corpus: Corpus, docs: Doc[], options: Draw & { calls: AuthorCalls }): Promise<Account> {
  const { account, listed } = readTools(corpus.api, docs, isWhole(corpus));
  if (corpus.status !== "ok") return account;
  const shown = docs.filter(({ call }) => !call);
  const authored = await authorParsed(account, shown, TOOLS, options);
  return { ...(authored?.account ?? account), needs: toolNeeds(account, listed, docs, authored?.operations) };
}
