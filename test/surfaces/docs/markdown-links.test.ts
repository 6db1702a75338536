import { expect, test } from "vitest";
import { markdownLinks } from "../../../src/surfaces/docs/page/markdown.js";

// Only text that may hold a link is parsed inline.
test.each([
  "See [the guide](/guide).",
  "See [guide].\n\n[guide]: /guide",
  "See <HTTPS://acme.test/guide>.",
  "See https://acme.test/guide.",
  "See &#104;ttps://acme.test/guide.",
  'A card with href="/guide" in it.',
  "| Page |\n| - |\n| plain |\n| [guide](/guide) |",
])("the link in %j is found", (text) => {
  expect(markdownLinks(text, "https://acme.test/").map(({ url }) => url)).toEqual(["https://acme.test/guide"]);
});
