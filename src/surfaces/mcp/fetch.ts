import type { Corpus } from "../../records/corpus.js";
import type { Workspace } from "../../records/workspace.js";
import { addCorpus } from "../store.js";
import type { McpOptions } from "./options.js";

/**
 * Lists an MCP server's tools, and stores them as a new dated corpus.
 * A server that cannot be read is a result, with its `status` and `reason`; only bad input throws.
 */
export async function fetchMcp(workspace: Workspace, options: McpOptions): Promise<Corpus> {
  // The client loads only when a fetch is made.
  const { draftMcp } = await import("./corpus.js");
  return addCorpus(workspace, await draftMcp(workspace, options));
}
