import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { code } from "../../../src/notebook/cells.js";
import { startPreview } from "../../../src/notebook/preview.js";
import { standaloneHtml } from "../../../src/notebook/standalone.js";
import { describeProblem } from "../../../src/notebook/study-page.js";
import { SETTINGS_FILE } from "../../../src/records/workspace.js";
import { fingerprint, inventory } from "../../../src/snapshot/inventory.js";
import { messageOf } from "../../../src/util/errors.js";
import { listFolder } from "../../../src/util/files.js";
import { findAnalysis } from "../../cli/analyses.js";
import type { Context } from "../../cli/context.js";
import { notebookLoader } from "../../cli/load-notebook.js";
import { printable } from "../../cli/terminal.js";
import { type StudyOptions, writeStudy } from "./run.js";

// Polling sees editors that replace a file, and folders that send no events.
const POLL_MS = 250;

async function rerun(
  context: Context,
  name: string,
  options: StudyOptions,
  files: Set<string>,
): Promise<[string, string]> {
  try {
    const workspace = context.workspace();
    const { run, html } = await writeStudy(
      context,
      workspace,
      findAnalysis(workspace, name, notebookLoader(files)),
      options,
    );
    return [html, run.status === "done" ? `${run.name}: ${run.verdict?.headline ?? "done"}` : describeProblem(run)];
  } catch (error) {
    return [
      await standaloneHtml({ title: "The study could not run", cells: code(messageOf(error)) }),
      messageOf(error),
    ];
  }
}

/** Reruns a study whenever its files, the settings or the data change, until the process is stopped. */
export async function watchStudy(context: Context, name: string, options: StudyOptions, port: number): Promise<never> {
  const workspace = context.workspace();
  const folder = dirname(findAnalysis(workspace, name).source?.path ?? workspace.root);
  const files = new Set([join(workspace.root, SETTINGS_FILE), ...(options.fame === undefined ? [] : [options.fame])]);
  const stateOf = (watched: string[]): string => {
    const neighbours = listFolder(folder).filter((file) => /\.m?[jt]s$/.test(file));
    const paths = [...watched, ...neighbours.map((file) => join(folder, file))];
    return JSON.stringify([paths.map(fingerprint), inventory(workspace.root)]);
  };
  const preview = await startPreview(port);
  context.print({ url: preview.url }, () => `Watching ${name} at ${preview.url} (Ctrl+C stops)`);
  for (;;) {
    const earlier = [...files];
    const before = stateOf(earlier);
    const [html, outcome] = await rerun(context, name, options, files);
    const watched = [...files];
    // An edit made during the run calls for another at once.
    const settled = stateOf(earlier) === before ? stateOf(watched) : undefined;
    preview.update(html);
    context.progress.clear();
    context.io.stderr.write(`${printable(outcome)}\n`);
    while (stateOf(watched) === settled) await sleep(POLL_MS);
  }
}
