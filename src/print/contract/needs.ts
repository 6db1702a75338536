import { completenessOf, creditOf, NEED_STATES, type Need, sharesOf } from "../../records/needs.js";
import { groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { count, excerpt, fixed, percent, textTable } from "../../util/text.js";

const MOST_LISTED = 10;

function tally(own: Need[]): string[] {
  const partly = own.filter(({ share = 1 }) => share < 1).length;
  const counts = NEED_STATES.map((state) => own.filter((need) => need.state === state).length);
  return counts.map((n, at) => (at === 0 && partly > 0 ? `${n} (${partly} in part)` : String(n)));
}

const contradictionsOf = ({ need, operation, contradictions = [] }: Need): string[] =>
  contradictions.map(({ reason, quotes }) =>
    [
      `  ${operation ?? need}: ${reason}`,
      ...quotes.map(({ quote, url }) => `    "${excerpt(quote, 160)}" (${url})`),
    ].join("\n"),
  );

const lackOf = ({ need, operation, reason, lacking }: Need): string =>
  `  ${operation}, ${need}: ${reason}${lacking ? ` (${listSome(lacking)})` : ""}`;

/** The paragraphs on a contract's needs. With `all`, no list is cut short. */
export function needsText(needs: readonly Need[], all: boolean): string[] {
  if (needs.length === 0) return [];
  const shares = sharesOf(needs);
  const general = needs.filter(({ operation }) => operation === null);
  const own = needs.filter(({ operation }) => operation !== null);
  const listed = (title: string, lines: string[]): string[] => {
    const shown = all ? lines : lines.slice(0, MOST_LISTED);
    const rest = shown.length < lines.length ? [`  --all lists ${lines.length - shown.length} more.`] : [];
    return lines.length > 0 ? [[title, ...shown, ...rest].join("\n")] : [];
  };
  const open = needs.filter(({ state }) => state === "undetermined").length;
  const rows = [...groupBy(own, ({ need }) => need)].map(([name, some]) => [name, ...tally(some)]);
  return [
    `Completeness ${fixed(completenessOf(needs))}: ${general.length > 0 ? `general needs ${percent(shares.general, 0)}, ` : ""}operations' needs ${percent(shares.operations, 0)}.${open > 0 ? ` It leaves out ${count(open, "undetermined need")}.` : ""}`,
    ...(general.length === 0
      ? []
      : [
          textTable(
            ["Need", "State", "Quote or reason"],
            general.map(({ need, state, reason, citations: [citation] }) => [
              need,
              state,
              state === "stated" && citation ? `"${excerpt(citation.quote, 88)}"` : excerpt(reason, 90),
            ]),
          ),
        ]),
    ...(own.length > 0 ? [textTable(["Of an operation", ...NEED_STATES], rows)] : []),
    ...listed("Contradictions:", needs.flatMap(contradictionsOf)),
    ...listed("Lacking:", own.filter((need) => !need.contradictions && (creditOf(need) ?? 1) < 1).map(lackOf)),
  ];
}
