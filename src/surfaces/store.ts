import { type Corpus, SIGNALS } from "../records/corpus.js";
import { listCorpora, writeCorpus } from "../records/corpus-store.js";
import { FORMAT } from "../records/format.js";
import { numberedId } from "../records/git.js";
import { withLock } from "../records/lock.js";
import { surfaceOf } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";

/** A fetch that has no number yet. Its pages and bodies are stored. */
export type Draft = Omit<Corpus, "format" | "id">;

/** The discovery of every surface but docs. */
export const NO_DISCOVERY: Corpus["discovery"] = {
  score: null,
  signals: Object.fromEntries(
    SIGNALS.map((name) => [
      name,
      { state: "unknown", url: null, evidence: "Discovery applies to docs only.", fix: null },
    ]),
  ) as Corpus["discovery"]["signals"],
};

/** Stores a corpus under the next number of its API and surface: `0001` for docs, else such as `mcp-0001`. */
export function addCorpus(workspace: Workspace, draft: Draft): Promise<Corpus> {
  const surface = surfaceOf(draft);
  const prefix = surface === "docs" ? "" : `${surface}-`;
  return withLock(workspace, `corpus ${draft.api}`, () => {
    const numbers = listCorpora(workspace, draft.api, surface).map(
      ({ id }) => Number.parseInt(id.slice(prefix.length), 10) || 0,
    );
    const id = prefix + numberedId(workspace.root, Math.max(0, ...numbers) + 1, draft);
    const corpus: Corpus = { format: FORMAT, id, ...draft };
    writeCorpus(workspace, corpus);
    return corpus;
  });
}
