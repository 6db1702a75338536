// The JSON that the site publishes. Its JSON Schemas and its OpenAPI description are generated from these.

import { z } from "zod";
import { revisedGradeSchema } from "../audit/conclusion/conclusion.js";
import { evidenceSchema } from "../audit/records.js";
import { corpusSchema } from "../records/corpus.js";
import { formatSchema } from "../records/format.js";
import { mcpServerSchema } from "../records/mcp.js";
import { contradictionSchema, NEED_STATES } from "../records/needs.js";
import { AUDITOR_KINDS, CAUSES, RULINGS } from "../records/ruling.js";
import { stampSchema } from "../records/scan.js";
import { type Surface, surfaceStamped } from "../records/surface.js";
import { PROVISIONAL_REASONS } from "../score/provisional.js";

const text = (meaning: string): z.ZodString => z.string().describe(meaning);
const tally = (meaning: string): z.ZodInt => z.int().min(0).describe(meaning);
const figure = (meaning: string): z.ZodNullable<z.ZodNumber> => z.number().nullable().describe(meaning);

const grade = z.enum(["A", "B", "C", "D", "F"]).nullable().describe("The letter grade.");
const status = z
  .enum(["scored", "indeterminate", "insufficient-coverage", "unguarded", "docs-unreachable", "fetch-failed"])
  .describe("Only a scored API has a score.");
const provisional = z
  .array(z.enum(PROVISIONAL_REASONS))
  .describe("Why the score and grade are provisional; empty where they are not. In CSV, parted by spaces.");

export const entrySchema = z.object({
  api: text("The API's name."),
  rank: z
    .int()
    .min(1)
    .nullable()
    .describe("Its place by score on its surface. Equal scores share one, and provisional ones come after all others."),
  status,
  reason: z.string().nullable().describe("Why there is no score."),
  grade,
  score: figure("Discovery, comprehension and completeness combined, from 0 to 100."),
  low: figure("The lower end of the score's 95% interval."),
  high: figure("The upper end of the score's 95% interval."),
  discovery: figure("From 0 to 100; null where no docs were fetched."),
  comprehension: figure("The weighted share of eligible tasks passed, from 0 to 100."),
  raw: figure("As comprehension, with known tasks included."),
  fame: figure("The share of tasks known without the docs."),
  lift: figure("The share of the closed-book headroom that the docs fill: gain less harm."),
  gain: figure("The part of lift from answers that the docs fix."),
  harm: figure("The part of lift lost to answers that the docs break."),
  floor: z
    .enum(["haiku-ready", "sonnet-ready", "frontier-only", "not-agent-ready", "indeterminate"])
    .describe("The weakest tier of model that builds the API's requests."),
  tasks: tally("All tasks, less masked twins."),
  known: tally("Tasks that some model passed closed-book."),
  unknown: tally("Tasks, and twins of known tasks, without a valid closed-book answer."),
  eligible: tally("Tasks that count towards the score, masked twins included."),
  validRuns: tally("The reference model's open-book runs that were scored."),
  invalidRuns: tally("Its open-book runs that lack a valid answer to an eligible task."),
  scan: text("The scan that was scored."),
  id: text("The name of the API's files: apis/{id}.html and api/apis/{id}.json."),
  twins: tally("Eligible tasks that are masked twins, each standing in for a known task."),
  guarded: figure("Comprehension by the published method, which drops known tasks and has no twins."),
  surface: z
    .string()
    .nullable()
    .describe("What was measured: mcp, cli, or for docs how they were had. Each surface is ranked apart."),
  completeness: figure("The share of needs that the docs meet, from 0 to 100; null where the scan has none."),
  provisional,
  audited: z
    .enum(["overturned", "overturned-earlier", "stands"])
    .nullable()
    .describe(
      "What a published audit made of this grade. overturned-earlier: of the same grade, before a rescan or regrade.",
    ),
  readingCost: figure(
    "The median of the characters that a browsing reader read to pass a task; null where none browsed.",
  ),
});
export type IndexEntry = z.output<typeof entrySchema>;

export const surfaceOfEntry = ({ surface }: Pick<IndexEntry, "surface">): Surface => surfaceStamped(surface);

const provenance = {
  format: formatSchema.describe("The format's version."),
  model: z.string().nullable().describe("The reference model."),
  notices: z.array(z.string()).describe("What a reader must be told beside these numbers."),
};
const standing = z.enum(["draft", "concluded", "signed-off"]).describe("How far the audit has come.");
const kind = z.enum(AUDITOR_KINDS);
const auditFindings = {
  signedBy: z.object({ by: z.string(), kind }).nullable().describe("Who signed it off."),
  failure: z
    .string()
    .nullable()
    .describe("What it found against the instrument: an overturned grade, or errors above the limit."),
};
const outcome = z.enum(["done", "missing-data", "failed"]).describe("How the study's run ended.");

