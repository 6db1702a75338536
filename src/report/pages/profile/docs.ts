// What a profile says of the docs themselves: signals, questions not asked, and the URLs tried.

import {
  badge,
  type Cells,
  details,
  facts,
  type Inline,
  list,
  md,
  sideBySide,
  type Tone,
} from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { type Corpus, type Receipt, SIGNALS, type Signal } from "../../../records/corpus.js";
import { surfaceOf } from "../../../records/surface.js";
import { TASK_KINDS, type TaskSet } from "../../../records/task.js";
import { count } from "../../../util/text.js";
import { citedQuote, SIGNAL_LABELS, urlLink } from "../labels.js";

const STATE_TONES: Record<Signal["state"], Tone> = {
  found: "good",
  absent: "bad",
  broken: "bad",
  blocked: "unsure",
  unknown: "neutral",
};
const MOST_FINDINGS = 50;

export function discoveryCells({ discovery }: Corpus): Cells {
  const rows = SIGNALS.map((name) => ({ signal: SIGNAL_LABELS[name], ...discovery.signals[name] }));
  return [
    md`## Discovery

      What an agent finds with a plain fetch. The [method](method.html#the-score) gives each signal's weight.`,
    table(rows, {
      download: false,
      columns: [
        { key: "signal", label: "Signal" },
        { key: "state", label: "State", format: ({ state }) => badge(state, STATE_TONES[state]) },
        {
          key: "evidence",
          label: "Evidence",
          format: ({ evidence, url }) => [evidence, url !== null && !evidence.includes(url) && [" ", urlLink(url)]],
        },
        { key: "fix", label: "Fix" },
      ],
    }),
  ];
}

export function noticedCells(corpus: Corpus): Cells {
  const lines = corpus.findings.map(
    ({ message, url }): Inline => [message, url !== null && !message.includes(url) && [" ", urlLink(url)]],
  );
  const heading = surfaceOf(corpus) === "docs" ? md`### Noticed while fetching` : md`## Noticed while fetching`;
  return [
    lines.length > 0 && [heading, list(lines.slice(0, MOST_FINDINGS))],
    lines.length > MOST_FINDINGS && md`These are the first ${MOST_FINDINGS} of ${lines.length}.`,
  ];
}

/** A question that was not asked may be our own miss, so it is never published as the docs' gap. */
export function unaskedCells({ gaps }: TaskSet): Cells {
  if (gaps.length === 0) return undefined;
  const names = (own: TaskSet["gaps"]): Inline =>
    own.length === 0 ? undefined : own.map(({ template }) => template).join(", ");
  const isKind = ({ template }: { template: string }): boolean => TASK_KINDS.some((kind) => kind === template);
  const silences = gaps.filter(({ cause }) => cause === "silent");
  return details(
    "Questions that were not asked",
    md`These count for nothing, and are no finding about the docs: doclift may have missed or misread what they say.`,
    facts({
      "No answer was settled on": names(silences.filter((gap) => !isKind(gap))),
      "Fewer tasks than wanted": names(silences.filter(isKind)),
    }),
    gaps
      .filter(({ cause }) => cause === "conflict")
      .map(({ template, citations }) => [
        md`For \`${template}\`, doclift read more than one answer.`,
        sideBySide(...citations.slice(0, 2).map(citedQuote)),
      ]),
  );
}

export function fetchedCells({ receipts, pages, status, fetchedAt }: Corpus): Cells {
  const address = ({ url, redirects }: Receipt): Inline => [
    urlLink(url),
    redirects.length > 0 && ` → ${redirects.at(-1)}`,
  ];
  const rows = table(
    receipts.toSorted((a, b) => Number(a.status === 404) - Number(b.status === 404)),
    {
      download: false,
      limit: receipts.length,
      columns: [
        { key: "url", label: "URL", format: address },
        { key: "status", label: "Status" },
        { key: "bytes", label: "Bytes" },
        { key: "outcome", label: "Outcome" },
        { key: "detail", label: "Detail" },
      ],
    },
  );
  return [
    md`## URLs fetched

      The fetch of ${fetchedAt.slice(0, 10)} has receipts for ${count(receipts.length, "URL")} and kept ${count(pages.length, "page")}.`,
    { ...details("Every URL, and what became of it", rows), open: status !== "ok" },
  ];
}
