import { expect, test } from "vitest";
import { editOf, type Hunk, hunksBetween } from "../../../src/delta/scans/edits.js";
import type { Edit } from "../../../src/delta/scans/types.js";
import { flattenCells } from "../../../src/notebook/cells.js";
import { pageMarkdown } from "../../../src/notebook/render/markdown.js";
import { EditQuotes } from "../../../src/report/pages/delta/quotes.js";

const PAGE = "https://docs.example/";

function quoted(edits: Edit[]): string {
  const quotes = new EditQuotes();
  return pageMarkdown({ title: "Delta", cells: flattenCells(edits.map((edit) => quotes.cells(edit, "Edit"))) });
}

test("shows each line of a long edit once, and still shows every cited line", () => {
  const lines = Array.from({ length: 20 }, (_, at) => `Status ${400 + at} has a cause of its own.`);
  const after = `${lines.join("\n")}\n`;
  const [hunk] = hunksBetween(PAGE, "Errors are not described.\n", after) as [Hunk];
  const cited = [0, 1, 5, 19].map((at) => lines[at] as string);
  const text = quoted(
    cited.map((line) =>
      editOf(hunk, { after: { start: after.indexOf(line), end: after.indexOf(line) + line.length } }),
    ),
  );
  for (const line of ["Errors are not described.", ...cited]) expect(text.split(line), line).toHaveLength(2);
  expect(text).toContain("The edit is quoted above");
});

test("shows the same change in two places twice", () => {
  const hunks = hunksBetween(
    PAGE,
    "Orders\nAt most 50.\nItems\nAt most 50.\n",
    "Orders\nAt most 9.\nItems\nAt most 9.\n",
  );
  expect(quoted(hunks.map((hunk) => editOf(hunk))).split("+ At most 9.")).toHaveLength(3);
});
