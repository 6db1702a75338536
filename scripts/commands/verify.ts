import type { Command } from "commander";
import type { Verification } from "../../src/index.js";
import { verifyReport } from "../../src/lazy.js";
import { count } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

const MOST_SHOWN = 12;

function verificationText({ passed, inputs, files, differences, unverified }: Verification): string {
  const rest = differences.length - MOST_SHOWN;
  return [
    ...differences.slice(0, MOST_SHOWN).map(({ path, message }) => `${path}: ${message.replace(/\.$/, "")}.`),
    rest > 0 && `And ${rest} more, which --json lists.`,
    passed
      ? `Verified: ${count(files, "published file")} recompute from the workspace's ${count(inputs, "file")}.`
      : `\nNot verified: ${count(differences.length, "difference")}. If the changes are meant, publish again with "doclift report".`,
    unverified.length > 0 && `Not made by doclift, so not checked: ${unverified.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function define(command: Command, context: Context): void {
  command
    .addHelpText("after", examples("doclift verify", "doclift -C published-copy verify --json"))
    .action(async () => {
      const verification = await verifyReport(context.workspace(), {
        analyses: "all",
        progress: context.progress,
      });
      context.print(verification, () => verificationText(verification));
      if (!verification.passed) context.exitCode = 1;
    });
}
