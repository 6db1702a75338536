import { basename, relative, resolve, sep } from "node:path";
import { listAnalyses } from "../../notebook/host/analyses.js";
import type { Analysis } from "../../notebook/run.js";
import { slug } from "../../records/ids.js";
import { isWorkspace, openWorkspace, SETTINGS_FILE, type Workspace } from "../../records/workspace.js";
import { InputError } from "../../util/errors.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { type Choices, SITE_FOLDERS } from "./manifest.js";
import type { SiteInputs } from "./site.js";

export interface ReportOptions extends Choices {
  /** The studies to run, by default none. "all" runs the built-in ones and the workspace's own notebooks, which are code. */
  analyses?: "all" | ((workspace: Workspace) => Analysis[]) | undefined;
  progress?: Progress | undefined;
}

/** One workspace's share of `reports/`. */
export interface Part {
  workspace: Workspace;
  /** Where its site lies in `reports/`, and where its files lie in the main workspace. Each is empty or ends in a slash. */
  sitePrefix: string;
  filePrefix: string;
  inputs: SiteInputs;
}

function companionsOf(workspace: Workspace, progress: Progress): { label: string; folder: string; own: Workspace }[] {
  const taken = [...SITE_FOLDERS];
  return workspace.settings.companions.flatMap(({ label, workspace: path }) => {
    const root = resolve(workspace.root, path);
    const folder = slug(basename(root));
    if (taken.includes(folder) || root === workspace.root) {
      throw new InputError(
        `${SETTINGS_FILE}: the companion ${path} cannot be published as reports/${folder}/. Give it a folder of its own, with another name.`,
      );
    }
    taken.push(folder);
    if (isWorkspace(root)) return [{ label, folder, own: openWorkspace(root, { now: workspace.now }) }];
    progress.warn(`The companion "${label}" is left out, since ${path} is not a workspace.`);
    return [];
  });
}

function baseUrl(url: string | undefined): string | undefined {
  if (url === undefined) return undefined;
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/*$/, "/");
}

/** The workspace and then its companions. A companion is scored under its own settings, and never pooled. */
export function partsOf(workspace: Workspace, options: ReportOptions): [Part, ...Part[]] {
  const { analyses: wanted = () => [], progress = SILENT, siteUrl = workspace.settings.siteUrl, ...choices } = options;
  const analyses = wanted === "all" ? listAnalyses : wanted;
  const companions = companionsOf(workspace, progress);
  const url = baseUrl(siteUrl);
  const neighbours = companions.map(({ label, folder }) => ({ label, href: `${folder}/index.html` }));
  return [
    {
      workspace,
      sitePrefix: "",
      filePrefix: "",
      inputs: { ...choices, analyses: analyses(workspace), url, neighbours, progress },
    },
    ...companions.map(({ folder, own }) => ({
      workspace: own,
      sitePrefix: `${folder}/`,
      filePrefix: `${relative(workspace.root, own.root).replaceAll(sep, "/")}/`,
      inputs: {
        drafts: choices.drafts,
        analyses: analyses(own),
        url: url && `${url}${folder}/`,
        neighbours: [{ label: "Main index", href: "../index.html" }],
        progress,
      },
    })),
  ];
}
