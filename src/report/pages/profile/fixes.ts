import type { Fix } from "../../../evidence/fixes/fix.js";
import { describePoints, FIRST_FIXES } from "../../../evidence/fixes/words.js";
import { badge, type Cells, details, facts, md, quote } from "../../../notebook/cells.js";
import { count } from "../../../util/text.js";
import { contradictionQuotes, shortQuote, urlLink } from "../labels.js";

function fixCells(fix: Fix, at: number): Cells {
  const { title, page, why, write, quotes, contradictions } = fix;
  const points = describePoints(fix);
  return {
    ...details(
      [md`**${at + 1}. ${title}**`, points && [" ", badge(points, "good")]],
      facts({ Page: page === null ? undefined : urlLink(page), Why: why, "What to do": write }),
      quotes.slice(0, 1).map((missed) => quote(shortQuote(missed.quote), ["Missed at ", urlLink(missed.url)])),
      contradictions.slice(0, 1).map(contradictionQuotes),
    ),
    open: at < FIRST_FIXES,
  };
}

export function fixesCells(fixes: readonly Fix[]): Cells {
  if (fixes.length === 0) return undefined;
  const cells = fixes.map(fixCells);
  const rest = cells.slice(FIRST_FIXES);
  const isScored = fixes.some(({ points }) => points !== null);
  return [
    md`## Fix first`,
    isScored &&
      md`Points are the gain in score from that change alone, and do not add up.
        ${fixes.some(({ atMost }) => atMost) && md`*Up to* takes it that the reader then answers right.`}`,
    cells.slice(0, FIRST_FIXES),
    rest.length > 0 && details(count(rest.length, "more change"), rest),
  ];
}
