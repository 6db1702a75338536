import type { Corpus } from "../../records/corpus.js";
import type { Workspace } from "../../records/workspace.js";
import { addCorpus } from "../store.js";
import type { CliOptions } from "./options.js";

/**
 * Reads the `--help` of a program and its subcommands, and stores it as a new dated corpus.
 * A program that gives no help is a result, with its `status` and `reason`; only bad input throws.
 */
export async function fetchCli(workspace: Workspace, options: CliOptions): Promise<Corpus> {
  const { draftCli } = await import("./corpus.js");
  return addCorpus(workspace, await draftCli(workspace, options));
}
