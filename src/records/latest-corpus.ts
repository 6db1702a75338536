import { join } from "node:path";
import { didYouMean, InputError } from "../util/errors.js";
import { listFolder } from "../util/files.js";
import { type Progress, SILENT } from "../util/progress.js";
import { chooseSurface } from "./choose-surface.js";
import { type Corpus, corpusSchema } from "./corpus.js";
import { corporaOnAnySurface } from "./corpus-store.js";
import { readRecord } from "./record-file.js";
import { type Surface, surfaceOf } from "./surface.js";
import type { Workspace } from "./workspace.js";

function fetchedApis(workspace: Workspace): string[] {
  const root = join(workspace.root, "corpus", "apis");
  return listFolder(root).flatMap((folder) =>
    listFolder(join(root, folder))
      .slice(0, 1)
      .map((name) => readRecord(join(root, folder, name), corpusSchema).api),
  );
}

/** The last fetch of an API on one surface. Where there is none, the error says what to do. */
export function latestCorpus(workspace: Workspace, api: string, named?: Surface, progress: Progress = SILENT): Corpus {
  const all = corporaOnAnySurface(workspace, api);
  const latest = (surface: Surface): Corpus | undefined => all.findLast((each) => surfaceOf(each) === surface);
  const corpus = latest(chooseSurface(api, (surface) => latest(surface) !== undefined, named, progress));
  if (corpus) return corpus;
  const advice = didYouMean(api, fetchedApis(workspace)) || ` Run "doclift fetch URL --api ${api}" first.`;
  throw new InputError(`No docs have been fetched for "${api}".${advice}`);
}
