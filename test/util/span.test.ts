import { expect, test } from "vitest";
import { joinSpans } from "../../src/util/span.js";

const on = (page, start, end) => ({ page, start, end });
const pageOf = ({ page }) => page;

test("spans of one page are joined where they overlap, touch or stand within the gap", () => {
  const spans = [on("a", 12, 14), on("b", 2, 6), on("a", 0, 8), on("a", 2, 4), on("a", 8, 10)];
  const before = structuredClone(spans);
  expect(joinSpans(spans, pageOf, 1)).toEqual([on("a", 0, 10), on("a", 12, 14), on("b", 2, 6)]);
  expect(joinSpans(spans, pageOf, 2)).toEqual([on("a", 0, 14), on("b", 2, 6)]);
  expect(spans).toEqual(before);
});
