import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Notebook } from "../../src/notebook/notebook.js";
import type { Analysis } from "../../src/notebook/run.js";
import { didYouMean, InputError } from "../../src/records/errors.js";
import { listFolder } from "../../src/records/files.js";

const BUILT_IN = fileURLToPath(new URL("../../analyses/", import.meta.url));
// Compiled where this file is, and source where it is source.
const EXTENSION = extname(import.meta.url);

/** The studies that come with doclift, the fame study first. */
export function listAnalyses(): Analysis[] {
  return listFolder(BUILT_IN)
    .filter((file) => file.endsWith(EXTENSION) && !file.endsWith(".d.ts"))
    .map((file) => ({
      name: file.slice(0, -EXTENSION.length),
      load: async () => ((await import(pathToFileURL(join(BUILT_IN, file)).href)) as { default: Notebook }).default,
    }))
    .sort((a, b) => Number(b.name === "fame") - Number(a.name === "fame"));
}

export function findAnalysis(name: string): Analysis {
  const analyses = listAnalyses();
  const found = analyses.find((analysis) => analysis.name === name);
  if (found) return found;
  const names = analyses.map((analysis) => analysis.name);
  throw new InputError(`There is no study "${name}".${didYouMean(name, names)} The studies are: ${names.join(", ")}.`);
}
