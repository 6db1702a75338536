import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { z } from "zod";
import { auditFolder } from "../../audit/store.js";
import { formatSchema } from "../../records/format.js";
import { hashSchema } from "../../records/hash-schema.js";
import { SURFACES } from "../../records/surface.js";
import { SETTINGS_FILE, type Workspace } from "../../records/workspace.js";
import { inventory } from "../../snapshot/inventory.js";
import { distinct } from "../../util/collections.js";
import { fingerprint, listFolder } from "../../util/files.js";
import { sha256 } from "../../util/hash.js";

export const MANIFEST_FILE = "manifest.json";

/** The folders of one site. A build may leave any of them out. */
export const SITE_FOLDERS = ["api", "apis", "assets", "audits", "downloads", "scorecards", "studies", "task-banks"];

/** What the command line chose, which `verify` must choose again. */
export const choicesSchema = z.object({
  /** The reference model. */
  model: z.string().optional(),
  scan: z.string().optional(),
  pool: z.boolean().optional(),
  surface: z.enum(SURFACES).optional(),
  /** Publish audits that are not concluded too, marked as drafts. */
  drafts: z.boolean().optional(),
  seed: z.int().min(0).optional(),
  siteUrl: z.url({ protocol: /^https?$/ }).optional(),
});
export type Choices = z.output<typeof choicesSchema>;

/** A report's receipt: the SHA-256 of each file that went in, and of each that came out. */
export const manifestSchema = z.strictObject({
  format: formatSchema,
  doclift: z.string(),
  choices: choicesSchema,
  inputs: z.record(z.string(), hashSchema),
  files: z.record(z.string(), hashSchema),
  /** The publisher's own files that lay among the site's. */
  kept: z.array(z.string()).optional(),
});
export type Manifest = z.output<typeof manifestSchema>;

/** The visible files at or under `path`, as paths from `root`, sorted. */
export function filesUnder(root: string, path: string): string[] {
  const stat = statSync(join(root, path), { throwIfNoEntry: false });
  if (stat?.isDirectory()) return listFolder(join(root, path)).flatMap((name) => filesUnder(root, `${path}/${name}`));
  return stat?.isFile() ? [path] : [];
}

/** Whether a path in `reports/` lies among the site's own files, and not beside them as `CNAME` does. */
export function withinSite(files: Iterable<string>): (path: string) => boolean {
  const top = (path: string): string => path.replace(/\/.*/s, "");
  const ours = new Set([...SITE_FOLDERS, ...[...files].map(top)]);
  return (path) => ours.has(top(path));
}

function inputFiles(root: string, audits: string[]): string[] {
  const stored = [SETTINGS_FILE, "artifacts", "corpus", "task-banks", ...audits].flatMap((path) =>
    filesUnder(root, path),
  );
  return distinct([...stored, ...Object.keys(inventory(root))]);
}

/** The hashes of the files that a site rests on. Of an unpublished audit only the rulings count, which studies can query. */
export function inputHashes(workspace: Workspace, audits: string[], prefix: string): [string, string][] {
  const { root } = workspace;
  const published = audits.map((id) => relative(root, auditFolder(workspace, id)).replaceAll("\\", "/"));
  return inputFiles(root, published).map((file) => [prefix + file, sha256(readFileSync(join(root, file)))]);
}

/** Notes the state of every file that a site could rest on. The function returned names those that have changed since. */
export function watchInputs({ root }: Workspace): () => string[] {
  const state = (): Map<string, string | undefined> =>
    new Map(inputFiles(root, ["audits"]).map((file) => [file, fingerprint(join(root, file))]));
  const before = state();
  return () => {
    const now = state();
    return distinct([...before.keys(), ...now.keys()]).filter((file) => before.get(file) !== now.get(file));
  };
}
