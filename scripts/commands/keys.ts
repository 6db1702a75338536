import { type Command, Option } from "commander";
import type { Reviewer, Surface } from "../../src/index.js";
import { reviewKeys, serveKeys, writeKeySheet } from "../../src/lazy.js";
import { REVIEWER_KINDS } from "../../src/print/keys.js";
import { count, listSome } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples, surfaceOption, wholeNumber } from "../cli/options.js";

type Flags = { surface?: Surface; reviewer: string; kind?: Reviewer["kind"] };

const API = "an API whose docs were fetched";

const flagOf = (surface: Surface | undefined): string => (surface ? ` --surface ${surface}` : "");

function withReviewer(command: Command): Command {
  const kind = new Option("--kind <kind>", "what the name stands for (default: as before, else person)");
  return command.requiredOption("--reviewer <name>", "who decides").addOption(kind.choices(REVIEWER_KINDS));
}

function defineSheet(keys: Command, context: Context): void {
  keys
    .command("sheet")
    .description("Write a sheet of keys, each with its quotes and every accepted alternative")
    .argument("<api>", API)
    .addOption(surfaceOption())
    .requiredOption("--out <file>", "the file to write: .csv or .xlsx")
    .option("--force", "overwrite the file if it exists")
    .addHelpText("after", examples("doclift keys sheet Nettlemail --out keys.xlsx"))
    .action(async (api: string, { out, force, surface }: { surface?: Surface; out: string; force?: boolean }) => {
      const sheet = await writeKeySheet(context.workspace(), api, out, { force, surface, progress: context.progress });
      context.print(sheet, () =>
        [
          `Wrote ${count(sheet.rows, "key")} to ${out}, the ${sheet.unconfirmed} unconfirmed first.`,
          'Under "decision" write accept, correct, drop or undo. To correct, fill in "correction" or "goal", and "quote".',
          `Next: doclift keys review ${api} ${out}${flagOf(surface)} --reviewer NAME`,
        ].join("\n"),
      );
    });
}

function defineReview(keys: Command, context: Context): void {
  withReviewer(keys.command("review"))
    .description("Record the decisions in a filled sheet: all, or none if one is faulty")
    .argument("<api>", API)
    .addOption(surfaceOption())
    .argument("<file>", "the sheet; rows without a decision are skipped")
    .option("--force", "let a row replace a decision that the sheet did not show")
    .addHelpText("after", examples("doclift keys review Nettlemail keys.xlsx --reviewer NAME"))
    .action(async (api: string, file: string, { reviewer, kind, force, surface }: Flags & { force?: boolean }) => {
      const options = { force, surface, progress: context.progress };
      const receipt = await reviewKeys(context.workspace(), api, { name: reviewer, kind }, file, options);
      const { decisions, recorded, unconfirmed, kept } = receipt;
      if (kept) {
        context.progress.warn(
          `Newer decisions stay on ${count(kept.length, "key")} whose rows are unchanged: ${listSome(kept, 3)}.`,
        );
      }
      if (decisions === 0) context.progress.warn(`No row of ${file} has a decision. Was it saved?`);
      context.print(receipt, () =>
        [
          `Took ${count(decisions, "decision")} from ${reviewer}, ${recorded} of them new. Still unconfirmed: ${count(unconfirmed, "key")}.`,
          `The next scan of ${api} uses them. "doclift tasks ${api}${flagOf(surface)}" shows its tasks.`,
        ].join("\n"),
      );
    });
}

function defineServe(keys: Command, context: Context): void {
  withReviewer(keys.command("serve"))
    .description("Open the desk: a local page for reviewing one key at a time")
    .argument("<api>", API)
    .addOption(surfaceOption())
    .option("--port <n>", "the port on 127.0.0.1 (default: 4747, or any that is free)", wholeNumber(0))
    .addHelpText("after", examples("doclift keys serve Nettlemail --reviewer NAME"))
    .action(async (api: string, { reviewer, kind, port, surface }: Flags & { port?: number }) => {
      const options = { port, surface, progress: context.progress };
      const { url } = await serveKeys(context.workspace(), api, { name: reviewer, kind }, options);
      context.print({ url }, () => `The desk is at ${url}\nEach decision is saved as it is made. Stop with Ctrl-C.`);
    });
}

export function define(command: Command, context: Context): void {
  command.addHelpText(
    "after",
    examples(
      "doclift keys serve Nettlemail --reviewer NAME",
      "doclift keys sheet Nettlemail --out keys.csv",
      "doclift keys review Nettlemail keys.csv --reviewer NAME",
    ),
  );
  for (const add of [defineSheet, defineReview, defineServe]) add(command, context);
}
