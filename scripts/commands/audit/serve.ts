import type { Command } from "commander";
import { serveAudit } from "../../../src/lazy.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber } from "../../cli/options.js";
import type { AuditorOptions } from "./options.js";
import { withAuditorOptions } from "./options.js";

export function defineServe(audit: Command, context: Context): void {
  const command = audit
    .command("serve")
    .description("Open the desk: a local page for ruling one cell at a time")
    .argument("<id>", "the audit")
    .option("--auditor <name>", "who rules (default: the page asks)")
    .option("--port <n>", "the port on 127.0.0.1 (default: 4747, or any that is free)", wholeNumber(0))
    .option("--attributes", "show the imported table's other columns, which may give the ruling away");
  withAuditorOptions(command)
    .addHelpText(
      "after",
      examples("doclift audit serve first --auditor NAME", "doclift audit serve first --adjudicate"),
    )
    .action(async (id: string, options: AuditorOptions & { auditor?: string; port?: number; attributes?: boolean }) => {
      const { url } = await serveAudit(context.workspace(), id, options);
      context.print({ url }, () => `The desk is at ${url}\nEach ruling is saved as it is made. Stop with Ctrl-C.`);
    });
}
