import type { Command } from "commander";
import { CHANGES, type Change, type Rechecked, recheckAudit, regressionSet } from "../../../src/audit/recheck.js";
import { openAudit } from "../../../src/audit/store.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { toJson, writeFileAtomic } from "../../../src/util/files.js";
import { count, NONE, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";
import { checkOutput } from "../../cli/output.js";

const MEANINGS: Record<Change, string> = {
  cured: "instrument errors whose verdict has changed",
  remains: "instrument errors whose verdict has not",
  held: "right verdicts that still stand",
  broken: "wrong verdicts now given to the very answers that were ruled",
  changed: "right verdicts that moved with a new answer, which nobody has ruled",
  gone: "cells that are no longer asked, or are invalid",
};

const REGRESSION_SET = { what: "a regression set", pattern: /^\{"cell":[^\n]*"ruledBy":/ };

function recheckText(id: string, cells: Rechecked[], counts: Record<string, number>): string {
  const moved = ["broken", "cured", "changed"].flatMap((change) => cells.filter((cell) => cell.change === change));
  const rows = moved.map((c) => [c.change, c.cell, c.ruling, c.cause ?? NONE, `${c.before} → ${c.now}`]);
  return [
    rows.length > 0 && textTable(["Change", "Cell", "Ruling", "Cause", "Verdict"], rows),
    textTable(
      ["Change", "Cells", "Meaning"],
      CHANGES.map((change) => [change, String(counts[change]), MEANINGS[change]]),
    ),
    `Fixes are fitted to these cells, so they give no new error rate. Draw a fresh sample with --follows ${id}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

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
      const opened = openAudit(context.workspace(), id);
      const cells = await withSnapshot(opened.workspace, (snapshot) => recheckAudit(snapshot, opened));
      const counts = Object.fromEntries(
        CHANGES.map((name) => [name, cells.filter(({ change }) => change === name).length]),
      );
      const cases = out === undefined ? [] : regressionSet(opened);
      if (out !== undefined && cases.length === 0) {
        context.progress.warn(`${out} was not written: no ruled cell of this audit has a grader to test.`);
      } else if (out !== undefined)
        writeFileAtomic(
          out,
          cases.map((each) => `${toJson(each)}\n`),
        );
      if (counts.broken) context.exitCode = 1;
      const written = cases.length > 0 ? `\nWrote ${count(cases.length, "case")} to ${out}.` : "";
      context.print({ ...counts, cells }, () => recheckText(id, cells, counts) + written);
    });
}
