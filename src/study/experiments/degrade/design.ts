import type { CallOptions } from "../../../contract/author/calls.js";
import type { Model } from "../../../models/model.js";
import { authorOfScan } from "../../../pipeline/history.js";
import { probeInstrument } from "../../../pipeline/probe.js";
import type { ScanOptions } from "../../../pipeline/scan.js";
import type { Scan } from "../../../records/scan.js";
import type { Workspace } from "../../../records/workspace.js";
import type { Seed } from "../../../stats/random.js";
import { loadTaskSources } from "../../../tasks/sources.js";
import { InputError } from "../../../util/errors.js";
import { SILENT } from "../../../util/progress.js";
import type { Skipped } from "../plan.js";
import type { Edit } from "./editing/edit.js";
import { EDITS } from "./edits.js";
import type { Base, DegradeDesign } from "./variants.js";

export interface DegradeOptions
  extends Pick<ScanOptions, "models" | "author" | "env" | "replicates" | "concurrency" | "maxCost" | "progress"> {
  /** All by default. */
  edits?: readonly Edit[] | undefined;
  seed?: Seed | undefined;
  brands?: readonly string[] | undefined;
}

export function withDocs(scans: readonly Scan[]): { bases: Base[]; skipped: Skipped[] } {
  const bases = scans.filter((scan): scan is Base => Boolean(scan.api && scan.corpus && !scan.noDocs));
  if (bases.length === 0) {
    throw new InputError(
      "The experiment edits stored docs, and these scans have none. Run: doclift scan URL --api NAME",
    );
  }
  const others = scans.filter((scan) => !bases.includes(scan as Base));
  return { bases, skipped: others.map(({ api, id }) => ({ api: api ?? id, reason: "It has no stored docs." })) };
}

export async function designer(
  workspace: Workspace,
  models: Model[],
  calls: CallOptions,
  { edits = EDITS, seed = 1, brands = [], replicates, progress = SILENT }: DegradeOptions,
): Promise<(base: Base) => DegradeDesign> {
  // A researcher's tasks hold for the docs as they are, so no variant has them.
  const sources = { ...(await loadTaskSources(workspace)), truth: [] };
  const { digest } = await probeInstrument(sources.banks);
  return (base) => {
    const read = calls.author ? null : authorOfScan(workspace, base);
    if (read) progress.warn(`${base.api} was read by ${read}, and is now read by specs and rules. Name an --author.`);
    // An edit reaches the pages' text and not their menus, so a variant is not browsed.
    const setup = {
      models,
      replicates: replicates ?? base.replicates ?? 1,
      sources,
      digest,
      fresh: false,
      isOneTurn: true,
    };
    return { setup, calls, edits, seed, brands };
  };
}
