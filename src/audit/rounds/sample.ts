import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { FORMAT, parseRecord } from "../../records/format.js";
import { writeLines } from "../../records/lines.js";
import { withLock } from "../../records/lock.js";
import { writeRecord } from "../../records/record-file.js";
import { SURFACES } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import { type Cohort, type ScoredApi, type Selection, scoreCohort } from "../../score/cohort.js";
import { type Snapshot, withSnapshot } from "../../snapshot/snapshot.js";
import { sumBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { readBytes, temporarySibling } from "../../util/files.js";
import { sha256 } from "../../util/hash.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { rename } from "../../util/rename.js";
import { controlFrames } from "../design/controls.js";
import { drawControls, drawSample } from "../design/draw.js";
import { gatherEvidence } from "../design/evidence.js";
import { resolveFields } from "../design/fields.js";
import { apiFrame, cellFrame } from "../design/frame.js";
import { needFrame, needScope } from "../design/need-frame.js";
import { type Scope, scopeOf } from "../design/scope.js";
import { type Candidate, countStrata, fits, mergeStrata, placeUnits } from "../design/strata.js";
import {
  DESIGNS,
  type Drawn,
  drawnSchema,
  evidenceSchema,
  FRAMES,
  type FrameKind,
  isOfNeeds,
  type Plan,
  planSchema,
  type Stratum,
  type Unit,
  unitSchema,
} from "../records.js";
import { DEFAULT_LIMIT } from "../rulings/sequential.js";
import { type Audit, auditFolder, FILES, openAudit } from "../store.js";
import { describeFollowed, describeIndex } from "./provenance.js";

const optionsSchema = z.object({
  design: z.enum(DESIGNS),
  /** In units: APIs or cells. For the sequential design it is the budget. */
  size: z.int().min(1),
  seed: z.union([z.string().min(1), z.int()]).transform(String),
  frame: z.enum(FRAMES).default("reference"),
  /** Fields of cells or APIs, or imported attributes. An empty list draws a simple random sample. */
  strata: z.array(z.string().min(1)).optional(),
  /** The rate that the sequential design is to certify. */
  limit: z.number().gt(0).lt(1).optional(),
  /** The sizes of the control samples. */
  passes: z.int().min(0).default(0),
  excluded: z.int().min(0).default(0),
  /** By default, up to 10 where there are any. */
  permitted: z.int().min(0).optional(),
  /** The audit before a correction round. */
  follows: z.string().optional(),
  model: z.string().optional(),
  scan: z.string().optional(),
  pool: z.boolean().optional(),
  surface: z.enum([...SURFACES, "all"]).optional(),
});
export type SampleOptions = z.input<typeof optionsSchema> & { progress?: Progress };
type Options = z.output<typeof optionsSchema> & { progress: Progress };

interface Frame {
  strataBy: string[];
  candidates: Candidate[];
}

/** What a frame covers, and its units under any strata. */
interface Population {
  apis: ScoredApi[];
  /** The default strata of the `cell` design. */
  usual: string[];
  units(strataBy: string[]): Promise<Candidate[]>;
  /** Absent for needs, which have no controls. */
  scope?: Scope;
}

function populationOf(
  snapshot: Snapshot,
  cohort: Cohort,
  options: Pick<Options, "frame" | "design" | "size" | "progress">,
): Population {
  const { frame, design, size, progress } = options;
  if (isOfNeeds(frame)) {
    const needs = needScope(snapshot.workspace, cohort, frame);
    return { apis: needs.apis, usual: ["scope", "state"], units: async (by) => needFrame(needs, design, by) };
  }
  const scope = scopeOf(snapshot, cohort, frame);
  const units = async (strataBy: string[]): Promise<Candidate[]> => {
    const fields = await resolveFields(snapshot, cohort, strataBy);
    return design === "api" ? apiFrame(scope, fields) : cellFrame(scope, fields, size, progress);
  };
  return { apis: scope.apis, usual: ["suspicion"], units, scope };
}

async function buildFrame({ units, usual }: Population, { design, size, strata }: Options): Promise<Frame> {
  const build = async (strataBy: string[]): Promise<Frame> => ({ strataBy, candidates: await units(strataBy) });
  if (strata) return build([...new Set(strata)]);
  if (design !== "api") return build(design === "cell" ? usual : []);
  const [coarse, fine] = [await build(["grade"]), await build(["grade", "fame"])];
  const split = countStrata(fine.candidates);
  return split.length > countStrata(coarse.candidates).length && fits(split, size) ? fine : coarse;
}

function asksForControls({ passes, excluded, permitted = 0 }: Options): boolean {
  return passes + excluded + permitted > 0;
}

function emptyFrame(cohort: Cohort, frame: FrameKind): InputError {
  if (cohort.apis.length === 0) {
    return new InputError('There are no results to audit. Add some with "doclift import" or "doclift scan".');
  }
  const others = "--passes N checks for false passes, and --frame needs audits the missing and contradicted needs.";
  if (frame === "failures") return new InputError(`No open-book cell failed, so there is nothing to sample. ${others}`);
  const scored = cohort.apis.some(({ score }) => score.status === "scored");
  const cause = scored
    ? `no eligible cell failed in the reference runs of ${cohort.model}`
    : `no API is scored for ${cohort.model} ("doclift scores" says why)`;
  return new InputError(
    `The reference frame is empty: ${cause}. --frame failures takes every failed open-book cell.${scored ? ` ${others}` : ""}`,
  );
}

/** The APIs and failed cells that a frame would hold, by grade. */
export function gradeBands(workspace: Workspace, frame: FrameKind, selection: Selection): Promise<Stratum[]> {
  return withSnapshot(workspace, async (snapshot) => {
    const cohort = await scoreCohort(snapshot, selection);
    const { units } = populationOf(snapshot, cohort, { frame, design: "api", size: 1, progress: SILENT });
    const bands = countStrata(await units(["grade"]));
    if (bands.every(({ cells }) => cells === 0)) throw emptyFrame(cohort, frame);
    return bands;
  });
}

/** Writes a frame and returns its hash. */
function freeze(path: string, units: Iterable<Unit>): string {
  writeLines(path, unitSchema, units);
  return sha256(readBytes(path));
}

function freezeControls(
  workspace: Workspace,
  scope: Scope | undefined,
  folder: string,
  options: Options,
): { controls?: Plan["controls"]; drawn: Drawn[] } {
  const { passes: pass, excluded, permitted } = options;
  const frames = scope ? controlFrames(workspace, scope, { pass, excluded, permitted }) : [];
  if (frames.length === 0) return { drawn: [] };
  const units = frames.flatMap(({ frame }) => frame);
  const controls = {
    hash: freeze(join(folder, FILES.controlFrame), units),
    samples: frames.map(({ name, frame, size }) => ({ name, units: frame.length, size })),
  };
  return { controls, drawn: drawControls(units, { seed: options.seed, controls }) };
}

async function writeAudit(snapshot: Snapshot, folder: string, id: string, options: Options): Promise<void> {
  const { design, seed, frame: kind } = options;
  const cohort = await scoreCohort(snapshot, options);
  const follows =
    options.follows === undefined
      ? undefined
      : describeFollowed(snapshot.workspace, options.follows, seed, kind, cohort);
  const population = populationOf(snapshot, cohort, options);
  const { strataBy, candidates } = await buildFrame(population, options);
  const empty = candidates.length === 0;
  // Where nothing failed, controls are the only check that is left.
  if (empty && !(asksForControls(options) && population.apis.length > 0)) throw emptyFrame(cohort, kind);
  const size = Math.min(options.size, candidates.length);
  const strata = mergeStrata(countStrata(candidates), size);
  const hash = freeze(join(folder, FILES.frame), placeUnits(candidates, strata));
  const { controls, drawn } = freezeControls(snapshot.workspace, population.scope, folder, options);
  const plan: Plan = {
    format: FORMAT,
    id,
    design,
    seed,
    model: cohort.model,
    guard: cohort.options.guard,
    instrument: cohort.options.instrument,
    notices: cohort.notices,
    frame: { kind, hash, units: candidates.length, cells: sumBy(strata, ({ cells }) => cells) },
    strataBy,
    strata,
    rounds: [{ size, ruledBefore: 0, at: snapshot.workspace.now().toISOString() }],
    limit: design === "sequential" && !empty ? (options.limit ?? DEFAULT_LIMIT) : undefined,
    controls,
    follows,
    ...(await describeIndex(snapshot, population.apis)),
  };
  // Controls come first, so that a sequential audit has ruled them by the time it stops.
  const sample = [...drawn, ...drawSample(placeUnits(candidates, strata), strata, seed, [size])];
  writeLines(join(folder, FILES.sample), drawnSchema, sample);
  writeLines(join(folder, FILES.evidence), evidenceSchema, await gatherEvidence(snapshot, plan, sample));
  writeRecord(join(folder, FILES.plan), planSchema, plan);
}

/** Freezes the frame and draws a sample into `audits/ID/`. The folder appears whole or not at all. */
export async function sampleAudit(workspace: Workspace, id: string, given: SampleOptions): Promise<Audit> {
  if (id.trim() === "") throw new InputError('An audit needs a name, such as "first".');
  const options = {
    ...parseRecord(optionsSchema, given, `The options of audit "${id}"`),
    progress: given.progress ?? SILENT,
  };
  if (options.design === "sequential" && options.strata?.length) {
    throw new InputError("The sequential design has no strata. Leave out --strata, or use --design cell.");
  }
  if (options.design !== "sequential" && options.limit !== undefined) {
    throw new InputError(
      "Only the sequential design certifies a limit. Leave out --limit, or use --design sequential.",
    );
  }
  if (isOfNeeds(options.frame) && asksForControls(options)) {
    throw new InputError("Control samples are of cells, so an audit of needs has none. Draw them in another audit.");
  }
  const folder = auditFolder(workspace, id);
  return withLock(workspace, `audit ${id}`, async () => {
    if (existsSync(folder)) {
      throw new InputError(
        `The audit "${id}" exists, in ${folder}, and its sample is frozen. Give another name, or use "doclift audit extend".`,
      );
    }
    const draft = temporarySibling(folder);
    try {
      await withSnapshot(workspace, (snapshot) => writeAudit(snapshot, draft, id, options));
      rename(draft, folder);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    return openAudit(workspace, id);
  });
}
