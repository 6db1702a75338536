import type { Command } from "commander";
import { nounOf } from "../../../src/audit/records.js";
import {
  CHANGES,
  type Change,
  type Rechecked,
  recheckAudit,
  regressionSet,
} from "../../../src/audit/rulings/recheck.js";
import { openAudit } from "../../../src/audit/store.js";
import { checkOutput } from "../../../src/records/output.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { toJson, writeFileAtomic } from "../../../src/util/files.js";
import { count, NONE, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

const OF_CELLS: Record<Change, string> = {
  cured: "instrument errors whose verdict has changed",
  remains: "instrument errors whose verdict has not",
  held: "right verdicts that still stand",
  broken: "wrong verdicts now given to the very answers that were ruled",
  changed: "right verdicts that moved with a new answer, which nobody has ruled",
  gone: "cells that are no longer asked, or are invalid",
};

const OF_NEEDS: Record<Change, string> = {
  cured: "wrongly blamed needs that are blamed no more",
  remains: "wrongly blamed needs that still are",
  held: "rightly blamed needs that still are",
  broken: "rightly blamed needs that are blamed no more, although the pages are the same",
  changed: "rightly blamed needs that are blamed no more, on pages that nobody has ruled on",
  gone: "needs that the latest scan does not have",
};

const WORDS = {
  cell: { unit: "Cell", finding: "Verdict", meanings: OF_CELLS },
  need: { unit: "Need", finding: "State", meanings: OF_NEEDS },
};

const REGRESSION_SET = { what: "a regression set", pattern: /^\{"cell":[^\n]*"ruledBy":/ };

function recheckText(id: string, noun: keyof typeof WORDS, cells: Rechecked[], counts: Record<string, number>): string {
  const { unit, finding, meanings } = WORDS[noun];
  const moved = ["broken", "cured", "changed"].flatMap((change) => cells.filter((cell) => cell.change === change));
  const rows = moved.map((c) => [c.change, c.cell, c.ruling, c.cause ?? NONE, `${c.before} → ${c.now}`]);
  return [
    rows.length > 0 && textTable(["Change", unit, "Ruling", "Cause", finding], rows),
    textTable(
      ["Change", `${unit}s`, "Meaning"],
      CHANGES.map((change) => [change, String(counts[change]), meanings[change]]),
    ),
    `Fixes are fitted to these ${noun}s, so they give no new error rate. Draw a fresh sample with --follows ${id}.`,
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
      const noun = nounOf(opened.plan);
      const cells = await withSnapshot(opened.workspace, (snapshot) => recheckAudit(snapshot, opened));
      const counts = Object.fromEntries(
        CHANGES.map((name) => [name, cells.filter(({ change }) => change === name).length]),
      );
      const cases = out === undefined ? [] : regressionSet(opened);
      if (out !== undefined && cases.length === 0) {
        context.progress.warn(`${out} was not written: no ruled ${noun} of this audit has a grader to test.`);
      } else if (out !== undefined)
        writeFileAtomic(
          out,
          cases.map((each) => `${toJson(each)}\n`),
        );
      if (counts.broken) context.exitCode = 1;
      const written = cases.length > 0 ? `\nWrote ${count(cases.length, "case")} to ${out}.` : "";
      context.print({ ...counts, cells }, () => recheckText(id, noun, cells, counts) + written);
    });
}
