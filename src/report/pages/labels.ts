import type { RevisedGrade } from "../../audit/conclusion/conclusion.js";
import { badge, type Cells, type Inline, link, quote, sideBySide, type Tone } from "../../notebook/cells.js";
import type { SignalName } from "../../records/corpus.js";
import type { Contradiction } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import type { Grade, ScoreLine } from "../../score/score.js";
import { shownScore } from "../../score/shown.js";
import { excerpt, fixed, NONE } from "../../util/text.js";
import type { IndexEntry } from "../formats.js";

const GRADE_TONES: Record<Grade, Tone> = { A: "good", B: "good", C: "unsure", D: "bad", F: "bad" };
export const QUOTE_LENGTH = 300;
const NOT_PUBLIC = /^(\[.*|[\d.]+|[^.]*|.*\.(localhost|local|internal|test|example|invalid))$/;

export const SIGNAL_LABELS: Record<SignalName, string> = {
  llmsTxt: "llms.txt",
  openapi: "OpenAPI",
  markdown: "Markdown mirrors",
  agentsMd: "AGENTS.md",
  mcp: "MCP",
  sitemap: "Sitemap",
};

/** A provisional score shows no letter, which would be quoted without its caveat. */
export function gradeBadge({ grade, provisional }: Pick<ScoreLine, "grade" | "provisional">): Inline {
  if (provisional.length > 0) return badge("provisional");
  return grade === null ? NONE : badge(grade, GRADE_TONES[grade]);
}

/** A result as an audit drew or revised it. */
export function describeGrade(result: RevisedGrade["asPasses"], isProvisional: boolean): string {
  if (!result) return NONE;
  const { status, grade, score } = result;
  return status === "scored" ? `${isProvisional ? "provisional" : grade} (${shownScore(score)})` : status;
}

/** Goes after a grade that an audit overturned. */
export function overturnedBadge({ audited }: Pick<IndexEntry, "audited">): Inline {
  if (audited === "overturned") return [" ", badge("overturned", "bad")];
  return audited === "overturned-earlier" && [" ", badge("overturned earlier", "unsure")];
}

/** A score's interval in figures, with a small picture of it on the scale from 0 to 100. */
export function scoreRange({ score, low, high }: Record<"score" | "low" | "high", number | null>): Inline {
  if (score === null || low === null || high === null) return NONE;
  return [`${fixed(low, 0)}–${fixed(high, 0)}`, { kind: "range", value: score, low, high, min: 0, max: 100 }];
}

/** A URL, linked unless its host could mean nothing to a reader elsewhere. */
export function urlLink(url: string): Inline {
  return URL.canParse(url) && !NOT_PUBLIC.test(new URL(url).hostname) ? link(url, url) : url;
}

/** Docs belong to their authors, so the site quotes only a few lines of them. */
export function shortQuote(text: string): string {
  return text.length <= QUOTE_LENGTH ? text.trim() : excerpt(text, QUOTE_LENGTH);
}

export function citedQuote(citation: Pick<Citation, "url" | "quote">): Cells {
  return quote(shortQuote(citation.quote), ["Cited from ", urlLink(citation.url)]);
}

export function contradictionQuotes({ quotes }: Contradiction): Cells {
  return sideBySide(...quotes.map(citedQuote));
}
