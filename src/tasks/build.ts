import type { Doc } from "../records/corpus.js";
import { FORMAT } from "../records/format.js";
import { compareText, hashOf } from "../records/hash.js";
import { makeStamp } from "../records/scan.js";
import type { Task, TaskSet } from "../records/task.js";
import { type Bank, shippedBanks } from "./banks.js";
import { taskFault } from "./check.js";
import type { Rejection } from "./findings.js";

export interface BuildOptions {
  /** By default, the banks that come with doclift. */
  banks?: Bank[];
  /** The surface that the docs were fetched from, for the stamp. */
  surface?: string;
}

function sift(docs: Doc[], candidates: Task[]): { tasks: Task[]; rejected: Rejection[] } {
  const checked = candidates.map((task) => ({ task, reason: taskFault(docs, task) }));
  return {
    tasks: checked.filter(({ reason }) => !reason).map(({ task }) => task),
    rejected: checked.flatMap(({ task: { id, source }, reason }) => (reason ? [{ id, source, reason }] : [])),
  };
}

/** A local server's port changes from run to run, and is no part of the docs. */
function contentId(content: object): string {
  const text = JSON.stringify(content).replace(/(?<="url":"https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d+/g, "");
  return hashOf(JSON.parse(text)).slice(0, 16);
}

/** Cited tasks from an API's docs. It reads no workspace, and the same docs give the same ids. */
export async function buildTaskSet(api: string, pages: Doc[], options: BuildOptions = {}): Promise<TaskSet> {
  const { banks = shippedBanks(), surface = "docs" } = options;
  const docs = pages.toSorted((a, b) => compareText(a.url, b.url));
  const content = {
    api,
    banks: banks.map(({ id, version, hash }) => ({ id, version, hash })),
    ...sift(docs, []),
    operations: [],
    gaps: [],
  };
  const stamp = { ...makeStamp(surface), banks: Object.fromEntries(banks.map(({ id, version }) => [id, version])) };
  return { format: FORMAT, id: contentId(content), stamp, ...content };
}