export const indexSchema = z.object({
  ...provenance,
  title: text("The site's title."),
  simulated: z.boolean().describe("Whether the data are simulated."),
  snapshot: text("The SHA-256 of the data behind the site."),
  apis: z.array(entrySchema).describe("Docs, then MCP servers, then command-line tools, each best score first."),
  studies: z.array(
    z.object({
      id: text("The name of its files."),
      title: z.string(),
      question: z.string().nullish(),
      status: outcome,
      verdict: z.string().nullable(),
    }),
  ),
  audits: z.array(
    z.object({
      id: text("The name of its files."),
      standing,
      headline: z.string(),
      notices: provenance.notices,
      ...auditFindings,
    }),
  ),
});

const passage = z.object({ url: z.string(), quote: text("A few lines of the docs.") });

export const profileSchema = z.object({
  ...provenance,
  ...entrySchema.shape,
  stamp: stampSchema.describe("What produced the scan."),
  signals: corpusSchema.shape.discovery.shape.signals.nullable().describe("The discovery signals."),
  needs: z
    .array(
      z.object({
        id: z.string(),
        need: z.string(),
        operation: z.string().nullable(),
        state: z.enum(NEED_STATES),
        credit: figure("How far it is met, from 0 to 1; null where completeness leaves it out."),
        reason: z.string(),
        page: z.string().nullable().describe("Where to mend it."),
        lacking: z.array(z.string()).describe("The inputs for which it is not met."),
        evidence: passage.nullable().describe("The passage that states a general need."),
        contradictions: z.array(contradictionSchema.extend({ quotes: z.array(passage).length(2) })),
      }),
    )
    .describe("Only a missing or contradicted need is a fault of the docs."),
  toolList: mcpServerSchema
    .extend({
      confusions: z
        .array(z.object({ needed: z.string().nullable(), taken: z.string().nullable(), tasks: z.array(z.string()) }))
        .describe("The failed tasks in which one tool was taken for another. Null is no tool."),
    })
    .optional()
    .describe("Of an MCP server. Its tokens are estimated from length."),
  fixes: z
    .array(
      z.object({
        id: text("The same in every scan that calls for it."),
        need: text("The need or discovery signal that it meets, or clarity, navigation or reachable."),
        title: z.string(),
        points: figure("The gain in score from this change alone."),
        atMost: z.boolean().describe("Whether the points take it that the reader then answers right."),
        page: z.string().nullable(),
        why: z.string(),
        write: text("What to do."),
        operations: z.array(z.string()).describe("The operations that it concerns."),
        needs: z.array(z.string()).describe("The ids of the needs that it meets."),
        tasks: z.array(z.string()).describe("The failed tasks that it explains."),
      }),
    )
    .describe("The changes to the docs that would gain most, first."),
  failedTasks: z.array(z.string()).describe("The eligible tasks that the reference run failed."),
  audits: z
    .array(
      z.object({
        id: text("The name of its files."),
        standing,
        notices: provenance.notices,
        scan: text("The scan that was audited."),
        current: z.boolean().describe("Whether the audit is of the score above."),
        grade: revisedGradeSchema
          .nullable()
          .describe("The grade without the instrument's errors; null where not judged."),
        rulings: z.array(
          z.object({
            id: text("The cell or need."),
            subject: evidenceSchema.shape.subject,
            task: z.string().nullable(),
            ruling: z.enum(RULINGS),
            cause: z.enum(CAUSES).nullable(),
            kind: kind.describe("Who ruled."),
            evidence: text("Its page, from the site's root."),
          }),
        ),
      }),
    )
    .describe("The concluded audits whose index held this API."),
  history: z
    .array(
      z.object({
        scan: z.string(),
        date: z.iso.datetime(),
        model: z.string().nullable().describe("The reference model, unless the scan only asked others."),
        status,
        grade,
        score: figure("As above."),
        provisional,
      }),
    )
    .describe("Every scan, oldest first."),
});

const studySchema = z
  .looseObject({
    ...provenance,
    study: text("The study's name."),
    title: z.string(),
    status: outcome,
    snapshot: text("The SHA-256 of the data that it ran on."),
    seed: z.int(),
    parameters: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
    conclusion: z.object({ headline: z.string(), explanation: z.string() }).nullable(),
  })
  .describe("Further fields are the study's own result.");

export const auditSchema = z.object({
  ...provenance,
  audit: text("The audit's id."),
  standing,
  headline: z.string(),
  ...auditFindings,
  result: z.looseObject({}).describe("The conclusion, or a draft's progress."),
});

/** Each kind of JSON file. */
export const ENDPOINTS = [
  { name: "index", path: "/api/index.json", summary: "List every API with its score", schema: indexSchema },
  { name: "profile", path: "/api/apis/{id}.json", summary: "Get one API's profile", schema: profileSchema },
  { name: "study", path: "/api/studies/{id}.json", summary: "Get one study's result", schema: studySchema },
  { name: "audit", path: "/api/audits/{id}.json", summary: "Get one audit's conclusion", schema: auditSchema },
];

export const schemaPath = (name: string): string => `api/schemas/${name}.json`;
