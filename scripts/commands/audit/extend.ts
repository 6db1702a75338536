import type { Command } from "commander";
import { nounOf, type Plan } from "../../../src/audit/records.js";
import { extendAudit, narrowing } from "../../../src/audit/rounds/extend.js";
import { count, percent } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber } from "../../cli/options.js";
import { sampleJson, sampleText } from "./sample.js";

function effect(plan: Plan): string[] {
  const share = narrowing(plan);
  const width =
    share === 0
      ? "Once all is ruled there will be no sampling error."
      : `If the rate stays as it is, the interval will be about ${percent(share, 0)} as wide as at the earlier size.`;
  if (plan.design === "sequential")
    return [width, "The test of the limit stays valid, however often the budget grows."];
  if (share === 0 || plan.rounds.at(-1)?.ruledBefore === 0) return [width];
  return [
    width,
    "It is a 95% interval only if this extension did not depend on the rulings so far: extending until a bound passes",
    "makes it pass too often. The conclusion will say so. To stop on what you see, use --design sequential.",
  ];
}

export function defineExtend(audit: Command, context: Context): void {
  audit
    .command("extend")
    .description("Grow a sample with the next tickets, keeping every ruling")
    .argument("<id>", "the audit")
    .requiredOption("--size <n>", "the new total of APIs or cells", wholeNumber(1))
    .addHelpText("after", examples("doclift audit extend first --size 16"))
    .action(async (id: string, { size }: { size: number }) => {
      const extended = await extendAudit(context.workspace(), id, size);
      const { plan, sample } = extended;
      const added = sample.filter(({ round }) => round === plan.rounds.length).length;
      const news = `Added ${count(added, plan.design === "api" ? "API" : nounOf(plan))}; earlier rulings stand.`;
      context.print({ ...sampleJson(extended), added, widthRatio: narrowing(plan) }, () =>
        [news, ...effect(plan), "", sampleText(extended)].join("\n"),
      );
    });
}
