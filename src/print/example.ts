import { inlineText } from "../notebook/prose.js";
import type { Highlight } from "../report/pages/highlights.js";
import type { Report } from "../report/publish/build.js";
import { count } from "../util/text.js";
import { indexText } from "./index-table.js";

/** Whole words, up to the width of the ranking. */
const WRAPPED = /\S.{0,85}(?=\s|$)|\S+/g;

function highlightText({ label, headline, text }: Highlight): string {
  const lines = [inlineText(headline), text].flatMap((each) => each.match(WRAPPED) ?? []);
  return [label, ...lines.map((line) => `  ${line.trim()}`)].join("\n");
}

export function screen({ title, cohorts, entries, highlights, studies, companions, path }: Report): string {
  const simulated = companions.map((each) => `, and ${count(each.entries.length, "simulated API")} apart`).join("");
  return [
    title,
    indexText({ cohorts, apis: entries }),
    ...Object.values(highlights).flatMap((each) => (each ? highlightText(each) : [])),
    `The report adds a profile of each API, ${count(studies.length, "study", "studies")}${simulated}:\n  ${path}`,
  ].join("\n\n");
}
