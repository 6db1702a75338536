import { COLOURS, light, MONO, SANS, variables } from "../palette.js";

const chartColours = Object.entries(COLOURS).flatMap(([name, [drawn]]) =>
  ["fill", "stroke"].map((paint) => `.chart [${paint}="${drawn}"] { ${paint}: var(--${name}); }`),
);

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="${light("blue")}" d="M1 10h4v5H1zM6 6h4v9H6zM11 1h4v14h-4z"/></svg>\n`;

export const STYLE = `:root {
  ${variables(0)}
  --serif: Charter, "Iowan Old Style", "Sitka Text", Cambria, "Noto Serif", Georgia, serif;
  --mono: ${MONO};
  --measure: 45rem;
  color-scheme: light dark;
}
@media screen and (prefers-color-scheme: dark) { :root { ${variables(1)} } }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 72rem; padding: 0 clamp(1rem, 4vw, 2rem); background: var(--paper); color: var(--ink); font: 1rem/1.6 ${SANS}; overflow-wrap: break-word; }
a { color: var(--link); text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .unsure { --tone: var(--unsure); } .neutral { --tone: var(--muted); }

.masthead { display: flex; flex-wrap: wrap; gap: 0.25rem 2rem; align-items: baseline; justify-content: space-between; padding: 1.1rem 0 0.9rem; border-bottom: 1px solid var(--rule); }
.masthead a { color: var(--muted); text-decoration: none; }
.masthead a:hover { color: var(--ink); }
.masthead .site { min-width: 0; color: var(--ink); font: 600 1.05rem var(--serif); }
.masthead nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; font-size: 0.875rem; line-height: 1.9; }
.masthead [aria-current] { color: var(--ink); box-shadow: 0 2px var(--ink); }
.skip:not(:focus) { position: absolute; clip-path: inset(50%); }
main { padding: 1.25rem 0 3rem; }
footer { padding: 0.5rem 0 2.5rem; border-top: 1px solid var(--rule); color: var(--muted); font-size: 0.8125rem; }
footer p { max-width: none; }

.notice { max-width: none; margin: 0 0 0.5rem; padding: 0.5rem 0.85rem; border-radius: 4px; background: color-mix(in srgb, var(--orange) 15%, var(--paper)); font-size: 0.875rem; }
.context { display: flex; flex-wrap: wrap; gap: 0 1.25rem; max-width: none; margin: 1.75rem 0 0; color: var(--muted); font-size: 0.8125rem; }
.context span { min-width: 0; }
h1, h2, .headline { font-family: var(--serif); font-weight: 600; line-height: 1.2; letter-spacing: -0.01em; text-wrap: balance; }
h1 { max-width: 52rem; margin: 0.4rem 0 0.75rem; font-size: clamp(1.8rem, 5vw, 2.5rem); }
h2 { margin: 3.25rem 0 0.75rem; font-size: 1.5rem; }
h2 a { color: inherit; text-decoration-color: var(--link); }
h3, h4 { margin: 2rem 0 0.4rem; font-size: 1.0625rem; font-weight: 600; }
p, ul, ol { max-width: var(--measure); margin: 0.75rem 0; }
ul, ol { padding-left: 1.25rem; }
li { margin: 0.3rem 0; }
strong { font-weight: 600; }
hr { margin: 2rem 0; border: 0; border-top: 1px solid var(--rule); }
.lead { color: var(--muted); font-size: 1.15rem; line-height: 1.5; }
.contents { display: flex; flex-wrap: wrap; gap: 0.3rem 1.25rem; margin: 1rem 0 1.5rem; font-size: 0.8125rem; }
code, pre { font-family: var(--mono); font-size: 0.85em; }
code { padding: 0.1em 0.3em; border-radius: 3px; background: var(--wash); overflow-wrap: anywhere; }
pre { margin: 0.5rem 0; padding: 0.7rem 0.85rem; border-radius: 4px; background: var(--wash); color: var(--ink); font-size: 0.8125rem; line-height: 1.5; white-space: pre-wrap; overflow-wrap: anywhere; }
pre span { color: var(--tone); }
blockquote { margin: 0.5rem 0; padding: 0.1rem 0 0.1rem 1rem; border-left: 2px solid var(--faint); }

