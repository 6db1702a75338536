import type { Command } from "commander";
import { signAudit } from "../../../src/lazy.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";
import type { AuditorOptions } from "./options.js";
import { kindOption } from "./options.js";

export function defineSign(audit: Command, context: Context): void {
  audit
    .command("sign")
    .description("Sign off the conclusion, which freezes the audit")
    .argument("<id>", "the audit")
    .requiredOption("--by <name>", "who stands behind the conclusion")
    .addOption(kindOption())
    .addHelpText("after", examples("doclift audit sign first --by NAME"))
    .action(async (id: string, { by, kind }: AuditorOptions & { by: string }) => {
      const signoff = await signAudit(context.workspace(), id, { name: by, kind });
      context.print(
        signoff,
        () => `${signoff.by} signed off "${id}". It takes no further ruling.\nNext: doclift report`,
      );
    });
}
