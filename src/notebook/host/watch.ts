import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../../../scripts/cli/context.js";
import { printable } from "../../../scripts/cli/terminal.js";
import { SETTINGS_FILE } from "../../records/workspace.js";
import { fingerprint, inventory } from "../../snapshot/inventory.js";
import { messageOf } from "../../util/errors.js";
import { listFolder } from "../../util/files.js";
import { code } from "../cells.js";
import { startPreview } from "../preview.js";
import { standaloneHtml } from "../render/standalone.js";
import type { StudyInputs } from "../run.js";
import { describeProblem } from "../study-page.js";
import { findAnalysis } from "./analyses.js";
import { type StudyOptions, writeStudy } from "./write.js";

// Polling sees editors that replace a file, and folders that send no events.
const POLL_MS = 250;
const SLOW_MS = 8000;

async function rerun(
  context: Context,
  name: string,
  options: StudyOptions,
  watching: Pick<StudyInputs, "onFile" | "signal">,
): Promise<[string, string]> {
  try {
    const workspace = context.workspace();
    const { run, html } = await writeStudy(context, workspace, findAnalysis(workspace, name), options, watching);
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

/** Reruns a study whenever its files, the settings or the data change, until the process is stopped. */
export async function watchStudy(context: Context, name: string, options: StudyOptions, port: number): Promise<never> {
  const workspace = context.workspace();
  const source = findAnalysis(workspace, name).source?.path ?? [];
  const files = new Set([join(workspace.root, SETTINGS_FILE), source].flat());
  // A new notebook can replace a built-in one of its name.
  const dataState = (): string =>
    JSON.stringify([listFolder(join(workspace.root, "analyses")), inventory(workspace.root)]);
  const preview = await startPreview(port);
  context.print({ url: preview.url }, () => `Watching ${name} at ${preview.url} (Ctrl+C stops)`);
  for (;;) {
    const data = dataState();
    const seen = new Map([...files].map((path) => [path, stateOf(path)]));
    const onFile = (path: string): void => {
      files.add(path);
      if (!seen.has(path)) seen.set(path, stateOf(path));
    };
    const outdated = new AbortController();
    const slow = setTimeout(preview.markRunning, SLOW_MS);
    const running = rerun(context, name, options, { onFile, signal: outdated.signal }).then(([html, outcome]) => {
      clearTimeout(slow);
      if (outdated.signal.aborted) return;
      preview.update(html);
      context.progress.clear();
      context.io.stderr.write(`${printable(outcome)}\n`);
    });
    while (dataState() === data && [...seen].every(([path, state]) => stateOf(path) === state)) await sleep(POLL_MS);
    outdated.abort();
    await running;
  }
}