.badge { display: inline-block; min-width: 1.7em; padding: 0 0.45em; border-radius: 3px; background: color-mix(in srgb, var(--tone) 12%, var(--paper)); color: var(--tone); font-size: 0.8125rem; font-weight: 600; text-align: center; }
.verdict { max-width: var(--measure); margin: 1.75rem 0; padding: 1rem 1.25rem 0.5rem; border-top: 3px solid var(--tone); background: var(--wash); }
.verdict .headline { margin: 0 0 0.6rem; font-size: 1.3rem; }
h2 + p + .verdict { margin-top: 0.75rem; }
.verdict p { margin-top: 0; }
.note { max-width: var(--measure); margin: 1.25rem 0; padding-left: 1rem; border-left: 2px solid var(--tone); font-size: 0.9375rem; }
dl, dd { margin: 0; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: 1.25rem 1.75rem; margin: 2rem 0; }
.figures div { min-width: 0; max-width: 20rem; padding-top: 0.55rem; border-top: 1px solid var(--ink); }
.figures dt, .figures dd + dd { color: var(--muted); font-size: 0.8125rem; line-height: 1.45; }
.figures dt + dd { font: 600 1.75rem/1.35 var(--serif); font-variant-numeric: lining-nums; }
.facts { margin: 1rem 0; font-size: 0.9rem; }
.facts div { display: grid; grid-template-columns: minmax(0, min(17rem, 36%)) minmax(0, 1fr); gap: 1rem; padding: 0.35rem 0; border-bottom: 1px solid var(--rule); }
.facts dt { color: var(--muted); }

figure { margin: 1.75rem 0; }
:is(h2, h3, summary) + figure { margin-top: 0.5rem; }
figcaption { max-width: var(--measure); margin-bottom: 0.5rem; font-size: 0.875rem; font-weight: 550; line-height: 1.45; }
.quote, .code { margin: 0.75rem 0; }
.quote blockquote { font-size: 0.9rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.quote figcaption, .code figcaption { margin: 0; color: var(--muted); font-size: 0.8125rem; font-weight: 400; }
/* A shadow marks the edge beyond which there is more. */
.scroll { overflow-x: auto; background: linear-gradient(to left, var(--paper) 50%, transparent) right / 3rem 100% no-repeat local, linear-gradient(to left, var(--rule), transparent) right / 1rem 100% no-repeat; }
.small { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-top: 0.35rem; color: var(--muted); font-size: 0.75rem; line-height: 2; }
.extent button { padding: 0; border: 0; background: none; color: var(--link); font: inherit; text-decoration: underline; cursor: pointer; }
.download { color: inherit; text-decoration: none; }
.download::before { content: "↓ " / "Download "; }
.download:hover { color: var(--link); }
.chart svg { display: block; width: 100%; height: auto; }
${chartColours.join("\n")}
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 0 2rem; }
.columns > div { min-width: 0; }
.columns :is(.note, .verdict) { margin: 0.75rem 0; font-size: 0.875rem; }
.columns .note p { margin: 0; }
.columns .note p + p { margin-top: 0.3rem; }
.columns + h2 { margin-top: 1.5rem; }
.columns .chart, .columns .table { margin: 1rem 0; }

