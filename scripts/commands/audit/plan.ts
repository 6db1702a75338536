import { type Command, Option } from "commander";
import type { AuditClaim } from "../../../src/index.js";
import { planAudit } from "../../../src/lazy.js";
import { FRAMES } from "../../../src/print/audit/choices.js";
import { sizesText } from "../../../src/print/audit/plan.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber, withSelection } from "../../cli/options.js";
import { rate, rateOrZero } from "./options.js";

export function definePlan(audit: Command, context: Context): void {
  const command = audit
    .command("plan")
    .description("Say how many rulings a claim needs")
    .option("--limit <rate>", "the claim that the error rate is below this", rate)
    .option("--margin <rate>", "the claim that the error rate is known to within this", rate)
    .addOption(
      new Option("--overturned <n>", "the claim that at most so many grades are wrong")
        .argParser(wholeNumber(0))
        .conflicts("failures"),
    )
    .option(
      "--expect <rate>",
      "the rate that you expect (default: a fifth of the limit, or 50% for a margin)",
      rateOrZero,
    )
    .option("--failures <n>", "the failed cells in the frame (default: the workspace's)", wholeNumber(1))
    .addOption(new Option("--frame <frame>", "as for audit sample").choices(FRAMES).default("reference"));
  withSelection(command)
    .addHelpText(
      "after",
      examples("doclift audit plan --limit 5% --expect 1% --failures 1000", "doclift audit plan --overturned 10"),
    )
    .action(async (claim: AuditClaim) => {
      const isNamed = (claim.limit ?? claim.margin ?? claim.overturned) !== undefined;
      const sizes = await planAudit(isNamed && claim.failures === undefined ? context.workspace() : undefined, claim);
      context.print(sizes, () => sizesText(sizes, claim.frame));
    });
}
