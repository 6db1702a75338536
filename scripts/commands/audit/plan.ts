import { type Command, Option } from "commander";
import { describeLimit } from "../../../src/audit/conclusion/paragraph.js";
import {
  fixedSizeForLimit,
  MOST_RULINGS,
  POWER,
  sequentialSizeForLimit,
  sizeForMargin,
  sizeForOverturned,
} from "../../../src/audit/design/sizes.js";
import { FRAMES, type FrameKind, isOfNeeds } from "../../../src/audit/records.js";
import { gradeBands } from "../../../src/audit/rounds/sample.js";
import type { Selection } from "../../../src/score/cohort.js";
import { sumBy } from "../../../src/util/collections.js";
import { InputError } from "../../../src/util/errors.js";
import { count, NONE, percent, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber, withSelection } from "../../cli/options.js";
import { rate, rateOrZero } from "./options.js";

interface Options extends Selection {
  limit?: number;
  margin?: number;
  overturned?: number;
  expect?: number;
  failures?: number;
  frame: FrameKind;
}

interface Advice {
  result: object;
  text: string;
}

function forLimit(failures: number, noun: string, limit: number, expected = limit / 5): Advice {
  if (expected >= limit)
    throw new InputError("No sample can certify a limit that the rate reaches. Give a lower --expect.");
  const fixed = fixedSizeForLimit(failures, limit, expected);
  const sequential = sequentialSizeForLimit(failures, limit, expected);
  const rows = [
    ["sequential", sequential.ifNoErrors, sequential.median, sequential.likely],
    ["cell", fixed.ifNoErrors, fixed.likely, fixed.likely],
  ].map((row) => row.map((value) => String(value ?? NONE)));
  const text = [
    `Rulings to show that under ${describeLimit(limit)} of ${count(failures, noun)} are errors, if ${describeLimit(expected)} are:`,
    textTable(["Design", "With no error", "Typically", `Size that succeeds ${percent(POWER, 0)} of the time`], rows),
    ...(rows.flat().includes(NONE) ? [`${NONE} is beyond ${count(Math.min(failures, MOST_RULINGS), "ruling")}.`] : []),
  ];
  return { result: { limit, expected, power: POWER, sequential, cell: fixed }, text: text.join("\n") };
}

function forMargin(failures: number, noun: string, margin: number, expected = 0.5): Advice {
  const rulings = sizeForMargin(failures, margin, expected);
  const claim = `a rate near ${describeLimit(expected)} to within ${describeLimit(margin)}`;
  return {
    result: { margin, expected, rulings },
    text: `To know ${claim}, rule ${rulings} of ${count(failures, noun)} (--design cell).${noun === "failure" ? " Suspicion strata usually narrow it further." : ""}`,
  };
}

async function advise(context: Context, options: Options): Promise<Advice> {
  const { limit, margin, overturned, expect, failures } = options;
  if ([limit, margin, overturned].filter((claim) => claim !== undefined).length !== 1) {
    throw new InputError("Name one claim: --limit 5%, --margin 5% or --overturned 10.");
  }
  const bands = failures === undefined ? await gradeBands(context.workspace(), options.frame, options) : [];
  const cells = failures ?? sumBy(bands, (band) => band.cells);
  if (overturned === undefined) {
    const noun = isOfNeeds(options.frame) ? "blamed need" : "failure";
    const advice =
      limit === undefined ? forMargin(cells, noun, margin ?? 0, expect) : forLimit(cells, noun, limit, expect);
    return { ...advice, result: { failures: cells, ...advice.result } };
  }
  const frame = sumBy(bands, (band) => band.units);
  const { apis, rulings } = sizeForOverturned(bands, overturned);
  return {
    result: { failures: cells, frame, overturned, apis, rulings },
    text: `To show that at most ${overturned} of ${count(frame, "grade")} would be overturned, audit ${count(apis, "API")} (--design api --strata grade) and overturn none: about ${count(rulings, "ruling")}.`,
  };
}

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
    .action(async (options: Options) => {
      const { result, text } = await advise(context, options);
      context.print(result, () => text);
    });
}
