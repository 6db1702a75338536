// What a scan's text says of the docs themselves: what to fix first, and which needs they meet.
import type { Fix } from "../../evidence/fixes/fix.js";
import { describePoints, FIRST_FIXES } from "../../evidence/fixes/words.js";
import { byState, operationNeeds } from "../../evidence/needs.js";
import type { Contradiction, Need } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import { excerpt } from "../../util/text.js";
import { type Labelled, LINE, labelled, section } from "./layout.js";

const MOST_CONTRADICTIONS = 5;

export function quoteRows(label: string, { url, quote }: Pick<Citation, "url" | "quote">): Labelled[] {
  return [
    [label, `"${excerpt(quote, 2 * LINE)}"`],
    ["", url],
  ];
}

function contradictionRows({ quotes: [one, other] }: Contradiction): Labelled[] {
  return [...quoteRows("One says", one), ...quoteRows("The other", other)];
}

function fixText(fix: Fix, at: number): string {
  const points = describePoints(fix);
  const [missed] = fix.quotes;
  const rows: Labelled[] = [
    ["Page", fix.page ?? false],
    ["Why", excerpt(fix.why, 6 * LINE)],
    ["Missed", missed !== undefined && `"${excerpt(missed.quote, 2 * LINE)}"`],
    ...fix.contradictions.slice(0, 1).flatMap(contradictionRows),
    ["Do", fix.write],
  ];
  return [`  ${at + 1}. ${excerpt(fix.title, LINE)}${points ? ` (${points})` : ""}`, ...labelled(rows, "     ")].join(
    "\n",
  );
}

export function fixesText(fixes: readonly Fix[]): string[] {
  return section("Fix first", fixes.map(fixText), FIRST_FIXES);
}

export function needsText(needs: readonly Need[]): string[] {
  const general = byState(needs.filter(({ operation }) => operation === null)).map(
    ([state, own]): Labelled => [state, own.map(({ need }) => need).join(", ")],
  );
  const operations = operationNeeds(needs).map(
    ([need, all]): Labelled => [
      need,
      byState(all)
        .map(([state, own]) => `${own.length} ${state}`)
        .join(", "),
    ],
  );
  const contradictions = needs.flatMap(({ need, operation, contradictions: own = [] }) =>
    own.map((each) =>
      [
        `  ${excerpt(`${need}${operation === null ? "" : ` of ${operation}`}: ${each.reason}`, 2 * LINE)}`,
        ...labelled(contradictionRows(each), "    "),
      ].join("\n"),
    ),
  );
  return [
    ...section("General needs", labelled(general, "  ")),
    ...section("Needs of operations", labelled(operations, "  ")),
    ...section("Contradictions", contradictions, MOST_CONTRADICTIONS),
  ];
}
