import type { Corpus } from "../../records/corpus.js";
import type { Workspace } from "../../records/workspace.js";
import { addCorpus } from "../store.js";
import type { FetchOptions } from "./options.js";

/**
 * Fetches an API's docs without running JavaScript, and stores them as a new dated corpus.
 * A site that cannot be read is a result, with its `status` and `reason`; only bad input throws.
 */
export async function fetchDocs(workspace: Workspace, options: FetchOptions): Promise<Corpus> {
  // undici and the converters load only when a fetch is made.
  const { draftCorpus } = await import("./corpus.js");
  return addCorpus(workspace, await draftCorpus(workspace, options));
}
