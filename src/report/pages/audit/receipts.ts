// What a stranger needs in order to check an audit: every ruling, the design and every ticket.

import { isSigned } from "../../../audit/conclusion/conclude.js";
import type { CheckSummary, Conclusion } from "../../../audit/conclusion/conclusion.js";
import { describeAgreement, describeFrame, describeInstrument } from "../../../audit/conclusion/paragraph.js";
import { nounOf } from "../../../audit/records.js";
import { type Audit, readSignoff } from "../../../audit/store.js";
import { badge, type Cells, code, details, facts, type Inline, link, md } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { listSome } from "../../../util/errors.js";
import { count, excerpt } from "../../../util/text.js";
import { type AuditedApi, KIND_LABELS, ruledBy, ruledIn, rulingBadge } from "./rulings.js";

const MOST_ROWS = 1000;

export function rulingCells(
  audit: Audit,
  { auditors, agreement }: Conclusion,
  apis: ReadonlyMap<string, AuditedApi>,
): Cells {
  const rulings = new Map(ruledIn({ apis }).map((each) => [each.item.id, each]));
  const labelled = (name: string): string =>
    `${name} (${KIND_LABELS[auditors.find((a) => a.name === name)?.kind ?? "person"]})`;
  const rows = audit.evidence.flatMap(({ id, need, question = "", expected = "", answer = "" }) => {
    const ruled = rulings.get(id);
    if (!ruled) return [];
    const { finding, href } = ruled;
    const { ruling, cause, notes } = finding;
    const evidence = need
      ? `${question} Counted as ${need.state}: ${excerpt(need.reason, 300)}`
      : `${excerpt(question, 200)} Expected: ${excerpt(expected, 150)} Answer: ${excerpt(answer, 300)}`;
    return {
      cell: id,
      evidence: question || answer ? evidence : "",
      ruling,
      cause,
      note: notes.join(" / "),
      by: ruledBy(finding),
      finding,
      href,
    };
  });
  return [
    md`## Rulings`,
    table(auditors, {
      caption: "Who ruled",
      columns: [
        { key: "name", label: "Auditor" },
        { key: "kind", label: "Kind", format: (row) => KIND_LABELS[row.kind] },
        { key: "rulings", label: "Rulings" },
        { key: "adjudications", label: "Adjudications" },
      ],
    }),
    md`${describeAgreement(agreement, nounOf(audit.plan))}`,
    agreement.pairs.length > 0 &&
      table(agreement.pairs, {
        caption: "Agreement between each two auditors, before adjudication",
        columns: [
          { key: "first", label: "Auditor", format: (row) => labelled(row.first) },
          { key: "second", label: "Auditor", format: (row) => labelled(row.second) },
          { key: "cells", label: "Both ruled" },
          { key: "agreed", label: "Agreed" },
          { key: "kappa", label: "Cohen's κ", digits: 2 },
        ],
      }),
    details(
      `Every ruling (${rows.length})`,
      table(rows, {
        caption: `The ruling that counts for each ${nounOf(audit.plan)}, which links to its evidence`,
        limit: MOST_ROWS,
        search: true,
        columns: [
          {
            key: "cell",
            label: nounOf(audit.plan) === "need" ? "Need" : "Cell",
            format: (row) => link(row.cell, row.href),
          },
          { key: "evidence", label: "Asked and answered" },
          { key: "ruling", label: "Ruling", format: (row) => rulingBadge(row.finding) },
          { key: "cause", label: "Cause" },
          { key: "note", label: "Note" },
          { key: "by", label: "By" },
        ],
      }),
    ),
  ];
}

export function designCells(audit: Audit, conclusion?: Conclusion): Cells {
  const { plan } = audit;
  const signoff = isSigned(audit) ? readSignoff(audit) : undefined;
  const unit = plan.design === "api" ? "API" : nounOf(plan);
  const merged = plan.strata.filter((stratum) => stratum.merged).map(({ name }) => name);
  return [
    md`## Design`,
    facts({
      Design: plan.design,
      Frame: `${plan.design === "api" ? `${count(plan.frame.units, "API")}, with ` : ""}${describeFrame(plan)}`,
      "Frame's SHA-256": plan.frame.hash,
      Seed: plan.seed,
      Sample:
        plan.frame.units === 0
          ? count(audit.controls.length, "control")
          : plan.rounds.map(({ size, at }) => `${count(size, unit)} (${at.slice(0, 10)})`).join(", extended to "),
      Strata: (plan.strata.length > 0 && plan.strataBy.join(", ")) || "none",
      "Merged to fit the size": merged.length > 0 ? listSome(merged) : undefined,
      Instrument: describeInstrument(plan),
      "Earlier audits of these scans": plan.earlier.length > 0 ? listSome(plan.earlier) : undefined,
      "Signed off": signoff && `${signoff.by} (${signoff.kind}), ${signoff.at.slice(0, 10)}`,
      Scans: listSome(plan.scans.map(({ id }) => id)),
    }),
    conclusion &&
      conclusion.strata.length > 0 &&
      table(conclusion.strata, {
        caption: "The strata",
        columns: [
          { key: "name", label: "Stratum" },
          { key: "frame", label: "In the frame" },
          { key: "sampled", label: "Sampled" },
          { key: "ruled", label: nounOf(plan) === "need" ? "Needs ruled" : "Cells ruled" },
          { key: "errors", label: "Errors" },
        ],
      }),
  ];
}

export function checkCells({ checks }: Conclusion): Cells {
  const outcome = ({ passed, findings }: CheckSummary): Inline => {
    if (!passed) return badge("failed", "bad");
    return findings > 0 ? badge("warning", "unsure") : badge("passed", "good");
  };
  return [
    md`## Mechanical checks`,
    table(checks, {
      caption: "doclift check, over all artifacts, when the audit was concluded",
      columns: [
        { key: "description", label: "Check" },
        { key: "findings", label: "Findings" },
        { key: "passed", label: "Outcome", format: outcome },
      ],
    }),
  ];
}

export function ticketCells({ plan, controls, sample: failures }: Audit): Cells {
  const sample = [...failures, ...controls];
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
