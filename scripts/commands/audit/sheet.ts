import type { Command } from "commander";
import { isOfNeeds } from "../../../src/audit/records.js";
import { type SheetOptions, writeSheet } from "../../../src/audit/rulings/sheet.js";
import { causesFor } from "../../../src/audit/rulings/vocabulary.js";
import { openAudit } from "../../../src/audit/store.js";
import { count } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";
import { type AuditorOptions, auditorFrom } from "./options.js";

type Options = Omit<SheetOptions, "auditor"> & AuditorOptions & { out: string; auditor?: string };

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
      const opened = openAudit(context.workspace(), id);
      const subject = isOfNeeds(opened.plan.frame.kind) ? "need" : "failure";
      const rows = await writeSheet(opened, out, { ...options, auditor });
      context.print({ path: out, rows }, () =>
        [
          `Wrote ${count(rows, "row")} to ${out}. Fill in "ruling", and "cause" and "note" where you can:`,
          `  doc-failure       ${causesFor("doc-failure", subject).join(", ")}`,
          `  instrument-error  ${causesFor("instrument-error", subject).join(", ")}`,
          "  unsure",
          ...(opened.controls.length > 0 ? ["  upheld            for a control, in place of doc-failure"] : []),
          `Next: doclift audit rule ${id} ${out} --auditor ${name ?? "NAME"}${options.adjudicate ? " --adjudicate" : ""}`,
        ].join("\n"),
      );
    });
}
