import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { runStudy } from "../../src/notebook/run.js";
import { standaloneHtml } from "../../src/notebook/standalone.js";
import { modelLine, studyJson, studyPage } from "../../src/notebook/study-page.js";
import { cellsText } from "../../src/notebook/terminal.js";
import { writeFileAtomic } from "../../src/records/files.js";
import { cachePath } from "../../src/records/workspace.js";
import { type Selection, scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { findAnalysis } from "../cli/analyses.js";
import type { Context } from "../cli/context.js";
import { examples, wholeNumber, withSelection } from "../cli/options.js";

interface Options extends Selection {
  seed?: number;
  fame?: string;
  param?: Record<string, string>;
  out?: string;
}

function parameter(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Give KEY=VALUE, such as margin=0.1.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

export function define(command: Command, context: Context): void {
  withSelection(command)
    .argument("<name>", "the study")
    .option("--seed <n>", "the seed of all resampling (default: 1)", wholeNumber(0))
    .option("--fame <file>", "a table of each API's fame, such as stars or downloads")
    .option("--param <key=value>", "set a parameter that the study declares (repeatable)", parameter)
    .option("--out <file>", "where to write the page (default: .doclift/studies/NAME.html)")
    .addHelpText("after", examples("doclift study fame", "doclift study fame --model gorilla-rt --seed 7 --json"))
    .action(async (name: string, options: Options) => {
      const workspace = context.workspace();
      const analysis = findAnalysis(name);
      const parameters = { ...options.param, ...(options.fame !== undefined && { fame: resolve(options.fame) }) };
      await withSnapshot(workspace, async (snapshot) => {
        const cohort = await scoreCohort(snapshot, options);
        const run = await runStudy(analysis, {
          snapshot,
          cohort,
          seed: options.seed,
          parameters,
          progress: context.progress,
        });
        if (run.status !== "done") throw run.error;
        const page = resolve(options.out ?? cachePath(workspace, "studies", `${run.name}.html`));
        const frame = { context: ["Study", modelLine(cohort.model)], notices: cohort.notices };
        writeFileAtomic(page, await standaloneHtml(studyPage(run), frame));
        context.print({ ...studyJson(run, cohort), page }, () =>
          [
            `${run.title}\nReference model: ${cohort.model ?? "none"}`,
            cellsText([run.summary, run.verdict]),
            ...cohort.notices,
            `Page: ${page}`,
          ].join("\n\n"),
        );
      });
    });
}
