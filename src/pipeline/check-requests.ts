import { type CheckedRequest, checkFile } from "../contract/check-file.js";
import type { Contract } from "../records/contract.js";
import type { Corpus } from "../records/corpus.js";
import type { Workspace } from "../records/workspace.js";
import { makeContract } from "../tasks/make.js";
import { loadTaskSources } from "../tasks/sources.js";
import { type Progress, SILENT } from "../util/progress.js";

/** Judges the "answer" on each line of a JSONL file by the contract of a fetched corpus. No model is called. */
export async function checkRequests(
  workspace: Workspace,
  corpus: Corpus,
  path: string,
  { progress = SILENT }: { progress?: Progress | undefined } = {},
): Promise<{ contract: Contract; results: CheckedRequest[] }> {
  const { contract } = await makeContract(workspace, corpus, await loadTaskSources(workspace), { progress });
  return { contract, results: await checkFile(contract, path) };
}
