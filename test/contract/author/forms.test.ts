import { expect, test } from "vitest";
import { Excerpt } from "../../../src/contract/author/excerpt.js";
import { checkForm, writtenFormSchema } from "../../../src/contract/author/forms.js";
import { sectionsOf } from "../../../src/contract/author/sections.js";
import { supportFault } from "../../../src/graders/registry.js";
import { docsOf } from "../../tasks/docs.js";

test("a path parameter that is called a path takes slashes, though the author does not list it", () => {
  const passages = new Excerpt(sectionsOf(docsOf("# Logs\n\nGET /boats/:boat/logs/:path")), 1000);
  const form = writtenFormSchema.parse({ method: "GET", path: "/boats/{boat}/logs/{path}", quote: "GET /boats" });
  expect(checkForm(form, passages, passages, []).parameters).toMatchObject([{ name: "path", slashes: true }]);
});

test("such a parameter keeps the values that the author lists for it", () => {
  const passages = new Excerpt(sectionsOf(docsOf("# Logs\n\nGET /logs/:path, for deck/day or deck/night")), 1000);
  const schema = { enum: ["deck/day", "deck/night"] };
  const parameters = [{ name: "path", in: "path", schema }];
  const form = writtenFormSchema.parse({ method: "GET", path: "/logs/{path}", quote: "GET /logs", parameters });
  expect(checkForm(form, passages, passages, []).parameters).toMatchObject([{ name: "path", slashes: true, schema }]);
});

test.each([
  ["number", 100, "Range: (0,100]", true],
  ["number", 500, "Up to the maximum (2,500)", false],
  ["number", 100, "Range: [1,100]", true],
  ["number", 100, "At most 1,100 rows", false],
  ["url", "https://api.ferry.test", "In Japan, use `api.ferry.test`.", true],
  ["url", "https://api.ferry.test", "Use http://api.ferry.test.", false],
  ["url", "https://api.ferry.test", "Use old.api.ferry.test.", false],
])("the %s %s is given by %j: %s", (grader, expected, quote, isGiven) => {
  expect(supportFault({ grader, expected }, [quote]) === undefined).toBe(isGiven);
});
