import type { Command } from "commander";
import type { Verification } from "../../src/index.js";
import { verifyReport } from "../../src/lazy.js";
import { count } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

const MOST_SHOWN = 12;

function verificationText({ passed, inputs, files, differences, unverified, notRun, unchecked }: Verification): string {
  const rest = differences.length - MOST_SHOWN;
  return [
    ...differences.slice(0, MOST_SHOWN).map(({ path, message }) => `${path}: ${message.replace(/\.$/, "")}.`),
    rest > 0 && `And ${rest} more, which --json lists.`,
    passed
      ? `${notRun.length > 0 ? "Verified in part" : "Verified"}: ${count(files, "published file")} recompute from the workspace's ${count(inputs, "file")}.`
      : `\nNot verified: ${count(differences.length, "difference")}. If the changes are meant, publish again with "doclift report".`,
    notRun.length > 0 &&
      `Not run: ${notRun.join(", ")}. Their titles and verdicts on the front page were taken as published.`,
    unchecked.length > 0 && `Not recomputed, and compared only with the manifest: ${unchecked.join(", ")}.`,
    unverified.length > 0 && `Not made by doclift, so not checked: ${unverified.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function define(command: Command, context: Context): void {
  command
    .option(
      "--no-notebooks",
      "run none of the workspace's own notebooks, which are programs; say what is left unchecked",
    )
    .addHelpText("after", examples("doclift verify", "doclift -C published-copy verify --no-notebooks"))
    .action(async ({ notebooks }: { notebooks: boolean }) => {
      const verification = await verifyReport(context.workspace(), {
        analyses: "all",
        notebooks,
        progress: context.progress,
      });
      context.print(verification, () => verificationText(verification));
      if (!verification.passed) context.exitCode = 1;
    });
}
