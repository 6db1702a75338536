// The memory that one long table takes to read. The peak is the whole process's, so nothing else runs here.
import { readResponse } from "../../src/surfaces/docs/page/read.js";

const ROWS = 50_000;
const MOST_MB = 600;

const row = (at) => `<tr><td><code>field_${at}</code></td><td>string</td><td>The text of row ${at}.</td></tr>\n`;
const page = `<h1>API</h1><table><tr><th>Name<th>Type<th>Text${Array.from({ length: ROWS }, (_, at) => row(at)).join("")}</table>`;
const { text } = readResponse({ bytes: Buffer.from(page), type: "text/html", url: "http://127.0.0.1/page" });
const kept = text.match(/^\| `field_\d+` \| string \|/gm).length;
const peak = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(`${kept} of ${ROWS} rows read, with a peak of ${peak} MB (limit ${MOST_MB})`);
if (kept < ROWS || peak > MOST_MB) process.exitCode = 1;
