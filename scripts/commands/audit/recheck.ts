import type { Command } from "commander";
import { openAudit, recheckAudit, regressionSet } from "../../../src/lazy.js";
import { recheckText } from "../../../src/print/audit/recheck.js";
import { checkOutput, toJson, writeFileAtomic } from "../../../src/print/files.js";
import { count } from "../../../src/print/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

const REGRESSION_SET = { what: "a regression set", pattern: /^\{"cell":[^\n]*"ruledBy":/ };

export function defineRecheck(audit: Command, context: Context): void {
  audit
    .command("recheck")
    .description("After a regrade or rescan, show which ruled errors are cured and which right verdicts broke")
    .argument("<id>", "the audit")
    .option("--out <file>", 'also write the ruled cells as a regression set for "doclift grade"')
    .addHelpText(
      "after",
      examples("doclift regrade && doclift audit recheck first", "doclift audit recheck first --out ruled.jsonl"),
    )
    .action(async (id: string, { out }: { out?: string }) => {
      if (out !== undefined) checkOutput("--out", out, { only: REGRESSION_SET });
      const workspace = context.workspace();
      const recheck = await recheckAudit(workspace, id);
      const { noun, counts, cells } = recheck;
      const cases = out === undefined ? [] : await regressionSet(await openAudit(workspace, id));
      if (out !== undefined && cases.length === 0) {
        context.progress.warn(`${out} was not written: no ruled ${noun} of this audit has a grader to test.`);
      } else if (out !== undefined)
        writeFileAtomic(
          out,
          cases.map((each) => `${toJson(each)}\n`),
        );
      if (counts.broken) context.exitCode = 1;
      const written = cases.length > 0 ? `\nWrote ${count(cases.length, "case")} to ${out}.` : "";
      context.print({ ...counts, cells }, () => recheckText(id, recheck) + written);
    });
}
