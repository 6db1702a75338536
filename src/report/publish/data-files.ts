import { z } from "zod";
import { studyJson } from "../../notebook/study-page.js";
import { FORMAT } from "../../records/format.js";
import { slug } from "../../records/ids.js";
import { creditOf, type Need } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import { type Cohort, type ScoredApi, surfaceOfCohort } from "../../score/cohort.js";
import { modelOfScan } from "../../score/reference-model.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { toCsv } from "../../util/csv.js";
import { printableJson } from "../../util/files.js";
import {
  type auditSchema,
  ENDPOINTS,
  entrySchema,
  type indexSchema,
  profileSchema,
  schemaPath,
  surfaceOfEntry,
} from "../formats.js";
import { bankPath } from "../pages/banks-page.js";
import { auditNotices } from "../pages/findings.js";
import { shortQuote } from "../pages/labels.js";
import { auditsJson } from "../pages/profile/audits.js";
import type { ApiProfile } from "../pages/profile/profiles.js";
import type { Site } from "../pages/site.js";
import { auditPath, dataPath, studyPath } from "../paths.js";
import type { Emit } from "./emit.js";
import { toParquet } from "./parquet.js";

export const jsonFile = (value: unknown): string => `${printableJson(value)}\n`;

const RUN_COLUMNS = { scan: "VARCHAR", api: "VARCHAR", model: "VARCHAR", condition: "VARCHAR", replicate: "INTEGER" };
const CELL_COLUMNS = ["task", "kind", "template", "standing", "outcome", "twin_of"];
const NEED_COLUMNS = {
  scan: "VARCHAR",
  api: "VARCHAR",
  need: "VARCHAR",
  operation: "VARCHAR",
  state: "VARCHAR",
  credit: "DOUBLE",
  source: "VARCHAR",
};

function sqlType(field: z.ZodType): string {
  const inner = field instanceof z.ZodNullable ? field.unwrap() : field;
  if (inner instanceof z.ZodArray) return "VARCHAR[]";
  if (!(inner instanceof z.ZodNumber)) return "VARCHAR";
  return inner.format === "safeint" ? "INTEGER" : "DOUBLE";
}

/** Every scored outcome, without any text from docs or models. A run is one row until DuckDB unnests it. */
function cellsParquet(apis: readonly ScoredApi[]): Promise<Uint8Array> {
  const rows = apis.flatMap(({ results, score }) => {
    const { scan, api } = results;
    return results.runs.map(({ outcomes, ...run }) => {
      const cells = score.working.tasks.flatMap(({ task: { id, kind, template, twinOf }, standing }, at) =>
        outcomes[at] ? [[id, kind, template, standing, outcomes[at], twinOf]] : [],
      );
      return { scan, api, ...run, cells };
    });
  });
  const fields = CELL_COLUMNS.map((name, at) => `unnest(cells)[${at + 1}] AS ${name}`);
  return toParquet({ ...RUN_COLUMNS, cells: "VARCHAR[][]" }, rows, `* EXCLUDE (cells), ${fields.join(", ")}`);
}

/** Every need behind the scores, without any text from the docs. */
async function needsParquet(snapshot: Snapshot, apis: readonly ScoredApi[]): Promise<Uint8Array> {
  const rows = await snapshot.query<object>(
    `SELECT ${Object.keys(NEED_COLUMNS).join(", ")} FROM needs
    WHERE scan IN (SELECT unnest(from_json($1, '["VARCHAR"]'))) ORDER BY api, scan, position`,
    [JSON.stringify(apis.map(({ scan }) => scan.id))],
  );
  return toParquet(NEED_COLUMNS, rows);
}

function indexJson({ title, cohort, notices, snapshot, entries, studies, audits }: Site): z.output<typeof indexSchema> {
  const { model, simulated } = cohort;
  return {
    format: FORMAT,
    title,
    model,
    simulated,
    notices,
    snapshot,
    apis: entries,
    studies: studies.map((run) => ({
      id: slug(run.name),
      title: run.title,
      question: run.question ?? null,
      status: run.status,
      verdict: run.verdict?.headline ?? null,
    })),
    audits: audits.map((audit) => {
      const { id, standing, headline, signedBy, failure } = audit;
      return { id: slug(id), standing, headline, notices: auditNotices(audit), signedBy, failure };
    }),
  };
}

