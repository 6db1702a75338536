import { relative } from "node:path";
import type { Command } from "commander";
import { rightAnswers } from "../../src/graders/specimens.js";
import { waitingOf } from "../../src/models/model.js";
import { openModel } from "../../src/models/open.js";
import { waitingText } from "../../src/print/waiting.js";
import { listCorpora } from "../../src/records/corpus-store.js";
import { latestCorpus } from "../../src/records/latest-corpus.js";
import { questionsOf, type Task, type TaskSet } from "../../src/records/task.js";
import { taskSetPath } from "../../src/records/task-store.js";
import type { Workspace } from "../../src/records/workspace.js";
import { addTruth, makeTasks } from "../../src/tasks/make.js";
import { type Proposal, proposeTruth } from "../../src/tasks/propose.js";
import { lapsesOf } from "../../src/tasks/review/keys.js";
import { loadTaskSources, readTruth } from "../../src/tasks/sources.js";
import type { TruthFile } from "../../src/tasks/written/file.js";
import { didYouMean } from "../../src/util/errors.js";
import { count, excerpt, textTable } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, repeated } from "../cli/options.js";

interface Flags {
  truth?: string[];
  propose?: string;
  quotes?: boolean;
}

/** A file whose API is misspelt would be passed over in silence. */
function strayFiles(workspace: Workspace, api: string, truth: TruthFile[]): string[] {
  return truth
    .filter((each) => each.api.toLowerCase() !== api.toLowerCase() && didYouMean(each.api, [api]))
    .filter((each) => listCorpora(workspace, each.api).length === 0)
    .map((each) => `${each.file} is about "${each.api}", which was never fetched. Did you mean "${api}"?`);
}

const sourceOf = ({ source, proposedBy }: Task): string => (proposedBy ? `model (${proposedBy})` : source);

function taskRow(task: Task): string[] {
  const answers = rightAnswers(task).map((answer) => answer.split("\n", 1)[0]);
  return [excerpt(task.id, 44), task.kind, sourceOf(task), excerpt(answers.join(" or "), 60)];
}

function taskWithQuotes(task: Task): string {
  const questions = questionsOf(task).flatMap((asked) => [
    `  ${asked.question}`,
    `    Answer: ${excerpt(rightAnswers(asked).join(" or "), 300)}`,
    ...[asked.citation, ...(asked.alsoCited ?? [])]
      .slice(0, 4)
      .map(({ url, quote }) => `    "${excerpt(quote, 300)}" (${url})`),
  ]);
  return [`${task.id} (${task.kind}, ${sourceOf(task)})`, ...questions].join("\n");
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [[`${title}:`, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function tasksText(
  { api, tasks, operations, gaps, rejected }: TaskSet,
  proposals: Proposal[],
  quotes = false,
): string[] {
  const kinds = ["fact", "detail", "request", "trap"].map((kind) =>
    count(tasks.filter((task) => task.kind === kind).length, kind),
  );
  const listing = quotes
    ? tasks.map(taskWithQuotes)
    : [textTable(["Task", "Kind", "Source", "Answer"], tasks.map(taskRow))];
  const gapLines = gaps.flatMap(({ template, cause, detail, citations }) => [
    `${template} (${cause}): ${detail}`,
    ...citations.slice(0, 4).map(({ url, quote }) => `  "${excerpt(quote, 100)}" (${url})`),
  ]);
  return [
    `${api}: ${count(tasks.length, "task")} (${kinds.join(", ")}) and ${count(operations.length, "operation")}`,
    ...(tasks.length > 0 ? listing : []),
    ...section("Gaps in the quiz, which do not count against the docs", gapLines),
    ...section(
      "The model's replies",
      proposals.map(({ template, outcome, detail }) => `${template} (${outcome}): ${detail}`),
    ),
    ...section(
      "Rejected",
      rejected.map(({ id, source, reason }) => `${id} (${source}): ${reason}`),
    ),
  ];
}

async function run(context: Context, api: string, flags: Flags): Promise<void> {
  const workspace = context.workspace();
  const { progress } = context;
  const corpus = latestCorpus(workspace, api);
  if (corpus.status !== "ok") progress.warn(`The latest fetch of ${api} is ${corpus.status}: ${corpus.reason}`);
  const kept: string[] = [];
  for (const file of flags.truth ?? []) kept.push(await addTruth(workspace, corpus, await readTruth(file, api)));
  const model =
    flags.propose &&
    (await openModel(flags.propose, workspace.settings, context.io.env, {
      warn: (text) => progress.warn(text),
      root: workspace.root,
      named: true,
    }));
  const proposals = model ? await proposeTruth(workspace, corpus, model, progress) : [];
  const waiting = model ? waitingOf([model]) : [];
  const sources = await loadTaskSources(workspace);
  for (const warning of strayFiles(workspace, api, sources.truth)) progress.warn(warning);
  const taskSet = await makeTasks(workspace, corpus, sources, context.progress);
  for (const warning of lapsesOf(taskSet)) progress.warn(warning);
  const path = relative(workspace.root, taskSetPath(workspace, taskSet.api, taskSet.id));
  const notes = [
    ...(waiting.length > 0 ? [waitingText(waiting)] : []),
    ...kept.map((file) => `Later scans will use the ground truth in ${relative(workspace.root, file)}.`),
    `Stored in ${path}.${flags.quotes ? "" : " --quotes shows each question with its citation."}`,
  ];
  context.print({ ...taskSet, corpus: corpus.id, path, proposals, waiting }, () =>
    [...tasksText(taskSet, proposals, flags.quotes), notes.join("\n")].join("\n\n"),
  );
}

export function define(command: Command, context: Context): void {
  command
    .argument("<api>", "an API whose docs were fetched")
    .option(
      "--truth <file>",
      "add a researcher's ground truth (JSON or YAML) and keep it for later scans; repeatable",
      repeated,
    )
    .option("--propose <spec>", "ask this model for the facts that the rules missed, with quotes")
    .option("--quotes", "show each question with its citation")
    .addHelpText(
      "after",
      examples(
        "doclift tasks Tidewheel --quotes",
        "doclift tasks Nettlemail --truth nettlemail.yaml",
        "doclift tasks Nettlemail --propose openai:MODEL@http://127.0.0.1:8080/v1",
      ),
    )
    .action((api: string, flags: Flags) => run(context, api, flags));
}
