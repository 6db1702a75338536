import type { Command } from "commander";
import type { Context } from "./cli/context.js";

type Load = () => Promise<{ define(command: Command, context: Context): void }>;

/** Name, summary and module. Only the command that runs is loaded, which keeps start-up short. */
export const COMMANDS: [string, string, Load][] = [
  ["init", "Make a workspace", () => import("./commands/init.js")],
  ["import", "Add results made elsewhere", () => import("./commands/import.js")],
  ["fetch", "Fetch an API's docs without JavaScript, and grade their discovery", () => import("./commands/fetch.js")],
  ["contract", "Build the account of an API that tasks and grading read", () => import("./commands/contract.js")],
  ["tasks", "Build cited tasks from fetched docs", () => import("./commands/tasks.js")],
  ["keys", "Review what tasks accept: accept, correct or drop", () => import("./commands/keys.js")],
  ["scan", "Fetch, build tasks, quiz models and grade", () => import("./commands/scan.js")],
  ["probe", "Show that this environment and the models behave as expected", () => import("./commands/probe.js")],
  ["grade", "Try the graders on a file of answers", () => import("./commands/grade.js")],
  ["regrade", "Grade stored answers again, with no model call", () => import("./commands/regrade.js")],
  ["snapshot", "Bring the DuckDB snapshot up to date", () => import("./commands/snapshot.js")],
  ["sql", "Query the snapshot, read-only", () => import("./commands/sql.js")],
  ["scores", "Print the index of APIs", () => import("./commands/scores.js")],
  ["study", "Run an analysis, such as the fame study", () => import("./commands/study.js")],
  ["experiment", "Alter the docs in a controlled way, and quiz again", () => import("./commands/experiment.js")],
  ["check", "Run the mechanical checks over all artifacts", () => import("./commands/check.js")],
  ["audit", "Sample failed cells, rule on them and conclude", () => import("./commands/audit.js")],
  ["delta", "Compare two scorecards or two scans", () => import("./commands/delta.js")],
  ["report", "Render the static site into reports/", () => import("./commands/report.js")],
  ["verify", "Recompute a published report from the files", () => import("./commands/verify.js")],
];
