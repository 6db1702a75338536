// How long a page takes to read, and whether that grows linearly with its size.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readResponse } from "../../src/surfaces/docs/page/read.js";
import { fixed, textTable } from "../../src/util/text.js";

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");
const slate = readFileSync(join(shared, "data/sites/woocommerce/site/v3.html"), "utf8");
const body = slate.slice(slate.indexOf("<h1"), slate.lastIndexOf('<div class="dark-box">'));

const MOST_SECONDS = 10;
/** Four times the bytes take 4 times as long if the growth is linear, and 16 times if it is quadratic. */
const MOST_RATIO = 7;

const times = (n, part) => Array.from({ length: n }, (_, at) => part(at)).join("");
const tabs = (at) =>
  `<div><div role="tablist"><button role="tab">curl</button><button role="tab">Go</button></div><div role="tabpanel"><pre>a ${at}</pre></div><div role="tabpanel" hidden><pre>b</pre></div></div>`;
const SHAPES = [
  ["WooCommerce", "text/html", (k) => slate.replace(body, () => body.repeat(k))],
  [
    "One table",
    "text/html",
    (k) => `<table>${times(4000 * k, (at) => `<tr><td><code>a_${at}</code><td>The text`)}</table>`,
  ],
  [
    "One list",
    "text/html",
    (k) => `<ul>${times(6000 * k, (at) => `<li><a href="/p${at}">Page ${at}</a></li>\n`)}</ul>`,
  ],
  ["Paragraphs", "text/html", (k) => times(6000 * k, (at) => `<p>Some <b>text</b> ${at}.</p>\n`)],
  ["One paragraph", "text/html", (k) => `<p>${times(6000 * k, (at) => `Some <b>text</b> ${at}.<br>\n`)}</p>`],
  ["One code block", "text/html", (k) => `<pre>${times(8000 * k, (at) => `<div><span>line</span> ${at}</div>`)}</pre>`],
  ["Tabs", "text/html", (k) => times(1000 * k, tabs)],
  [
    "Markdown",
    "text/markdown",
    (k) => times(8000 * k, (at) => `## Part ${at}\n\nSee [this](/p${at}) and \`that\`.\n\n`),
  ],
];

/** Seconds of CPU, so that other work on the machine counts for little. */
function seconds(text, type) {
  const bytes = Buffer.from(text);
  const before = process.cpuUsage();
  readResponse({ bytes, type, url: "http://127.0.0.1/page" });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const cold = seconds(slate, "text/html");
console.log(
  `WooCommerce, ${fixed(slate.length / 1e6)} MB, first read: ${fixed(cold)} s of CPU (limit ${MOST_SECONDS})\n`,
);

const results = SHAPES.map(([name, type, make]) => {
  const [small, large] = [seconds(make(1), type), seconds(make(4), type)];
  return { name, size: make(1).length / 1e6, small, large, ratio: large / small };
});
const rows = results.map(({ name, size, small, large, ratio }) => [
  name,
  fixed(size, 2),
  fixed(small, 2),
  fixed(large, 2),
  fixed(ratio),
]);
console.log(textTable(["Page", "MB", "CPU s", "CPU s at 4×", "Ratio"], rows));
if (cold >= MOST_SECONDS || results.some(({ ratio }) => ratio > MOST_RATIO)) process.exitCode = 1;
