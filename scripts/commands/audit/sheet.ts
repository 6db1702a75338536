import type { Command } from "commander";
import { openAudit, writeAuditSheet } from "../../../src/lazy.js";
import { rulingLines } from "../../../src/print/audit/sheet.js";
import { count } from "../../../src/print/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";
import type { AuditorOptions } from "./options.js";
import { auditorFrom } from "./options.js";

type Options = AuditorOptions & { out: string; auditor?: string; attributes?: boolean; force?: boolean };

export function defineSheet(audit: Command, context: Context): void {
  audit
    .command("sheet")
    .description("Write a sheet to rule in, with the evidence for each cell")
    .argument("<id>", "the audit")
    .requiredOption("--out <file>", "the file to write: .csv or .xlsx")
    .option("--auditor <name>", "fill in the rulings that this auditor has made")
    .option("--adjudicate", "only the cells on which auditors disagree, with their rulings")
    .option("--attributes", "add the imported table's other columns, which may give the ruling away")
    .option("--force", "overwrite a file although it may hold rulings that are not recorded")
    .addHelpText(
      "after",
      examples(
        "doclift audit sheet first --out sheet.csv",
        "doclift audit sheet first --out disputes.xlsx --adjudicate",
      ),
    )
    .action(async (id: string, { out, auditor: name, ...options }: Options) => {
      const auditor =
        name !== undefined || options.adjudicate ? auditorFrom(name ?? "adjudicator", options) : undefined;
      const opened = await openAudit(context.workspace(), id);
      const rows = await writeAuditSheet(opened, out, { ...options, auditor });
      context.print({ path: out, rows }, () =>
        [
          `Wrote ${count(rows, "row")} to ${out}. Fill in "ruling", and "cause" and "note" where you can:`,
          ...rulingLines(opened),
          `Next: doclift audit rule ${id} ${out} --auditor ${name ?? "NAME"}${options.adjudicate ? " --adjudicate" : ""}`,
        ].join("\n"),
      );
    });
}
