import { extname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { listAnalyses } from "../../src/notebook/host/analyses.js";
import { watchStudy } from "../../src/notebook/host/watch.js";
import { type StudyOptions, studyOnce } from "../../src/notebook/host/write.js";
import type { Analysis } from "../../src/notebook/run.js";
import { scaffoldNotebook } from "../../src/notebook/scaffold.js";
import { messageOf } from "../../src/util/errors.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, wholeNumber, withSelection } from "../cli/options.js";

function parameter(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Give KEY=VALUE, such as resamples=2000.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

function pagePath(path: string): string {
  if (/^(\.html?)?$/i.test(extname(path))) return path;
  throw new InvalidArgumentError(
    "The page is HTML: end its name in .html. Its charts download as SVG and its tables as CSV, and a browser prints it to PDF.",
  );
}

async function describe(analysis: Analysis): Promise<{ json: object; text: string }> {
  const { name } = analysis;
  try {
    const { title, question, parameters = {} } = await analysis.load();
    const lines = Object.entries(parameters).map(
      ([key, each]) => `  --param ${key}=${each.default ?? (each.file ? "FILE" : "TEXT")}  ${each.description}`,
    );
    return {
      json: { name, title, question, parameters },
      text: [`${name}: ${question ?? title}`, ...lines].join("\n"),
    };
  } catch (error) {
    return { json: { name, problem: messageOf(error) }, text: `${name} does not load: ${messageOf(error)}` };
  }
}

async function list(context: Context): Promise<void> {
  const studies: Awaited<ReturnType<typeof describe>>[] = [];
  for (const analysis of listAnalyses(context.workspace())) studies.push(await describe(analysis));
  context.print({ studies: studies.map(({ json }) => json) }, () => studies.map(({ text }) => text).join("\n"));
}

function scaffold(context: Context, name: string): void {
  const workspace = context.workspace();
  const taken = ["new", "list", ...listAnalyses(workspace).map((analysis) => analysis.name.toLowerCase())];
  const path = scaffoldNotebook(workspace, name, taken);
  context.print({ name, path }, () => `Wrote ${path}.\nNext: doclift study ${name} --watch`);
}

export function define(command: Command, context: Context): void {
  withSelection(command)
    .argument("[name]", "a study's name, or a notebook's path; without one, the studies are listed")
    .option("--seed <n>", "the seed of all resampling (default: the settings', else 1)", wholeNumber(0))
    .option("--fame <file>", "a table of each API's fame, such as stars or downloads")
    .option("--param <key=value>", "set a parameter that the study declares (repeatable)", parameter)
    .option("--out <file>", "where to write the page (default: .doclift/studies/NAME.html)", pagePath)
    .option("--watch", "serve the page on loopback, and rerun the study when it or the data change")
    .option("--port <n>", "the port for --watch (default: any free one)", numberBetween(0, 65_535))
    .addHelpText(
      "after",
      examples(
        "doclift study fame",
        "doclift study fame --model gorilla-rt --seed 7 --json",
        "doclift study analyses/mine.ts --watch",
      ),
    )
    .action((name: string | undefined, options: StudyOptions & { watch?: boolean; port?: number }) => {
      if (name === undefined) return list(context);
      return options.watch
        ? watchStudy(context, name, options, Math.trunc(options.port ?? 0))
        : studyOnce(context, name, options);
    });
  command
    .command("new")
    .description("Start a notebook in the workspace's analyses/.")
    .argument("<name>", "the study's name")
    .addHelpText("after", examples("doclift study new pass-rates"))
    .action((name: string) => scaffold(context, name));
  command
    .command("list")
    .description("List the studies and their parameters.")
    .addHelpText("after", examples("doclift study list"))
    .action(() => list(context));
}
