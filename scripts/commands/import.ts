import { type Command, InvalidArgumentError } from "commander";
import type { ImportOptions, ImportResult } from "../../src/index.js";
import { importResults } from "../../src/lazy.js";
import { count, listSome } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples, repeated } from "../cli/options.js";

function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!field || !value?.trim()) throw new InvalidArgumentError('Write the field, "=" and then its column or value.');
  if (Object.hasOwn(earlier, field)) throw new InvalidArgumentError(`"${field}" was given before. Give it once.`);
  return { ...earlier, [field]: value };
}

function summary(result: ImportResult): string {
  const { scan, cells, invalid, added, repeats, apis, models, attributes, joins } = result;
  const held = added < cells ? ` It held the other ${count(cells - added, "cell")} already.` : "";
  return [
    `Read ${count(cells, "cell")} (${invalid.toLocaleString("en-US")} invalid) of ${count(apis, "API")}, answered by ${listSome(models)}.`,
    ...(repeats > 0 ? [`Left out ${count(repeats, "row")} repeating another exactly.`] : []),
    ...joins.map(({ side, on, matched }) => `Joined ${side} on ${on.join(", ")}: ${count(matched, "row")} matched.`),
    ...joins
      .filter(({ withoutDoc }) => withoutDoc > 0)
      .map(
        ({ side, withoutDoc }) =>
          `Left the doc in ${side} off ${count(withoutDoc, "closed-book row")}: it is not matched on the condition.`,
      ),
    ...(attributes.length > 0 ? [`Kept as attributes: ${listSome(attributes, 12)}.`] : []),
    added === 0
      ? `The scan "${scan}" holds them all already; nothing was changed.`
      : `Added ${count(added, "cell")} to the scan "${scan}".${held}\nNext: "doclift scores" or "doclift study fame".`,
  ].join("\n");
}

export function define(command: Command, context: Context): void {
  command
    .argument(
      "<file...>",
      "promptfoo or Inspect logs, or tables of api, task, model, condition (closed or open) and passed",
    )
    .option("--map <field=column>", "take a field from a column of another name (repeatable)", assignment)
    .option("--set <field=value>", "give a field one value in every row (repeatable)", assignment)
    .option("--scan <name>", "the scan to add to", "imported")
    .option("--join <file>", "add a side table's columns, matched on the columns that both have (repeatable)", repeated)
    .option("--simulated", "the results are made up; every page will say so")
    .addHelpText(
      "after",
      "\nOptional columns: replicate, kind, template, question, expected, answer, doc, error. Others become attributes.\n" +
        examples(
          "doclift import results.csv --join docs.csv",
          "doclift import answers.xlsx --map api=dataset --set condition=open --scan pilot",
          "doclift import logs/*.eval --set api=acme --map condition=metadata.arm",
        ),
    )
    .action(async (files: string[], options: ImportOptions) => {
      const result = await importResults(context.workspace(), files, { ...options, progress: context.progress });
      context.print(result, () => summary(result));
    });
}
