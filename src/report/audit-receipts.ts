// What a stranger needs in order to check an audit: every ruling, the design and every ticket.
import type { Conclusion } from "../audit/conclusion.js";
import { describeFrame } from "../audit/paragraph.js";
import type { Finding } from "../audit/resolve.js";
import type { Audit } from "../audit/store.js";
import { badge, type Cells, code, details, facts, md, type Tone } from "../notebook/cells.js";
import { table } from "../notebook/table.js";
import { distinct } from "../records/collections.js";
import { listSome } from "../records/errors.js";
import type { AuditorKind, Ruling } from "../records/ruling.js";
import { count } from "../records/text.js";

const MOST_ROWS = 1000;
const TONES: Record<Ruling, Tone> = {
  "doc-failure": "neutral",
  "instrument-error": "bad",
  unsure: "unsure",
  upheld: "good",
};
const LABELS: Record<AuditorKind, string> = { person: "person", model: "model-labelled", simulation: "simulated" };

export function rulingCells(audit: Audit, { auditors }: Conclusion, findings: ReadonlyMap<string, Finding>): Cells {
  const rows = audit.evidence.flatMap(({ id }) => {
    const finding = findings.get(id);
    if (!finding) return [];
    const { ruling, cause, notes, kind, adjudicated } = finding;
    const by = `${finding.auditors.join(", ")} (${LABELS[kind]}${adjudicated ? ", adjudicating" : ""})`;
    return { cell: id, ruling, cause, note: notes.join(" / "), by };
  });
  return [
    md`## Rulings`,
    table(auditors, {
      caption: "Who ruled",
      columns: [
        { key: "name", label: "Auditor" },
        { key: "kind", label: "Kind", format: (row) => LABELS[row.kind] },
        { key: "rulings", label: "Rulings" },
        { key: "adjudications", label: "Adjudications" },
      ],
    }),
    details(
      `Every ruling (${rows.length})`,
      table(rows, {
        caption: "The ruling that counts for each cell",
        limit: MOST_ROWS,
        search: true,
        columns: [
          { key: "cell", label: "Cell" },
          { key: "ruling", label: "Ruling", format: (row) => badge(row.ruling, TONES[row.ruling]) },
          { key: "cause", label: "Cause" },
          { key: "note", label: "Note" },
          { key: "by", label: "By" },
        ],
      }),
    ),
  ];
}

export function designCells({ plan }: Audit, conclusion?: Conclusion): Cells {
  const unit = plan.design === "api" ? "API" : "cell";
  const merged = plan.strata.filter((stratum) => stratum.merged).map(({ name }) => name);
  return [
    md`## Design`,
    facts({
      Design: plan.design,
      Frame: `${plan.design === "api" ? `${count(plan.frame.units, "API")}, with ` : ""}${describeFrame(plan)}`,
      "Frame's SHA-256": plan.frame.hash,
      Seed: plan.seed,
      Sample: plan.rounds.map(({ size, at }) => `${count(size, unit)} (${at.slice(0, 10)})`).join(", extended to "),
      Strata: plan.strataBy.join(", ") || "none",
      "Merged to fit the size": merged.length > 0 ? listSome(merged) : undefined,
      Instrument: distinct(plan.scans.map(({ stamp }) => stamp.instrument)).join(", "),
      Scans: listSome(plan.scans.map(({ id }) => id)),
    }),
    conclusion &&
      table(conclusion.strata, {
        caption: "The strata",
        columns: [
          { key: "name", label: "Stratum" },
          { key: "frame", label: "In the frame" },
          { key: "sampled", label: "Sampled" },
          { key: "ruled", label: "Cells ruled" },
          { key: "errors", label: "Errors" },
        ],
      }),
  ];
}

export function ticketCells({ plan, sample }: Audit): Cells {
  const [first] = sample;
  const quoted = `'${`${plan.seed}:${first?.id}`.replaceAll("'", "'\\''")}'`;
  return [
    md`## Tickets

    A unit's ticket is the SHA-256 of the seed, a colon and its id, and each stratum gives up its lowest tickets. This
    prints the first one:`,
    code(`printf %s ${quoted} | sha256sum`, { language: "sh" }),
    details(
      `Every ticket (${sample.length})`,
      table(sample, {
        caption: "The sample",
        limit: MOST_ROWS,
        columns: [
          { key: "id", label: "Unit" },
          { key: "stratum", label: "Stratum" },
          { key: "round", label: "Round" },
          { key: "ticket", label: "Ticket", format: (row) => `${row.ticket.slice(0, 16)}…` },
        ],
      }),
    ),
  ];
}
