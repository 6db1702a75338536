import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Notebook } from "../../src/notebook/notebook.js";
import type { Analysis } from "../../src/notebook/run.js";
import type { Workspace } from "../../src/records/workspace.js";
import { didYouMean, InputError } from "../../src/util/errors.js";
import { listFolder, readBytes } from "../../src/util/files.js";
import { packageRoot } from "../../src/util/package.js";
import { notebookLoader } from "./load-notebook.js";

type Loader = (path: string) => Promise<Notebook>;

const READING_ORDER = ["fame", "lift", "calibration", "reliability", "sensitivity", "tasks", "experiments"];
const NOTEBOOK_FILE = /^(?!_).*(?<!\.d|\.test)\.m?[jt]s$/;
const nameOf = (path: string): string => basename(path, extname(path));
const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function notebooksIn(folder: string): string[] {
  const paths = listFolder(folder).map((file) => join(folder, file));
  return paths.filter((path) => NOTEBOOK_FILE.test(basename(path)) && isFile(path));
}

function analysisAt(path: string, load: Loader): Analysis {
  const text = readBytes(path).toString("utf8");
  return { name: nameOf(path), source: { path: realpathSync(path), text }, load: () => load(path) };
}

/** The studies that come with doclift run compiled wherever this file does. */
function builtIn(): Analysis[] {
  const runnable = (path: string): string =>
    fileURLToPath(new URL(`../../analyses/${nameOf(path)}${extname(import.meta.url)}`, import.meta.url));
  const load: Loader = async (path) => (await import(pathToFileURL(runnable(path)).href)).default;
  return notebooksIn(join(packageRoot(), "analyses"))
    .filter((path) => existsSync(runnable(path)))
    .map((path) => analysisAt(path, load));
}

/** The built-in studies, and then the workspace's own. An own one replaces its namesake. */
export function listAnalyses(workspace: Workspace, load: Loader = notebookLoader()): Analysis[] {
  const own = notebooksIn(join(workspace.root, "analyses")).map((path) => analysisAt(path, load));
  const place = ({ name }: Analysis): number => [...READING_ORDER, name].indexOf(name);
  const byName = new Map([...builtIn(), ...own].map((analysis) => [analysis.name, analysis]));
  return [...byName.values()].sort((a, b) => place(a) - place(b));
}

/** A study by its name, or by its path from the current folder or the workspace. */
export function findAnalysis(workspace: Workspace, wanted: string, load: Loader = notebookLoader()): Analysis {
  const analyses = listAnalyses(workspace, load);
  const named = analyses.find(({ name }) => name === wanted);
  if (named) return named;
  const places = [wanted, join(workspace.root, wanted), join(workspace.root, "analyses", wanted)];
  const path = /\.m?[jt]s$/.test(wanted) ? places.find(isFile) : undefined;
  if (path) return analysisAt(realpathSync(path), load);
  const names = analyses.map(({ name }) => name);
  throw new InputError(
    `There is no study "${wanted}".${didYouMean(wanted, names)} The studies are: ${names.join(", ")}. "doclift study new NAME" starts another.`,
  );
}
