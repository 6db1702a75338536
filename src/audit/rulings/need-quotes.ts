// The grounds of a need, the same on the desk and in sheets.
import type { Corpus } from "../../records/corpus.js";
import { readCorpus } from "../../records/corpus-store.js";
import type { Need } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import type { Workspace } from "../../records/workspace.js";
import type { Evidence } from "../records.js";

/** Each contradiction with its two quotes, then any other passage that the need cites. */
export function quotesOf(need: Need): { title: string; citations: Citation[] }[] {
  const { state, citations, contradictions = [] } = need;
  const quoted = contradictions.flatMap(({ quotes }) => quotes);
  const rest = citations.filter(
    ({ page, start }) => !quoted.some((each) => each.page === page && each.start === start),
  );
  return [
    ...contradictions.map(({ reason, quotes }) => ({
      title: reason === need.reason ? "The two passages" : `Contradiction: ${reason}`,
      citations: quotes,
    })),
    { title: state === "missing" ? "What the docs do say" : "Cited", citations: rest },
  ].filter((group) => group.citations.length > 0);
}

export function corpusOf(
  workspace: Workspace,
  { api, corpus }: Pick<Evidence, "api" | "corpus">,
): Pick<Corpus, "pages" | "findings"> {
  return corpus === undefined ? { pages: [], findings: [] } : readCorpus(workspace, api, corpus);
}
