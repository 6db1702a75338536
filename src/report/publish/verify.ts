import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { readRecord } from "../../records/record-file.js";
import { withScratchLock } from "../../records/scratch.js";
import type { Workspace } from "../../records/workspace.js";
import { refreshSnapshot } from "../../snapshot/refresh.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { DocliftError, InputError } from "../../util/errors.js";
import { listFolder } from "../../util/files.js";
import { sha256 } from "../../util/hash.js";
import { packageVersion } from "../../util/package.js";
import { REPORT_LOCK, reportFolder } from "./build.js";
import { describeDifference } from "./differences.js";
import { filesUnder, inputHashes, MANIFEST_FILE, type Manifest, manifestSchema, withinSite } from "./manifest.js";
import { type Part, partsOf, type ReportOptions } from "./publication.js";
import { renderSite } from "./site.js";
import { asPublished, needsRun } from "./unrun.js";

export interface Difference {
  /** `input`: a workspace file changed. `check`: the files contradict themselves. `published`: the site is not what they give. */
  kind: "input" | "check" | "published";
  /** From the workspace's root. */
  path: string;
  message: string;
}

export interface Verification {
  passed: boolean;
  /** How many workspace files were hashed, and how many published ones recomputed. */
  inputs: number;
  files: number;
  differences: Difference[];
  /** The publisher's own files in `reports/`, such as `CNAME`. */
  unverified: string[];
  /** With `notebooks: false`, the notebooks that were not run. Their titles and verdicts were taken as published. */
  notRun: string[];
  /** The files in `reports/` that only those notebooks can give. They were compared with the manifest alone. */
  unchecked: string[];
}

export interface VerifyOptions extends Pick<ReportOptions, "analyses" | "progress"> {
  /** False runs none of the workspace's own notebooks, nor its companions'. */
  notebooks?: boolean | undefined;
}

/** What one verification has seen so far. */
interface Tally {
  folder: string;
  manifest: Manifest;
  inputs: Map<string, string>;
  files: Set<string>;
  differences: Difference[];
  notRun: string[];
  unchecked: Set<string>;
}

/** Without `recomputed`, only the file's hash is compared. */
function compareFile(
  { folder, manifest, files, differences }: Tally,
  path: string,
  recomputed?: string | Uint8Array,
): void {
  files.add(path);
  const file = join(folder, path);
  const published = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
  const unlisted =
    published && sha256(published) !== manifest.files[path] ? `its hash is not the one in ${MANIFEST_FILE}` : undefined;
  const message = published
    ? (describeDifference(path, published, recomputed ?? published) ?? unlisted)
    : "it is missing";
  if (message) differences.push({ kind: "published", path: `reports/${path}`, message });
}

async function recompute(
  tally: Tally,
  { workspace, sitePrefix, filePrefix, inputs }: Part,
  notebooks: boolean,
): Promise<void> {
  const unrun = inputs.analyses.filter(
    ({ name, own }) => own && !notebooks && workspace.settings.studies[name] !== false,
  );
  const analyses = inputs.analyses.map((each) =>
    unrun.includes(each) ? asPublished(each, join(tally.folder, sitePrefix)) : each,
  );
  tally.notRun.push(...unrun.map(({ name, source }) => `${filePrefix}analyses/${basename(source?.path ?? name)}`));
  const isUnchecked = (path: string): boolean => unrun.some(({ name }) => needsRun(name, path));
  const compare = (path: string, content: string | Uint8Array): void => {
    if (isUnchecked(path)) tally.unchecked.add(sitePrefix + path);
    else compareFile(tally, sitePrefix + path, content);
  };
  for (const path of Object.keys(tally.manifest.files)) {
    if (path.startsWith(sitePrefix) && isUnchecked(path.slice(sitePrefix.length))) tally.unchecked.add(path);
  }
  // The database could have been altered as easily as the site.
  await refreshSnapshot(workspace, { rebuild: true });
  await withSnapshot(workspace, async (snapshot) => {
    const site = await renderSite(snapshot, { ...inputs, analyses }, compare, (faults) => {
      for (const { path, message } of faults)
        tally.differences.push({ kind: "check", path: filePrefix + path, message });
    });
    const audits = site.audits.map(({ id }) => id);
    for (const [file, hash] of inputHashes(workspace, audits, filePrefix)) tally.inputs.set(file, hash);
  });
}

