import fc from "fast-check";
import { expect, it } from "vitest";
import { blocksOf, plain, sentencesOf } from "../../src/contract/pages/blocks.js";

it("cuts a page into blocks under their headings", () => {
  const text = [
    "Acme\n====\n\n## `Orders` {#orders}\n\nOne line\nand another.\n\n- first\n  - inner",
    "Name | Type\n--- | ---\n`a\\|b` | int",
    "<Tab>\n    Indented prose.\n    ```sh\n    # no heading\n    ```\n</Tab>\n\n## Next",
  ].join("\r\n\r\n");
  const blocks = blocksOf({ text });
  expect(blocks.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "heading: Acme",
    "heading: ## `Orders` {#orders}",
    "paragraph: One line\nand another.",
    "item: - first",
    "item: - inner",
    "row: `a\\|b` | int",
    "paragraph: <Tab>",
    "paragraph: Indented prose.",
    "code: # no heading",
    "paragraph: </Tab>",
    "heading: ## Next",
  ]);
  expect(blocks[5]).toMatchObject({
    headings: ["Acme", "Orders"],
    header: ["Name", "Type"],
    cells: ["`a\\|b`", "int"],
  });
  expect(blocks.at(-1).headings).toEqual(["Acme", "Next"]);
});

it("ends sentences at full stops only", () => {
  const text = "Use v1.2, e.g. at a.test. Max. 40 fit! 默认 20。最大 50";
  expect(sentencesOf({ start: 0, end: text.length, text }).map(({ text }) => text)).toEqual([
    "Use v1.2, e.g. at a.test.",
    "Max. 40 fit!",
    "默认 20。",
    "最大 50",
  ]);
});

it("drops markup and keeps names", () => {
  expect(plain("**Set** [`per\\_page`](/x) *now*,\n as in after_id_2 or /api/*")).toBe(
    "Set per_page now, as in after_id_2 or /api/*",
  );
});

it("gives spans that stand in the page, in order", () => {
  const piece = fc.constantFrom("\n", "\r\n", "```", "# ", "- ", "|", "---", " ", "a", ". ", "😀", "<T>");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: "max" }), (pieces) => {
      const text = pieces.join("");
      let reached = 0;
      for (const block of blocksOf({ text })) {
        expect(block.start).toBeGreaterThanOrEqual(reached);
        for (const span of [block, ...sentencesOf(block)]) expect(text.slice(span.start, span.end)).toBe(span.text);
        reached = block.end;
      }
    }),
  );
});
