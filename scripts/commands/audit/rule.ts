import type { Command } from "commander";
import { auditStatus, openAudit, readAuditSheet, recordRulings } from "../../../src/lazy.js";
import { nextStep } from "../../../src/print/audit/status.js";
import { count, listSome } from "../../../src/print/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";
import type { AuditorOptions } from "./options.js";
import { auditorFrom, withAuditorOptions } from "./options.js";

export function defineRule(audit: Command, context: Context): void {
  const command = audit
    .command("rule")
    .description("Record the rulings in a filled sheet")
    .argument("<id>", "the audit")
    .argument("<file>", "the sheet; rows without a ruling are skipped")
    .requiredOption("--auditor <name>", "who ruled")
    .option("--force", "let a row replace a ruling that the sheet did not show");
  withAuditorOptions(command)
    .addHelpText(
      "after",
      examples(
        "doclift audit rule first sheet.csv --auditor NAME",
        "doclift audit rule first judged.csv --auditor judge --kind model",
      ),
    )
    .action(async (id: string, file: string, options: AuditorOptions & { auditor: string; force?: boolean }) => {
      const workspace = context.workspace();
      const entries = await readAuditSheet(await openAudit(workspace, id), file);
      const receipt = await recordRulings(workspace, id, auditorFrom(options.auditor, options), entries, options);
      const { rulings, added, changed, kept } = receipt;
      const status = await auditStatus(await openAudit(workspace, id));
      if (kept) {
        context.progress.warn(
          `Newer rulings stay on ${count(kept.length, status.noun)} whose rows are unchanged: ${listSome(kept, 3)}. To change them, write a new sheet with --auditor.`,
        );
      }
      if (rulings === 0) context.progress.warn(`No row of ${file} has a ruling. Was it saved?`);
      if (options.adjudicate) for (const notice of status.notices) context.progress.warn(notice);
      context.print(receipt, () =>
        [
          `Took ${count(rulings, "ruling")} from ${options.auditor}: ${added} new, ${changed} changed.`,
          nextStep(status),
        ].join("\n"),
      );
    });
}
