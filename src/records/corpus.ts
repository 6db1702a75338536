import { z } from "zod";
import { formatSchema } from "./format.js";
import { hashSchema } from "./hash-schema.js";
import { invalidCallSchema, mcpServerSchema } from "./mcp.js";
import { stampSchema } from "./scan.js";

const pageSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** What the server sent. The page's text is Markdown, or SDL for `graphql`. `mcp` is a tool, and `help` a command's help. */
  kind: z.enum(["html", "markdown", "text", "openapi", "graphql", "mcp", "help"]),
  /** `index` is an llms.txt or a page of links; `other` is marketing, legal text and the like. */
  role: z.enum(["reference", "guide", "index", "other"]),
  /** Of the page's text, which citations point into. */
  hash: hashSchema,
  /** Of the bytes that were received. */
  body: hashSchema,
  /** The other files that a spec's `$ref`s lead to. */
  files: z.array(z.object({ url: z.string(), body: hashSchema })).optional(),
  /** Set on a page that records a call of an MCP tool. It is evidence, and no reader is shown it. */
  call: invalidCallSchema.optional(),
});
export type Page = z.output<typeof pageSchema>;

/** A score of comprehension must not depend on which calls the user allowed. */
export const isForReaders = ({ call }: Page): boolean => call === undefined;

export const receiptSchema = z.object({
  url: z.string(),
  status: z.int().nullable(),
  redirects: z.array(z.string()),
  type: z.string().nullable(),
  bytes: z.int().nullable(),
  ms: z.number().nullable(),
  /** What became of the URL, in a word, and why. */
  outcome: z.string(),
  detail: z.string().nullable(),
  body: hashSchema.nullable(),
  /**
   * What a link to the URL promised: `spec`, `basics`, `reference`, `docs`, `unclear`, `late` or `marketing`.
   * Absent where no link led there, as for the entry and for a guessed address, and in older corpora.
   */
  hint: z.string().optional(),
  /**
   * Of a URL that is `not-fetched` or `unreadable`: whether a limit of ours is why. `cut-off` where the corpus may lack
   * docs for it, `aside` where the link promised none, and null for any other cause. Absent in older corpora.
   */
  limit: z.enum(["cut-off", "aside"]).nullable().optional(),
  /** For a rescan's conditional request: the `accept` that was sent, and the few response headers that matter. */
  headers: z.record(z.string(), z.string()).optional(),
});
export type Receipt = z.output<typeof receiptSchema>;

export const SIGNALS = ["llmsTxt", "openapi", "markdown", "agentsMd", "mcp", "sitemap"] as const;
export type SignalName = (typeof SIGNALS)[number];

export const signalSchema = z.object({
  state: z.enum(["found", "absent", "broken", "blocked", "unknown"]),
  url: z.string().nullable(),
  evidence: z.string(),
  /** What the docs' owner can do; null where nothing is needed. */
  fix: z.string().nullable(),
});
export type Signal = z.output<typeof signalSchema>;

/** One dated fetch of an API's docs. */
export const corpusSchema = z.object({
  format: formatSchema,
  id: z.string().min(1),
  api: z.string().min(1),
  url: z.string(),
  fetchedAt: z.iso.datetime(),
  stamp: stampSchema,
  status: z.enum(["ok", "docs-unreachable", "fetch-failed"]),
  reason: z.string().nullable(),
  /** The origins that were fetched in place of those that links name. */
  rewrites: z.record(z.string(), z.string()).optional(),
  /** Of an MCP server that was read. */
  mcp: mcpServerSchema.optional(),
  pages: z.array(pageSchema),
  receipts: z.array(receiptSchema),
  discovery: z.object({ score: z.number().nullable(), signals: z.record(z.enum(SIGNALS), signalSchema) }),
  /** What a profile should point out: dead links, an llms.txt that addresses the model, a spent page budget. */
  findings: z.array(z.object({ kind: z.string(), url: z.string().nullable(), message: z.string() })),
});
export type Corpus = z.output<typeof corpusSchema>;
export type CorpusFinding = Corpus["findings"][number];

/** A page with its text: what tasks are built from and models are shown. */
export interface Doc extends Page {
  text: string;
  /** For a page of kind `openapi` or `mcp`: the description or the tool as the server sent it. */
  source?: string;
  /** The text of each of its `files`, by address. */
  parts?: Record<string, string>;
}
