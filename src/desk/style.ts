import { MONO, SANS, variables } from "../notebook/palette.js";

export const STYLE = `:root {
  ${variables(0)}
  --mono: ${MONO};
  --gutter: clamp(0.75rem, 2.5vw, 1.75rem);
  color-scheme: light dark;
}
@media (prefers-color-scheme: dark) { :root { ${variables(1)} } }
html { scroll-padding-bottom: 5rem; }
* { box-sizing: border-box; }
body { display: flex; flex-direction: column; min-height: 100dvh; margin: 0; background: var(--paper); color: var(--ink); font: 0.9375rem/1.5 ${SANS}; overflow-wrap: anywhere; }
a { color: var(--link); }
p { margin: 0.3rem 0; }
:focus-visible, label:has([type=radio]:focus-visible) { outline: 2px solid var(--link); outline-offset: 1px; }
[aria-busy=true] main { opacity: 0.5; transition: opacity 0.2s 0.15s; }
.doc-failure, .correct { --tone: var(--link); } .instrument-error, .drop { --tone: var(--bad); } .unsure { --tone: var(--unsure); } .upheld, .accept { --tone: var(--good); }

header { display: flex; flex-wrap: wrap; gap: 0.35rem 1rem; align-items: center; padding: 0.5rem var(--gutter); border-bottom: 1px solid var(--rule); font-size: 0.8125rem; }
header nav { display: flex; gap: 0.4rem; }
header form { margin-left: auto; }
.who, .aside, .source, .ask { color: var(--muted); font-size: 0.8125rem; }
.progress { display: flex; gap: 0.5rem; align-items: center; }
progress { width: clamp(4rem, 16vw, 14rem); accent-color: var(--link); }
#alert { position: sticky; top: 0; z-index: 2; margin: 0; padding: 0.6rem var(--gutter); background: var(--bad); color: var(--paper); font-weight: 600; }
#alert:empty { padding: 0; }

main { flex: 1; width: 100%; max-width: 52rem; margin: 0 auto; padding: 0.9rem var(--gutter) 1.5rem; }
h1 { font-size: 1.4rem; }
.heading { display: flex; flex-wrap: wrap; grid-column: 1 / -1; gap: 0.2rem 0.75rem; align-items: baseline; }
.heading h1 { margin: 0; font-size: 1rem; }
.notice { flex-basis: 100%; margin: 0; padding: 0.25rem 0.6rem; border-radius: 4px; background: color-mix(in srgb, var(--orange) 15%, var(--paper)); font-size: 0.8125rem; }
.block, .column > .notice { margin-top: 0.9rem; }
h2 { margin: 0 0 0.2rem; color: var(--muted); font-size: 0.75rem; font-weight: 600; letter-spacing: 0.03em; }
.question { font-size: 1.0625rem; white-space: pre-wrap; }
pre, code { font: 0.8125rem/1.5 var(--mono); }
pre { margin: 0.25rem 0; padding: 0.5rem 0.7rem; border-radius: 4px; background: var(--wash); white-space: pre-wrap; }
.truth { background: color-mix(in srgb, var(--green) 11%, var(--paper)); }
mark { border-radius: 2px; background: color-mix(in srgb, var(--orange) 38%, var(--paper)); color: inherit; }
.pane { position: relative; max-height: max(9rem, 25vh); overflow-y: auto; border: 1px solid var(--rule); border-radius: 4px; background: var(--wash); }
.pane.tall { max-height: max(12rem, 45vh); }
.pane:focus { max-height: 65vh; }
.pane pre { margin: 0; }
.pane .source { margin: 0; padding: 0.2rem 0.7rem; border-block: 1px solid var(--rule); background: var(--paper); }
summary { padding: 0.15rem 0; font-size: 0.8125rem; cursor: pointer; }
details:not([open]) > summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
b { font-weight: 600; }
.path { margin: 0.25rem 0; padding-left: 1.5rem; font-size: 0.8125rem; overflow-wrap: anywhere; }
table { width: 100%; margin: 0.75rem 0; border-collapse: collapse; font-size: 0.8125rem; }
td { padding: 0.35rem 0.6rem 0.35rem 0; border-top: 1px solid var(--rule); vertical-align: top; }
td:first-child { width: 2.75rem; color: var(--muted); white-space: nowrap; }
blockquote { margin: 1rem 0; padding-left: 1rem; border-left: 3px solid var(--link); font-size: 1rem; }
.tag { display: inline-block; padding: 0 0.45em; border-radius: 3px; background: color-mix(in srgb, var(--tone) 12%, var(--paper)); color: var(--tone); font-size: 0.8125rem; font-weight: 600; overflow-wrap: normal; }

button, .button, .rulings label, input:not([type=radio]) { padding: 0.35rem 0.6rem; border: 1px solid var(--faint); border-radius: 5px; background: var(--paper); color: var(--ink); font: inherit; }
button, .button, .rulings label { display: inline-flex; gap: 0.4rem; align-items: center; text-decoration: none; white-space: nowrap; cursor: pointer; }
button:hover, .button:hover, .rulings label:hover { border-color: var(--tone, var(--ink)); }
header button, header .button { padding: 0.2rem 0.5rem; }
kbd { min-width: 1.5em; padding: 0 0.3em; border-radius: 3px; background: var(--rule); color: var(--ink); font: 0.75rem/1.5 var(--mono); text-align: center; }
#correction label { display: grid; margin: 0.4rem 0; color: var(--muted); font-size: 0.8125rem; }
.name { display: flex; gap: 0.5rem; }
footer { position: sticky; bottom: 0; z-index: 1; padding: 0.6rem var(--gutter); border-top: 1px solid var(--rule); background: var(--wash); }
#ruling, fieldset { display: flex; flex-wrap: wrap; gap: 0.4rem; min-width: 0; margin: 0; padding: 0; border: 0; }
#ruling { max-width: 96.5rem; margin: 0 auto; }
.rulings label { position: relative; font-weight: 600; }
.rulings input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
.rulings label:has(:checked) { border: 1px dashed var(--tone); box-shadow: 0 0 0 1px var(--paper), 0 0 0 3px color-mix(in srgb, var(--tone) 45%, var(--paper)); color: var(--tone); }
#unsaved { display: none; gap: 0.5rem; align-items: center; color: var(--bad); }
.unsaved #unsaved { display: inline-flex; }
.rulings label:has(:checked:default), .causes [aria-current=true] { border: 1px solid var(--tone); box-shadow: none; background: var(--tone); color: var(--paper); }
.note { display: flex; flex: 1 1 12rem; gap: 0.4rem; align-items: center; }
.note input { flex: 1; min-width: 0; }
.ask, .causes { flex-basis: 100%; min-height: 2.1rem; align-items: center; font-size: 0.875rem; }
.ask { display: flex; margin: 0; }
.causes { display: none; align-items: stretch; }
.causes button { flex: 1 1 15rem; max-width: 24rem; padding-block: 0.2rem; line-height: 1.25; text-align: left; white-space: normal; }
.causes small { color: var(--muted); font-size: 0.8125rem; }
.causes [aria-current=true] small { color: inherit; }
#ruling:has(.doc-failure :checked) .causes.doc-failure, #ruling:has(.instrument-error :checked) .causes.instrument-error { display: flex; }
#ruling:has(.doc-failure :checked, .instrument-error :checked) .ask { display: none; }

@media (min-width: 60rem) {
  .two { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 0 2rem; align-content: start; max-width: 100rem; }
}
@media (max-width: 40rem) {
  kbd { display: none; }
  .ask { min-height: 0; font-size: 0.8125rem; }
  .rulings { flex-basis: 100%; }
  .causes button { max-width: none; }
  footer { max-height: 50dvh; overflow-y: auto; }
  .rulings label { flex: auto; justify-content: center; }
  input:not([type=radio]) { font-size: 1rem; }
}
`;
