import { extname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { StudyOptions } from "../../src/index.js";
import { listStudies, newStudy, watchStudy, writeStudy } from "../../src/lazy.js";
import { entryText, studyError, writtenJson, writtenText } from "../../src/print/study.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, wholeNumber, withSelection } from "../cli/options.js";
import { printable } from "../cli/terminal.js";

interface Flags extends Omit<StudyOptions, "parameters" | "progress"> {
  fame?: string;
  param?: Record<string, string>;
  watch?: boolean;
  port?: number;
}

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

async function list(context: Context, notebooks?: boolean): Promise<void> {
  const studies = await listStudies(context.workspace(), { notebooks });
  context.print({ studies }, () => studies.map(entryText).join("\n"));
}

async function scaffold(context: Context, name: string): Promise<void> {
  const path = await newStudy(context.workspace(), name);
  context.print({ name, path }, () => `Wrote ${path}.\nNext: doclift study ${name} --watch`);
}

async function once(context: Context, name: string, options: StudyOptions): Promise<void> {
  const written = await writeStudy(context.workspace(), name, options);
  if (written.run.status === "done") return context.print(writtenJson(written), () => writtenText(written));
  const error = studyError(written);
  const { message, exitCode } = error;
  if (context.json) context.print({ ...writtenJson(written), error: { message, exitCode } }, () => "");
  throw error;
}

function run(context: Context, name: string, { fame, param, watch, port = 0, ...flags }: Flags): Promise<void> {
  const options = {
    ...flags,
    parameters: { ...param, ...(fame !== undefined && { fame }) },
    progress: context.progress,
  };
  if (!watch) return once(context, name, options);
  return watchStudy(context.workspace(), name, {
    ...options,
    port: Math.trunc(port),
    onServe: (url) => context.print({ url }, () => `Watching ${name} at ${url} (Ctrl+C stops)`),
    onRun(outcome) {
      context.progress.clear();
      context.io.stderr.write(`${printable(outcome)}\n`);
    },
  });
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
    .action((name: string | undefined, flags: Flags) =>
      name === undefined ? list(context) : run(context, name, flags),
    );
  command
    .command("new")
    .description("Start a notebook in the workspace's analyses/.")
    .argument("<name>", "the study's name")
    .addHelpText("after", examples("doclift study new pass-rates"))
    .action((name: string) => scaffold(context, name));
  command
    .command("list")
    .description("List the studies and their parameters.")
    .option("--no-notebooks", "only name the workspace's own, since describing them runs their code")
    .addHelpText("after", examples("doclift study list"))
    .action(({ notebooks }: { notebooks?: boolean }) => list(context, notebooks));
}
