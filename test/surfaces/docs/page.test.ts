import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readResponse } from "../../../src/surfaces/docs/page/read.js";

const read = (body, type = "text/html", path = "/docs/page") =>
  readResponse({ bytes: Buffer.from(body), type, url: `http://127.0.0.1${path}` });
const textOf = (body) => read(`<!doctype html>${body}`).text.trim();

describe("HTML", () => {
  it("drops menus, banners and controls, but keeps their links", () => {
    const page =
      read(`<!doctype html><header><a href="/">Acme</a></header><nav><h1>Acme</h1><a href="auth#top">Auth</a></nav>
      <div class="cookie-banner">We use cookies</div><div class="sidebar"><a href="/x">X</a></div>
      <h2>Keys<a class="headerlink" href="#keys">¶</a></h2><aside class="notice">Keys expire.</aside><button>Copy</button><footer>© Acme</footer>`);
    expect(page.text).toBe("## Keys\n\nKeys expire.\n");
    expect(page.links.map(({ url }) => new URL(url).pathname)).toEqual(["/", "/docs/auth", "/x"]);
  });

  it("keeps a section whose name only sounds like a menu, and samples beside the main element", () => {
    const text = textOf(
      '<main><section id="pagination"><p>Pass a cursor.</p></section></main><aside><pre>curl x</pre></aside>',
    );
    expect(text).toBe("Pass a cursor.\n\n```\ncurl x\n```");
  });

  it("resolves links against <base>", () => {
    expect(read('<html><head><base href="/v2/"></head><a href="auth">A</a>').links[0].url).toBe(
      "http://127.0.0.1/v2/auth",
    );
  });

  it.each([
    [
      "labels and a wrapper",
      '<div class="tabbed-labels"><label>A</label><label>B</label></div><div class="c"><div><pre>1</pre></div><div><pre>2</pre></div></div><p></p>',
    ],
    [
      "anchors",
      '<ul class="nav nav-tabs"><li><a href="#x">A</a><li><a href="#y">B</a></ul><div><pre id="x">1</pre><pre id="y" style="display:none">2</pre></div>',
    ],
    [
      "roles alone",
      '<ul role="tablist"><li role="tab">A<li role="tab">B</ul><div><div role="tabpanel"><pre>1</pre></div><div role="tabpanel" hidden><pre>2</pre></div></div>',
    ],
  ])("labels tabs made of %s", (_, body) => {
    expect(textOf(body)).toBe("**A**\n\n```\n1\n```\n\n**B**\n\n```\n2\n```");
  });

  it("drops line numbers, keeps the language and fences code that holds a fence", () => {
    const numbered = '<table><tr><td class="linenos"><pre>1\n2</pre><td><pre class="language-sh">a\n```</pre></table>';
    expect(textOf(numbered)).toBe("````sh\na\n```\n````");
  });

  it("repeats a cell that spans rows, and escapes only a bar", () => {
    expect(textOf('<table><tr><th>A<th>B<tr><td rowspan="2">x<td>a|b<tr><td>c<br>d</table>')).toContain(
      "| x | a\\|b |\n| x | c d |",
    );
  });

  it("parts labels that a style sheet parts, but not the pieces of a path", () => {
    expect(textOf("<div><span>GET</span><span>/v1/</span><span>{id}</span><span>/tags</span></div>")).toBe(
      "GET /v1/{id}/tags",
    );
  });

  it("reads a run of comments, nested emphasis and a table with one vast row", () => {
    expect(read(`${"<!--a-->".repeat(400)}<p>x`).text).toBe("x\n");
    expect(textOf("a<b>b<i>".repeat(30)).replaceAll("*", "")).toBe("ab".repeat(30));
    expect(textOf(`<table><tr>${"<td colspan=50>a".repeat(100)}${"<tr><td>b".repeat(100)}`).length).toBeLessThan(1000);
  });

  it.each([
    ["<p>At most 50<sup>1</sup>.</p><p><sup>1</sup> Ask.</p>", "At most 50 [1].\n\n1 Ask."],
    ['<b>50</b><sup><a href="#n">[2]</a></sup>', "**50** [2]"],
    ['50<a href="#n">1</a> or 60<span class="footnote">2</span>', "50 [1] or 60 [2]"],
    ["limit<sup>b</sup>, 50<sup>1,2</sup>, size<sup>beta</sup>", "limit [b], 50 1,2, size beta"],
    ['50<span style="vertical-align: super">1</span> or 60<span class="align-super">b</span>', "50^1 or 60 [b]"],
    ["2<sup>31</sup> on the 1<sup>st</sup>", "2^31 on the 1st"],
  ])("joins no raised mark to what stands before it: %s", (body, text) => expect(textOf(body)).toBe(text));

  it("writes a long table, which is converted in slices, as it does a short one", () => {
    const numbers = Array.from({ length: 600 }, (_, n) => n);
    const rows = numbers.map((n) => `<tr><td><code>a_${n}</code>${n === 400 ? "<td>b|c" : ""}`).join("");
    const lines = numbers.map((n) => `> | \`a_${n}\` | ${n === 400 ? "b\\|c " : ""}|`);
    expect(textOf(`<blockquote><table><tr><th>A${rows}</table></blockquote><p>End`).split("\n")).toEqual([
      "> | A | |",
      "> | - | - |",
      ...lines,
      "",
      "End",
    ]);
  });

  it("keeps any words exactly", () => {
    const word = fc.stringMatching(/^[!-~]{1,8}$/);
    fc.assert(
      fc.property(fc.array(word, { minLength: 1, maxLength: 6 }), (words) => {
        const line = words.join(" ");
        expect(textOf(`<p>${line.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`)).toBe(line);
      }),
    );
  });
});