table { min-width: min(100%, var(--measure)); border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; line-height: 1.45; }
table[data-search] { width: 100%; }
th, td { padding: 0.45rem 0.65rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline; }
td { max-width: 34rem; font-variant-numeric: normal; }
th { border-color: var(--ink); color: var(--muted); font-size: 0.78rem; font-weight: 550; vertical-align: bottom; }
:is(th, td):first-child { padding-left: 0; }
:is(th, td):last-child { padding-right: 0; }
.number { text-align: right; }
td.short { white-space: nowrap; }
td.long { min-width: 13rem; overflow-wrap: anywhere; }
td.number { font-variant-numeric: tabular-nums; white-space: nowrap; }
td a:only-child:not(:hover) { text-decoration-color: color-mix(in srgb, var(--link) 35%, transparent); }
tbody tr:hover { background: var(--wash); }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer; }
th[aria-sort] { color: var(--ink); }
th[aria-sort="ascending"] button::after { content: " ↑" / ""; }
th[aria-sort="descending"] button::after { content: " ↓" / ""; }
.search { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: baseline; margin: 0.5rem 0; color: var(--muted); font-size: 0.8125rem; }
.search input { width: min(16rem, 100%); }
.search :is(input, select) { max-width: 100%; padding: 0.35rem 0.6rem; border: 1px solid var(--faint); border-radius: 4px; background: var(--paper); color: var(--ink); font: inherit; font-size: 0.9rem; }
.none table, main .other { display: none; }
.none::before { content: "No row here matches."; color: var(--muted); font-size: 0.875rem; }
.tight :is(th, td) { padding-inline: 0 0.6rem; }
.tight .range { display: none; }
@media screen {
  th { position: sticky; top: 0; background: var(--paper); box-shadow: inset 0 -1px var(--ink); border-bottom: 0; }
  [data-fits="true"] { overflow: visible; }
  [data-fits="false"] { max-height: 85vh; }
  td a { scroll-margin-top: 3rem; }
}
.range { margin-left: 0.6rem; vertical-align: -1px; fill: var(--blue); stroke-linecap: round; }
.range path { stroke: var(--rule); }
.range path + path { stroke: var(--blue); stroke-width: 4; stroke-opacity: 0.35; }

details { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 0.5rem; }
summary { padding: 0.55rem 0; font-size: 0.9rem; cursor: pointer; }
summary::marker { color: var(--faint); }
details.source { border: 0; }
details.source[open] { flex-basis: 100%; }
details.source summary { padding: 0; color: var(--muted); font-size: 0.75rem; line-height: 2; }
figure:has(+ details.source) { margin-bottom: 0; }

@media (max-width: 40rem) {
  .range { display: none; }
  .lead { font-size: 1.05rem; }
}
@media screen and (max-width: 40rem) {
  .stacks, .stacks tbody { display: block; }
  .stacks thead { display: none; }
  .stacks tr:not([hidden]) { display: flex; flex-wrap: wrap; gap: 0.3rem 1.25rem; padding: 0.6rem 0; border-bottom: 1px solid var(--rule); }
  .stacks td { min-width: 0; padding: 0; border: 0; text-align: left; overflow-wrap: anywhere; }
  .stacks td.long { flex-basis: 100%; }
  .stacks td + .long { order: 1; }
  .stacks td:empty { display: none; }
  .stacks td::before { content: attr(data-label); display: block; color: var(--muted); font-size: 0.72rem; }
}
@page { margin: 18mm 15mm; }
@media print {
  :root { --paper: #fff; font-size: 13px; }
  body { max-width: none; padding: 0; }
  .masthead nav, .contents, .search, .extent button, .download, .source { display: none; }
  .scroll { overflow: visible; background: none; }
  .search:has(output:not(:empty)) { display: flex; }
  table { font-size: 0.8rem; }
  th, td { padding-inline: 0 0.45rem; }
  th button { display: contents; }
  .range { display: none; }
  .chart [role="img"] { min-width: 0 !important; }
  .notice, .badge, .verdict { print-color-adjust: exact; }
  h2, h3, figcaption, summary { break-after: avoid; }
  tr, .chart, .verdict, .figures { break-inside: avoid; }
  a { color: inherit; }
}
`;
