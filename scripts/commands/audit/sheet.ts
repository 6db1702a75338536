import type { Command } from "commander";
import { type SheetOptions, writeSheet } from "../../../src/audit/sheet.js";
import { openAudit } from "../../../src/audit/store.js";
import { DOC_CAUSES, INSTRUMENT_CAUSES } from "../../../src/records/ruling.js";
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
      const rows = await writeSheet(openAudit(context.workspace(), id), out, { ...options, auditor });
      context.print({ path: out, rows }, () =>
        [
          `Wrote ${count(rows, "row")} to ${out}. Fill in "ruling", and "cause" and "note" where you can:`,
          `  doc-failure       ${DOC_CAUSES.join(", ")}`,
          `  instrument-error  ${INSTRUMENT_CAUSES.join(", ")}`,
          "  unsure",
          `Next: doclift audit rule ${id} ${out} --auditor ${name ?? "NAME"}${options.adjudicate ? " --adjudicate" : ""}`,
        ].join("\n"),
      );
    });
}