describe("other formats", () => {
  it("turns MDX front matter and HTML tables into Markdown, and leaves code alone", () => {
    const code = "```js\nimport a from 'a';\n<table></table>\n```";
    const mdx = `---\ntitle: Add\nopenapi: post /v1/items\n---\nimport X from './x';\n\n<table><tr><th>A</th></tr><tr><td>a_b</td></tr></table>\n${code}\n<Card href="/next" />`;
    const page = read(mdx, "text/markdown");
    expect(page.text).toBe(`# Add\n\n\`POST /v1/items\`\n\n| A |\n| - |\n| a_b |\n\n${code}\n<Card href="/next" />\n`);
    expect(page.links.map(({ url }) => url)).toEqual(["http://127.0.0.1/next"]);
  });

  it.each([
    ["YAML that does not parse", "---\ntitle: Errors\nmenu:\n\t- a\n---\n"],
    ["TOML", '+++\ntitle = "Errors"\n+++\n'],
  ])("takes the title from front matter in %s, and converts an HTML heading", (_, front) => {
    expect(read(`${front}<h3 id="a">Codes <a href="#a">#</a></h3>`, "text/markdown").text).toBe(
      "# Errors\n\n### Codes\n",
    );
  });

  it("finds no link in code", () => {
    expect(read("`[a](/a)`\n\n```\nhttp://127.0.0.1/b\n```", "text/markdown").links).toEqual([]);
  });

  it.each([
    ["graphql", "type Query {\n  a: Int\n}\n", "application/octet-stream", "/schema"],
    ["openapi", 'swagger: 2.0\ninfo: {title: A, version: "1"}\npaths: {}\n', "text/html", "/spec"],
    ["html", "<!DOCTYPE html><p>Hello", "text/plain", "/llms.txt"],
    ["markdown", "# Hello <b>you</b>", "text/html", "/a.md"],
    ["text", "Hello", null, "/notes.txt"],
    [undefined, '{"id": 1}', "text/plain", "/v1/items"],
    [undefined, "\0\u0001", "application/octet-stream", "/download"],
  ])("knows %s by its body", (kind, body, type, path) => {
    expect(read(body, type, path)?.kind).toBe(kind);
  });
});
