import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { sumBy } from "../records/collections.js";
import { InputError } from "../records/errors.js";
import { temporarySibling, writeRecord } from "../records/files.js";
import { FORMAT, parseRecord } from "../records/format.js";
import { sha256 } from "../records/hash.js";
import { writeLines } from "../records/lines.js";
import { withLock } from "../records/lock.js";
import type { Workspace } from "../records/workspace.js";
import { type Cohort, scoreCohort } from "../score/cohort.js";
import { type Snapshot, withSnapshot } from "../snapshot/snapshot.js";
import { drawSample } from "./draw.js";
import { gatherEvidence } from "./evidence.js";
import { resolveFields } from "./fields.js";
import { apiFrame, apisInFrame, cellFrame } from "./frame.js";
import { DESIGNS, drawnSchema, evidenceSchema, FRAMES, type Plan, planSchema, unitSchema } from "./records.js";
import { type Audit, auditFolder, FILES, openAudit } from "./store.js";
import { type Candidate, countStrata, fits, mergeStrata, placeUnits } from "./strata.js";

const optionsSchema = z.object({
  design: z.enum(DESIGNS),
  /** In units: APIs or cells. */
  size: z.int().min(1),
  seed: z.union([z.string().min(1), z.int()]).transform(String),
  frame: z.enum(FRAMES).default("reference"),
  /** Fields of cells or APIs, or imported attributes. An empty list draws a simple random sample. */
  strata: z.array(z.string().min(1)).optional(),
  model: z.string().optional(),
  scan: z.string().optional(),
  pool: z.boolean().optional(),
});
export type SampleOptions = z.input<typeof optionsSchema>;
type Options = z.output<typeof optionsSchema>;

interface Frame {
  strataBy: string[];
  candidates: Candidate[];
}

async function buildFrame(snapshot: Snapshot, cohort: Cohort, options: Options): Promise<Frame> {
  const build = async (strataBy: string[]): Promise<Frame> => {
    const fields = await resolveFields(snapshot, cohort, strataBy);
    const frameOf = options.design === "api" ? apiFrame : cellFrame;
    return { strataBy, candidates: await frameOf(snapshot, cohort, options.frame, fields) };
  };
  if (options.strata) return build([...new Set(options.strata)]);
  if (options.design !== "api") return build([]);
  const fine = await build(["grade", "fame"]);
  return fits(countStrata(fine.candidates), options.size) ? fine : build(["grade"]);
}

function emptyFrame(cohort: Cohort, { frame }: Options): InputError {
  if (cohort.apis.length === 0) {
    return new InputError('There are no results to audit. Add some with "doclift import" or "doclift scan".');
  }
  if (frame === "failures") return new InputError("No open-book cell failed, so there is nothing to sample.");
  const cause = cohort.apis.some(({ score }) => score.status === "scored")
    ? `no eligible cell failed in the reference runs of ${cohort.model}`
    : `no API is scored for ${cohort.model} ("doclift scores" says why)`;
  return new InputError(`The reference frame is empty: ${cause}. --frame failures takes every failed open-book cell.`);
}

function describeIndex(cohort: Cohort, { frame }: Options): Pick<Plan, "scans" | "apis"> {
  const apis = apisInFrame(cohort, frame);
  return {
    scans: [...new Map(apis.map(({ scan }) => [scan.id, scan])).values()],
    apis: apis.map(({ score }) => score),
  };
}

async function writeAudit(snapshot: Snapshot, folder: string, id: string, options: Options): Promise<void> {
  const cohort = await scoreCohort(snapshot, options);
  const { strataBy, candidates } = await buildFrame(snapshot, cohort, options);
  if (candidates.length === 0) throw emptyFrame(cohort, options);
  const size = Math.min(options.size, candidates.length);
  const strata = mergeStrata(countStrata(candidates), size);
  writeLines(join(folder, FILES.frame), unitSchema, placeUnits(candidates, strata));
  const hash = sha256(readFileSync(join(folder, FILES.frame)));
  const plan: Plan = {
    format: FORMAT,
    id,
    design: options.design,
    seed: options.seed,
    model: cohort.model,
    guard: cohort.options.guard,
    instrument: cohort.options.instrument,
    notices: cohort.notices,
    frame: { kind: options.frame, hash, units: candidates.length, cells: sumBy(strata, ({ cells }) => cells) },
    strataBy,
    strata,
    rounds: [{ size, at: snapshot.workspace.now().toISOString() }],
    ...describeIndex(cohort, options),
  };
  const sample = drawSample(placeUnits(candidates, strata), strata, plan.seed, [size]);
  writeLines(join(folder, FILES.sample), drawnSchema, sample);
  writeLines(join(folder, FILES.evidence), evidenceSchema, await gatherEvidence(snapshot, plan, sample));
  writeRecord(join(folder, FILES.plan), planSchema, plan);
}

/** Freezes the frame and draws a sample into `audits/ID/`. The folder appears whole or not at all. */
export async function sampleAudit(workspace: Workspace, id: string, given: SampleOptions): Promise<Audit> {
  if (id.trim() === "") throw new InputError('An audit needs a name, such as "first".');
  const options = parseRecord(optionsSchema, given, `The options of audit "${id}"`);
  const folder = auditFolder(workspace, id);
  return withLock(workspace, `audit ${id}`, async () => {
    if (existsSync(folder)) {
      throw new InputError(`The audit "${id}" exists, in ${folder}, and its sample is frozen. Give another name.`);
    }
    const draft = temporarySibling(folder);
    try {
      await withSnapshot(workspace, (snapshot) => writeAudit(snapshot, draft, id, options));
      renameSync(draft, folder);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    return openAudit(workspace, id);
  });
}