function inputDifferences({ manifest, inputs }: Tally, root: string): Difference[] {
  const added = [...inputs.keys()].filter((path) => !Object.hasOwn(manifest.inputs, path));
  const changed = Object.entries(manifest.inputs).flatMap(([path, hash]) => {
    if (!statSync(join(root, path), { throwIfNoEntry: false })?.isFile()) return [{ path, message: "it is missing" }];
    const now = inputs.get(path) ?? sha256(readFileSync(join(root, path)));
    return now === hash ? [] : [{ path, message: "it has changed since the report was published" }];
  });
  const all = [...changed, ...added.map((path) => ({ path, message: "it was added after the report was published" }))];
  return all.map((difference) => ({ kind: "input", ...difference }));
}

/** Sorts what was not recomputed into strays within the site and the publisher's own files beside it. */
function leftovers({ folder, manifest, files }: Tally): { strays: Difference[]; unverified: string[] } {
  const listed = Object.keys(manifest.files);
  const isWithin = withinSite([...files, ...listed]);
  const names = listFolder(folder).filter((name) => name !== MANIFEST_FILE);
  const present = names.filter(isWithin).flatMap((name) => filesUnder(folder, name));
  const kept = new Set(present.filter((path) => !files.has(path) && manifest.kept?.includes(path)));
  const strays = [...new Set([...present, ...listed])].filter((path) => !files.has(path) && !kept.has(path));
  return {
    strays: strays.map((path) => ({
      kind: "published",
      path: `reports/${path}`,
      message: "the workspace gives no such file",
    })),
    unverified: [...names.filter((name) => !isWithin(name)), ...kept],
  };
}

/** A file too damaged to read is a finding of the verification, not a fault in its usage. */
function asDifference(error: unknown, path: string): Difference {
  if (error instanceof DocliftError) return { kind: "check", path, message: error.message };
  throw error;
}

async function verify(
  workspace: Workspace,
  manifest: Manifest,
  { notebooks = true, ...options }: VerifyOptions,
): Promise<Verification> {
  const tally: Tally = {
    folder: reportFolder(workspace),
    manifest,
    inputs: new Map(),
    files: new Set(),
    differences: [],
    notRun: [],
    unchecked: new Set(),
  };
  const { differences } = tally;
  if (manifest.doclift !== packageVersion()) {
    const message = `doclift ${manifest.doclift} made the report, and this is ${packageVersion()}. Verify with that version`;
    differences.push({ kind: "check", path: `reports/${MANIFEST_FILE}`, message });
  }
  let unverified: string[] = [];
  try {
    for (const part of partsOf(workspace, { ...options, ...manifest.choices })) await recompute(tally, part, notebooks);
    for (const path of tally.unchecked) compareFile(tally, path);
    const rest = leftovers(tally);
    differences.push(...rest.strays);
    unverified = rest.unverified;
  } catch (error) {
    differences.push(asDifference(error, "."));
  }
  // Causes come before their effects, and numbers before the pages that show them.
  const weight = ({ kind, path }: Difference): number =>
    kind === "check" ? 0 : path.endsWith("api/index.json") ? 1 : 2;
  const all = [...inputDifferences(tally, workspace.root), ...differences.sort((a, b) => weight(a) - weight(b))];
  const unchecked = [...tally.unchecked].sort();
  const files = [...tally.files].filter((path) => !tally.unchecked.has(path)).length;
  return {
    passed: all.length === 0,
    inputs: tally.inputs.size,
    files,
    differences: all,
    unverified,
    notRun: tally.notRun,
    unchecked,
  };
}

/** Recomputes the published report from the workspace's files, and names what differs. It changes none of them. */
export async function verifyReport(workspace: Workspace, options: VerifyOptions = {}): Promise<Verification> {
  const folder = reportFolder(workspace);
  return withScratchLock(workspace, REPORT_LOCK, () => {
    if (!existsSync(folder) || listFolder(folder).length === 0) {
      throw new InputError(`There is no report in ${folder}. Run "doclift report", or copy the published site there.`);
    }
    let manifest: Manifest;
    try {
      manifest = readRecord(join(folder, MANIFEST_FILE), manifestSchema);
    } catch (error) {
      return {
        passed: false,
        inputs: 0,
        files: 0,
        differences: [asDifference(error, `reports/${MANIFEST_FILE}`)],
        unverified: [],
        notRun: [],
        unchecked: [],
      };
    }
    return verify(workspace, manifest, options);
  });
}
