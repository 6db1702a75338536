import type { Command } from "commander";
import { extendAudit } from "../../../src/lazy.js";
import { extendedJson, extendedText } from "../../../src/print/audit/sample.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber } from "../../cli/options.js";

export function defineExtend(audit: Command, context: Context): void {
  audit
    .command("extend")
    .description("Grow a sample with the next tickets, keeping every ruling")
    .argument("<id>", "the audit")
    .requiredOption("--size <n>", "the new total of APIs or cells", wholeNumber(1))
    .addHelpText("after", examples("doclift audit extend first --size 16"))
    .action(async (id: string, { size }: { size: number }) => {
      const extended = await extendAudit(context.workspace(), id, size);
      context.print(extendedJson(extended), () => extendedText(extended));
    });
}
