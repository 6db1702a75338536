import { join } from "node:path";
import { withLock } from "../records/lock.js";
import type { Workspace } from "../records/workspace.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { replaceFolder } from "./replace-folder.js";
import { renderSite, type Site, type SiteOptions } from "./site.js";

export interface Report extends Site {
  /** The front page. */
  path: string;
}

/** Folders that a build may leave out, and that must not survive from the last one. */
const OWNED = ["apis", "audits", "downloads", "studies"];

/** Renders the site into the workspace's `reports/`, whole or not at all. */
export async function buildReport(workspace: Workspace, options: SiteOptions = {}): Promise<Report> {
  const folder = join(workspace.root, "reports");
  const site = await withLock(workspace, "the report", () =>
    withSnapshot(workspace, (snapshot) => replaceFolder(folder, OWNED, (emit) => renderSite(snapshot, options, emit))),
  );
  return { ...site, path: join(folder, "index.html") };
}
