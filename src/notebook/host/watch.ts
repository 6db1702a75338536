import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openWorkspace, SETTINGS_FILE, type Workspace } from "../../records/workspace.js";
import { inventory } from "../../snapshot/inventory.js";
import { messageOf } from "../../util/errors.js";
import { fingerprint, listFolder } from "../../util/files.js";
import { code } from "../cells.js";
import { startPreview } from "../preview.js";
import { standaloneHtml } from "../render/standalone.js";
import type { StudyInputs } from "../run.js";
import { describeProblem } from "../study-page.js";
import { findAnalysis } from "./analyses.js";
import { type StudyOptions, writePage } from "./write.js";

// Polling sees editors that replace a file, and folders that send no events.
const POLL_MS = 250;
const SLOW_MS = 8000;

async function rerun(
  { root, now }: Workspace,
  name: string,
  options: StudyOptions,
  watching: Pick<StudyInputs, "onFile" | "signal">,
): Promise<[string, string]> {
  try {
    // The settings may be what changed.
    const workspace = openWorkspace(root, { now });
    const { run, html } = await writePage(workspace, findAnalysis(workspace, name), options, watching);
    return [html, run.status === "done" ? `${run.name}: ${run.verdict?.headline ?? "done"}` : describeProblem(run)];
  } catch (error) {
    return [
      await standaloneHtml({ title: "The study could not run", cells: code(messageOf(error)) }),
      messageOf(error),
    ];
  }
}

/** A file that is missing may come under another extension, as `part.ts` for `part.js`, so its folder stands in. */
function stateOf(path: string): string {
  try {
    return fingerprint(path) ?? listFolder(dirname(path)).join("/");
  } catch (error) {
    return messageOf(error);
  }
}

export interface WatchOptions extends StudyOptions {
  /** By default, any that is free. */
  port?: number | undefined;
  /** Told the page's address, before the first run. */
  onServe?: ((url: string) => void) | undefined;
  /** Told each run's headline, or what stopped it. */
  onRun?: ((outcome: string) => void) | undefined;
  /** Ends the watch. */
  signal?: AbortSignal | undefined;
}

/** Serves a study's page on loopback, and reruns it whenever its files, the settings or the data change. */
export async function watchStudy(workspace: Workspace, name: string, watch: WatchOptions = {}): Promise<void> {
  const { port = 0, onServe, onRun, signal, ...options } = watch;
  const source = findAnalysis(workspace, name).source?.path ?? [];
  const files = new Set([join(workspace.root, SETTINGS_FILE), source].flat());
  // A new notebook can replace a built-in one of its name.
  const dataState = (): string =>
    JSON.stringify([listFolder(join(workspace.root, "analyses")), inventory(workspace.root)]);
  const preview = await startPreview(port);
  async function runUntilOutdated(): Promise<void> {
    const data = dataState();
    const seen = new Map([...files].map((path) => [path, stateOf(path)]));
    const onFile = (path: string): void => {
      files.add(path);
      if (!seen.has(path)) seen.set(path, stateOf(path));
    };
    const outdated = new AbortController();
    const slow = setTimeout(preview.markRunning, SLOW_MS);
    const running = rerun(workspace, name, options, { onFile, signal: outdated.signal }).then(([html, outcome]) => {
      clearTimeout(slow);
      if (outdated.signal.aborted) return;
      preview.update(html);
      onRun?.(outcome);
    });
    const isCurrent = (): boolean =>
      dataState() === data && [...seen].every(([path, state]) => stateOf(path) === state);
    while (!signal?.aborted && isCurrent()) await sleep(POLL_MS);
    outdated.abort();
    await running;
  }
  try {
    onServe?.(preview.url);
    while (!signal?.aborted) await runUntilOutdated();
  } finally {
    preview.close();
  }
}