const passageJson = ({ url, quote }: Citation): Pick<Citation, "url" | "quote"> => ({ url, quote: shortQuote(quote) });

/** A quote for every operation would publish much of the docs, so only general needs and contradictions have theirs. */
function needJson(own: Need): z.output<typeof profileSchema>["needs"][number] {
  const { id, need, operation, state, reason, page, lacking = [], citations, contradictions = [] } = own;
  const [cited] = operation === null && state === "stated" ? citations : [];
  return {
    id,
    need,
    operation,
    state,
    credit: creditOf(own),
    reason,
    page,
    lacking,
    evidence: cited ? passageJson(cited) : null,
    contradictions: contradictions.map((each) => ({ ...each, quotes: each.quotes.map(passageJson) })),
  };
}

export function profileJson(profile: ApiProfile, { model, notices }: Cohort): z.output<typeof profileSchema> {
  const { entry, api, corpus, needs, fixes, missed, history } = profile;
  return {
    format: FORMAT,
    model,
    notices,
    ...entry,
    stamp: api.scan.stamp,
    signals: corpus?.discovery.signals ?? null,
    ...(profile.toolList && { toolList: profile.toolList }),
    needs: needs.map(needJson),
    // Without their quotes, of which the site publishes only a few lines.
    fixes: profileSchema.shape.fixes.parse(fixes),
    failedTasks: entry.status === "scored" ? missed.map(({ task }) => task) : [],
    audits: auditsJson(profile.audits),
    history: history.map(({ scan, results, score: { status, grade, score, provisional } }) => ({
      scan: scan.id,
      date: scan.createdAt,
      model: modelOfScan(results, model),
      status,
      grade,
      score,
      provisional,
    })),
  };
}

/** The data files, but for the profiles. */
export async function emitData(snapshot: Snapshot, site: Site, emit: Emit): Promise<void> {
  const { cohort, cohorts } = site;
  const apis = cohorts.flatMap((each) => each.apis);
  const models = new Map(cohorts.map((each) => [surfaceOfCohort(each), each.model]));
  // A table travels without its page, so each row says what its numbers are.
  const rows = site.entries.map((entry) => ({
    ...entry,
    model: models.get(surfaceOfEntry(entry)),
    simulated: cohort.simulated,
  }));
  const types = Object.entries(entrySchema.shape).map(([name, field]) => [name, sqlType(field)]);
  const columns = { ...Object.fromEntries(types), model: "VARCHAR", simulated: "BOOLEAN" };
  emit("api/index.json", jsonFile(indexJson(site)));
  emit(
    "api/index.csv",
    toCsv(
      Object.keys(columns),
      rows.map((row) => ({ ...row, provisional: row.provisional.join(" ") })),
    ),
  );
  emit("api/index.parquet", await toParquet(columns, rows));
  emit("api/cells.parquet", await cellsParquet(apis));
  emit("api/needs.parquet", await needsParquet(snapshot, apis));
  for (const run of site.studies) {
    emit(dataPath(studyPath(run.name)), jsonFile({ ...studyJson(run, cohort), format: FORMAT }));
  }
  for (const audit of site.audits) {
    const { id, model, standing, headline, signedBy, failure, result } = audit;
    const json: z.output<typeof auditSchema> = {
      format: FORMAT,
      audit: id,
      model,
      notices: auditNotices(audit),
      standing,
      headline,
      signedBy,
      failure,
      result: { ...result },
    };
    emit(dataPath(auditPath(id)), jsonFile(json));
  }
  for (const { format, id, version, kind, description, templates } of site.banks) {
    emit(bankPath(id), jsonFile({ format, id, version, kind, description, templates }));
  }
  for (const { name, schema } of ENDPOINTS) emit(schemaPath(name), jsonFile(z.toJSONSchema(schema, { io: "input" })));
}
