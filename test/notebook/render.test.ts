import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import {
  badge,
  chart,
  code,
  details,
  facts,
  figures,
  link,
  list,
  md,
  note,
  quote,
  table,
  verdict,
} from "../../src/notebook/public.js";
import { attachmentsOf } from "../../src/notebook/render/attachments.js";
import { resolveLink } from "../../src/notebook/render/links.js";
import { pageMarkdown } from "../../src/notebook/render/markdown.js";
import { standaloneHtml } from "../../src/notebook/render/standalone.js";
import { cellsText } from "../../src/notebook/render/terminal.js";
import { HOSTILE } from "../support/hostile.js";

const reader = new MarkdownIt({ html: true });
const markdown = (...cells) =>
  pageMarkdown({ title: "T", cells }, { path: "studies/a.html" }).slice("# T\n\n".length, -1);
const body = async (...cells) => /<\/h1>(.*)<\/main>/s.exec(await standaloneHtml({ title: "T", cells }))[1];
const tags = (html) => html.match(/<\/?[a-z][a-z0-9]*/gi);
const bars = (name) => ({
  data: { values: [{ name, n: 1 }] },
  mark: { type: "bar", clip: true },
  encoding: { y: { field: "name", type: "nominal" }, x: { field: "n", type: "quantitative" } },
});

function everyKind(text) {
  return [
    md`${text}`,
    md`## ${text}\n\nIn \`${text}\` and ${text}${link(text, "https://example.com/")}.`,
    list([text, badge(text)]),
    table([{ a: text, b: 1 }], { caption: text, columns: [{ key: "a", label: text }, "b"] }),
    figures({ label: text, value: 1, detail: text }),
    note(text),
    facts([[text, text]]),
    verdict("Plain", text),
    quote(text, text),
    code(text, { label: text }),
    details(["a ", text, " b"], md`${text}`),
  ];
}

describe("prose", () => {
  test("is Markdown, with its indentation removed and its values filled in", async () => {
    const cell = md`## Result

      It is **${0.5}** in ${md`*all* ${3}`}${false}, and ${null}:

      - one
      - \`two\``;
    expect(await body(cell)).toBe(
      '<h2 id="result">Result</h2><p>It is <strong>0.5</strong> in <em>all</em> 3, and –:</p><ul><li>one</li><li><code>two</code></li></ul>',
    );
    expect(markdown(cell)).toBe("## Result\n\nIt is **0.5** in *all* 3, and –:\n\n- one\n- `two`");
    expect(cellsText(cell)).toBe("Result\nIt is 0.5 in all 3, and –:\n- one\n- two");
  });

  test("loads no image and passes no HTML", async () => {
    expect(await body(md`![x](https://example.com/x.png) <b>y</b>`)).not.toMatch(/<img|<b>/);
  });
});

describe("text stays text", () => {
  test.each(HOSTILE)("%s", async (text) => {
    expect(tags(await body(everyKind(text)))).toEqual(tags(await body(everyKind("plain"))));
    const read = (value) => tags(reader.render(markdown(everyKind(value))));
    expect(read(text)).toEqual(read("plain"));
    const drawn = async (value) => tags(await body(chart(bars(value), { alt: value })));
    expect(await drawn(text)).toEqual(await drawn("plain"));
  });

  test("any value reads back from Markdown as the same words", () => {
    const unit = fc.constantFrom(..."ab1 \n\\`*_[]()<>|~#-+=.!&;:");
    fc.assert(
      fc.property(fc.string({ unit, minLength: 1 }), (text) => {
        const words = text.replace(/\s+/g, " ").trim();
        fc.pre(words !== "");
        expect(reader.render(markdown(md`${text}`))).toBe(`<p>${reader.utils.escapeHtml(words)}</p>\n`);
      }),
      { numRuns: 2000 },
    );
  });
});

test("only web addresses and the site's own files become links", () => {
  expect(resolveLink("apis/a.html#runs", { path: "studies/fame.html" })).toBe("../apis/a.html#runs");
  expect(resolveLink("https://example.com/a b", {})).toBe("https://example.com/a%20b");
  for (const href of [
    "javascript:alert(1)",
    "data:text/html,x",
    "//example.com",
    "/etc/passwd",
    "a/../../b",
    "gone.html",
  ]) {
    expect(resolveLink(href, { path: "index.html", pages: new Set() })).toBeUndefined();
  }
  expect(markdown(md`${link("A", "apis/a.html")}`)).toBe("[A](../apis/a.md)");
});

test("a table shows some rows rounded, and downloads all of them in full", async () => {
  const rows = [
    { api: "=1+1", share: 1 / 3 },
    { api: "b", share: null },
    { api: "c", share: 1 },
  ];
  const cell = table(rows, { limit: 2 });
  expect(markdown(cell)).toBe("| api | share |\n| --- | ---: |\n| =1+1 | 0.333 |\n| b | – |\n\nThe first 2 of 3 rows.");
  const [csv] = (await attachmentsOf({ title: "T", cells: cell })).get(cell).downloads;
  expect(csv.content).toBe("api,share\n'=1+1,0.3333333333333333\nb,\nc,1\n");
});

test.each([
  [
    [0.00012, 0.0034],
    ["0.0001", "0.0034"],
  ],
  [
    [0.5, 0.00004, 0],
    ["0.500", "0.000040", "0.000"],
  ],
  [
    [1200, -0.04],
    ["1200.0", "-0.040"],
  ],
  [[3e-12], ["3.0e-12"]],
])("a table shows the small numbers of %j", (values, shown) => {
  expect(table(values.map((value) => ({ value }))).shown.flat()).toEqual(shown);
});

describe("a chart", () => {
  test("gives the same bytes each time, and ids that differ between charts", async () => {
    const draw = () => body(chart(bars("a"), { alt: "A" }), chart(bars("b"), { alt: "B" }));
    const html = await draw();
    expect(await draw()).toBe(html);
    expect(new Set(html.match(/ id="[^"]+"/g)).size).toBe(2);
  });

  test("needs a text alternative and its data inline", async () => {
    expect(() => chart(bars("a"), {})).toThrow("text alternative");
    const remote = chart({ ...bars("a"), data: { url: "rows.csv" } }, { alt: "Remote" });
    await expect(body(remote)).rejects.toThrow("may not load or link to rows.csv");
  });
});
