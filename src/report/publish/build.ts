import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { FORMAT, parseRecord } from "../../records/format.js";
import { withLock } from "../../records/lock.js";
import type { Workspace } from "../../records/workspace.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { distinct } from "../../util/collections.js";
import { CheckError, listSome } from "../../util/errors.js";
import { parseJson } from "../../util/files.js";
import { sha256 } from "../../util/hash.js";
import { packageVersion } from "../../util/package.js";
import { count } from "../../util/text.js";
import type { Fault } from "../pages/faults.js";
import type { Site } from "../pages/site.js";
import { jsonFile } from "./data-files.js";
import type { Emit } from "./emit.js";
import { choicesSchema, inputHashes, MANIFEST_FILE, type Manifest, watchInputs, withinSite } from "./manifest.js";
import { type Part, partsOf, type ReportOptions } from "./publication.js";
import { replaceFolder } from "./replace-folder.js";
import { renderSite } from "./site.js";

export interface Report extends Site {
  /** The front page. */
  path: string;
  companions: Report[];
}

export const REPORT_LOCK = "the report";

export function reportFolder(workspace: Workspace): string {
  return join(workspace.root, "reports");
}

/** Loose, so that the manifest of any release proves what it wrote. */
const receiptSchema = z.object({ doclift: z.string(), files: z.record(z.string(), z.string()) });

/** The files that the last build wrote. Without a readable manifest, nothing is known to be ours. */
function lastBuilt(folder: string): Set<string> {
  try {
    const { files } = receiptSchema.parse(parseJson(readFileSync(join(folder, MANIFEST_FILE), "utf8"), MANIFEST_FILE));
    return new Set([MANIFEST_FILE, ...Object.keys(files)]);
  } catch {
    return new Set();
  }
}

function refuse(faults: Fault[], filePrefix: string): never {
  const lines = faults.slice(0, 5).map(({ path, message }) => `  ${filePrefix}${path}: ${message}`);
  const advice = 'reports/ is as it was. "doclift check" lists what the checks find; mend the cause and publish again.';
  throw new CheckError(
    [`The report is not published, because of ${count(faults.length, "failure")}:`, ...lines, advice].join("\n"),
  );
}

async function renderPart(
  { workspace, sitePrefix, filePrefix, inputs }: Part,
  manifest: Manifest,
  emit: Emit,
): Promise<Site> {
  const changes = watchInputs(workspace);
  return withSnapshot(workspace, async (snapshot) => {
    const site = await renderSite(
      snapshot,
      inputs,
      (path, content) => {
        manifest.files[sitePrefix + path] = sha256(content);
        emit(sitePrefix + path, content);
      },
      (faults) => refuse(faults, filePrefix),
    );
    const audits = site.audits.map(({ id }) => id);
    for (const [file, hash] of inputHashes(workspace, audits, filePrefix)) manifest.inputs[file] = hash;
    const changed = changes().map((file) => filePrefix + file);
    if (changed.length > 0) {
      throw new CheckError(
        `The report is not published, because ${listSome(changed, 3)} changed while it was built. reports/ is as it was. Publish again once the other command has ended.`,
      );
    }
    return site;
  });
}

/** Renders the site into the workspace's `reports/`, whole or not at all. It refuses if a check fails. */
export async function buildReport(workspace: Workspace, options: ReportOptions = {}): Promise<Report> {
  const folder = reportFolder(workspace);
  const choices = parseRecord(choicesSchema, options, "The report's options");
  const manifest: Manifest = { format: FORMAT, doclift: packageVersion(), choices, inputs: {}, files: {} };
  const [main, ...others] = partsOf(workspace, options);

  async function fill(emit: Emit, foreign: () => string[]): Promise<Report> {
    const render = async (part: Part): Promise<Report> => {
      const site = await renderPart(part, manifest, emit);
      return { ...site, path: join(folder, part.sitePrefix, "index.html"), companions: [] };
    };
    const report = await render(main);
    for (const part of others) report.companions.push(await render(part));
    const among = foreign().filter(withinSite(Object.keys(manifest.files)));
    const kept = distinct(among.filter((path) => !Object.hasOwn(manifest.files, path)));
    emit(MANIFEST_FILE, jsonFile({ ...manifest, ...(kept.length > 0 && { kept }) }));
    return report;
  }
  const owned = (): Set<string> => lastBuilt(folder);
  return withLock(workspace, REPORT_LOCK, () => replaceFolder(folder, owned, fill));
}
