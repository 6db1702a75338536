import { join } from "node:path";
import { FORMAT, parseRecord } from "../records/format.js";
import { withLock } from "../records/lock.js";
import { readRecord } from "../records/record-file.js";
import type { Workspace } from "../records/workspace.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { CheckError } from "../util/errors.js";
import { sha256 } from "../util/hash.js";
import { packageVersion } from "../util/package.js";
import { count } from "../util/text.js";
import { jsonFile } from "./data-files.js";
import type { Fault } from "./faults.js";
import { choicesSchema, inputHashes, MANIFEST_FILE, type Manifest, manifestSchema } from "./manifest.js";
import { type Part, partsOf, type ReportOptions, SITE_FOLDERS } from "./publication.js";
import { replaceFolder } from "./replace-folder.js";
import { type Emit, renderSite, type Site } from "./site.js";

export interface Report extends Site {
  /** The front page. */
  path: string;
  companions: Report[];
}

export const REPORT_LOCK = "the report";

export function reportFolder(workspace: Workspace): string {
  return join(workspace.root, "reports");
}

/** The top-level names that the last build wrote, such as a companion's folder. */
function lastBuilt(folder: string): string[] {
  try {
    return Object.keys(readRecord(join(folder, MANIFEST_FILE), manifestSchema).files).map((path) =>
      path.replace(/\/.*/, ""),
    );
  } catch {
    // A first build has no manifest, and a damaged one must not stand in the way of a new site.
    return [];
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
    return site;
  });
}

/** Renders the site into the workspace's `reports/`, whole or not at all. It refuses if a check fails. */
export async function buildReport(workspace: Workspace, options: ReportOptions = {}): Promise<Report> {
  const folder = reportFolder(workspace);
  const choices = parseRecord(choicesSchema, options, "The report's options");
  const manifest: Manifest = { format: FORMAT, doclift: packageVersion(), choices, inputs: {}, files: {} };
  const [main, ...others] = partsOf(workspace, options);

  async function fill(emit: Emit): Promise<Report> {
    const render = async (part: Part): Promise<Report> => {
      const site = await renderPart(part, manifest, emit);
      return { ...site, path: join(folder, part.sitePrefix, "index.html"), companions: [] };
    };
    const report = await render(main);
    for (const part of others) report.companions.push(await render(part));
    emit(MANIFEST_FILE, jsonFile(manifest));
    return report;
  }
  const owned = (): string[] => [...SITE_FOLDERS, ...lastBuilt(folder)];
  return withLock(workspace, REPORT_LOCK, () => replaceFolder(folder, owned, fill));
}
