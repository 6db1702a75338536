import { join } from "node:path";
import { compareScans, readScan } from "../records/artifacts.js";
import type { Corpus, Doc } from "../records/corpus.js";
import type { Scan } from "../records/scan.js";
import { questionsOf, type Task } from "../records/task.js";
import { contractOfSet, standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { listFolder } from "../util/files.js";
import { canonicalJson, compareText, hashOf, sha256 } from "../util/hash.js";

export type ApiScan = Scan & { api: string };

/** An API's scans, and the id of its next one. */
export interface History {
  /** Newest first. Imports and experiments are not among them. */
  scans: ApiScan[];
  nextId: string;
}

/** Ids count up for each API, so that machines which scan different APIs never choose the same one. */
export function historyOf(workspace: Workspace, api: string): History {
  const idOf = (number: number): string => `${api}-${String(number).padStart(4, "0")}`;
  // A deleted scan leaves a gap, which the numbers in the folders' names bridge.
  const named = listFolder(join(workspace.root, "artifacts")).map((name) => /(?:^|-)(\d{4})(?:-\w{8})?$/.exec(name));
  const numbers = new Set([1, ...named.map((match) => Number(match?.[1] ?? 1))]);
  const scans: Scan[] = [];
  let last = 0;
  for (const number of numbers) {
    const scan = readScan(workspace, idOf(number));
    if (!scan) continue;
    scans.push(scan);
    numbers.add(number + 1);
    last = Math.max(last, number);
  }
  return {
    scans: scans
      .filter((scan): scan is ApiScan => scan.kind === "scan" && scan.api === api)
      .sort((a, b) => compareScans(b, a)),
    nextId: idOf(last + 1),
  };
}

/** The scans whose answers `scan` may reuse: those before it, back to the last one that was made afresh. */
export function reusableBy(scan: Scan, { scans }: History): Scan[] {
  if (scan.fresh) return [];
  const earlier = scans.filter(({ id }) => id !== scan.id);
  const fresh = earlier.findIndex((each) => each.fresh);
  return fresh < 0 ? earlier : earlier.slice(0, fresh + 1);
}

/** The model that read the prose for a scan's tasks, if one did. */
export function authorOfScan(workspace: Workspace, scan: Scan): string | null {
  const taskSet = standingTaskSet(workspace, scan);
  return (taskSet && contractOfSet(workspace, taskSet)?.author) ?? null;
}

/** A loopback server's port changes from run to run, and is no part of the docs. */
function withoutPort(text: string, entry: string | undefined): string {
  const [, host, port] = /^https?:\/\/(localhost|127(?:\.\d+){3}|\[::1\])(:\d+)/.exec(entry ?? "") ?? [];
  return host === undefined ? text : text.replaceAll(`${host}${port}`, host);
}

/** The same for unchanged docs with unchanged discovery. */
export function fingerprintOf(corpus: Corpus, docs: readonly Doc[]): string {
  const { url, status, reason, discovery, stamp } = corpus;
  const pages = docs.map((doc) => `${sha256(withoutPort(doc.text, url))} ${withoutPort(doc.url, url)}`);
  const signals = Object.entries(discovery.signals).map(([name, signal]) => [name, [signal.state, signal.url]]);
  const rest = [url, status, reason, stamp.surface, discovery.score, Object.fromEntries(signals)];
  return hashOf([pages.sort(compareText), withoutPort(canonicalJson(rest), url)]);
}

/** The same for tasks that ask and expect the same, wherever their quotes stand. */
export function hashOfTasks(tasks: readonly Task[], entry?: string): string {
  const asked = tasks.map((task) =>
    questionsOf(task).map((question) => ({
      ...question,
      citation: question.citation.quote,
      alsoCited: undefined,
      pair: undefined,
    })),
  );
  return sha256(withoutPort(canonicalJson(asked), entry));
}
