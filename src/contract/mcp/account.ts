import type { Account } from "../../records/contract.js";
import { type Corpus, type Doc, isForReaders } from "../../records/corpus.js";
import type { AuthorCalls } from "../author/calls.js";
import type { Draw } from "../author/inventory.js";
import { authorParsed, ROLES } from "../author/parsed/author.js";
import type { Dialect } from "../author/parsed/dialect.js";
import { agreeQuote, type Readings, readGeneralNeeds } from "../author/parsed/needs.js";
import { Shelf } from "../author/parsed/shelf.js";
import type { Finding } from "../needs/finding.js";
import { keyOf } from "../validity/key.js";
import { judgeToolKey } from "./key.js";
import { TOOL_QUESTIONS, toolNeeds } from "./needs.js";
import { readTools } from "./read.js";
import { isBarred, recoveryOf } from "./recovery.js";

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

const MENDS = { quotes: { recovery: "is part of the server's error, and tells what to change in the call" } };

/** The need `recovery` of each tool that was sent an invalid call. Two readings settle an error that rules cannot. */
async function recoveriesOf(account: Account, docs: Doc[], calls?: AuthorCalls): Promise<Map<string, Finding>> {
  const dialect = { ...TOOLS, subject: (api: string) => `an invalid call to the ${api} MCP server, with its error` };
  const settled = async (doc: Doc, own: Finding): Promise<Finding> => {
    const error = doc.call?.error;
    if (own.state !== "undetermined" || !error || isBarred(doc) || !calls?.author) return own;
    const brief = { ask: calls.ask, account, dialect, shelf: new Shelf(account, [doc], calls.author.budget) };
    const replies = await Promise.all(ROLES.map((role) => readGeneralNeeds(brief, role, MENDS)));
    const readings = replies.map((reply) => reply?.value) as Readings;
    const read = agreeQuote(readings, "recovery", "The error does not say how to mend the call.", ...own.citations);
    return read.state === "stated" && (read.citations[0]?.start ?? 0) < error.start ? own : read;
  };
  const found = docs.flatMap((doc) => {
    const own = doc.call && recoveryOf(docs, doc.call.tool);
    return own ? [settled(doc, own).then((finding) => [doc.call?.tool as string, finding] as const)] : [];
  });
  return new Map(await Promise.all(found));
}

/** The account of an MCP server: its tools' schemas, with the author's goals and findings as far as its replies go. */
export async function mcpAccount(
  corpus: Corpus,
  docs: Doc[],
  options: Draw & { calls: AuthorCalls },
): Promise<Account> {
  const { account, listed } = readTools(corpus.api, docs, isWhole(corpus));
  if (corpus.status !== "ok") return account;
  const authored = await authorParsed(account, docs.filter(isForReaders), TOOLS, options);
  const recoveries = await recoveriesOf(account, docs, authored && options.calls);
  const needs = toolNeeds(account, listed, docs, recoveries, authored?.operations);
  return { ...(authored?.account ?? account), needs };
}
