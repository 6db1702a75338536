import type { Command } from "commander";
import { gradeFile } from "../../src/lazy.js";
import { count, excerpt, NONE, textTable } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command
    .argument(
      "<file>",
      'JSONL: each line has "grader", "expected" and "answer", and may have "options", "finish", "strict" and "want"',
    )
    .option("--strict", 'exit 1 if an outcome is not its line\'s "want"')
    .addHelpText("after", examples("doclift grade answers.jsonl"))
    .action(async (file: string, { strict }: { strict?: boolean }) => {
      const results = await gradeFile(file);
      const unwanted = results.filter(({ want, outcome }) => want !== null && want !== outcome);
      context.print({ results, unwanted: unwanted.map(({ line }) => line) }, () => {
        const rows = results.map(({ line, grader, outcome, want, extracted, reason }) => [
          String(line),
          grader,
          want === null || want === outcome ? outcome : `${outcome} (wanted ${want})`,
          excerpt(extracted ?? NONE, 40),
          excerpt(reason, 90),
        ]);
        const table = textTable(["Line", "Grader", "Outcome", "Extracted", "Reason"], rows);
        return `${table}\n\n${count(results.length, "answer")} graded; ${unwanted.length} not as wanted.`;
      });
      context.exitCode = strict && unwanted.length > 0 ? 1 : 0;
    });
}
