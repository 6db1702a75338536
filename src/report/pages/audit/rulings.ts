// An audit's rulings, API by API, and the pages that hold their evidence.

import type { Conclusion, RevisedGrade } from "../../../audit/conclusion/conclusion.js";
import { type Evidence, type Plan, surfaceIn } from "../../../audit/records.js";
import { quotesOf } from "../../../audit/rulings/need-quotes.js";
import { firstVerdict, keyRemarks, twinRemarks } from "../../../audit/rulings/remarks.js";
import type { CountedRuling } from "../../../audit/rulings/resolve.js";
import { countedPart } from "../../../audit/rulings/sequential.js";
import type { Audit } from "../../../audit/store.js";
import { describeAccepted } from "../../../evidence/accepted.js";
import {
  badge,
  type Cells,
  code,
  facts,
  type Inline,
  link,
  md,
  type NotebookPage,
  note,
  quote,
  sideBySide,
  type Tone,
} from "../../../notebook/cells.js";
import type { AuditorKind, Ruling } from "../../../records/ruling.js";
import type { Surface } from "../../../records/surface.js";
import { groupBy } from "../../../util/collections.js";
import { apiLink, auditPath, evidencePath } from "../../paths.js";
import { citedQuote, shortQuote, urlLink } from "../labels.js";

export interface Ruled {
  item: Evidence;
  finding: CountedRuling;
  /** False where it was ruled after a sequential test had stopped. */
  counted: boolean;
  /** Its evidence on the site. */
  href: string;
}

/** What a concluded audit says of one API of its index. */
export interface AuditedApi {
  drawn: Plan["apis"][number];
  surface: Surface;
  /** Absent where the audit did not judge it. */
  grade: RevisedGrade | undefined;
  ruled: Ruled[];
}

const TONES: Record<Ruling, Tone> = {
  "doc-failure": "neutral",
  "instrument-error": "bad",
  unsure: "unsure",
  upheld: "good",
};
const SUBJECTS: Record<Evidence["subject"], string> = {
  failure: "A failed answer",
  unreachable: "The verdict that the docs are unreachable",
  need: "A missing or contradicted need",
  pass: "Control: a passed answer",
  excluded: "Control: a closed-book pass",
  permitted: "Control: a permitted answer",
};
export const KIND_LABELS: Record<AuditorKind, string> = {
  person: "person",
  model: "model-labelled",
  simulation: "simulated",
};

export const rulingBadge = ({ ruling }: CountedRuling): Inline => badge(ruling, TONES[ruling]);

export function ruledBy({ auditors, kind, adjudicated }: CountedRuling): string {
  return `${auditors.join(", ")} (${KIND_LABELS[kind]}${adjudicated ? ", adjudicating" : ""})`;
}

export function auditedApis(
  audit: Audit,
  { needs, overturned }: Conclusion,
  findings: ReadonlyMap<string, CountedRuling>,
): Map<string, AuditedApi> {
  const { plan } = audit;
  const counted = new Set(countedPart(audit, findings).evidence);
  const items = groupBy(
    audit.evidence.filter(({ id }) => findings.has(id)),
    ({ api }) => api,
  );
  // A sample of needs can overturn a grade, but cannot show that it stands.
  const judged = (needs?.grades ?? overturned?.apis ?? []).filter(
    (each) => each.overturned || (plan.design === "api" && each.before.grade !== null),
  );
  const grades = new Map(judged.map((grade) => [grade.api, grade]));
  return new Map(
    plan.apis.map((drawn) => {
      const ruled = (items.get(drawn.api) ?? []).map((item, at) => ({
        item,
        finding: findings.get(item.id) as CountedRuling,
        counted: counted.has(item),
        href: `${evidencePath(plan.id, drawn.api)}#ruling-${at + 1}`,
      }));
      return [drawn.api, { drawn, surface: surfaceIn(plan, drawn.api), grade: grades.get(drawn.api), ruled }];
    }),
  );
}

/** Every ruling of an audit, over all its APIs. */
export function ruledIn({ apis }: { apis: ReadonlyMap<string, AuditedApi> }): Ruled[] {
  return [...apis.values()].flatMap(({ ruled }) => ruled);
}

const whole = (label: string, text: string | undefined): Cells =>
  text !== undefined && code(text || "(empty)", { label });

function askedCells({ exchanges, question, expected, answer, doc }: Evidence): Cells {
  if (!exchanges) {
    const shown = doc !== undefined && quote(shortQuote(doc), "From the docs that were shown");
    return [whole("Asked", question), sideBySide([whole("Expected", expected), whole("Answered", answer)], shown)];
  }
  return exchanges.map(({ question, reference, truth, reply, citations }) => [
    whole("Asked", question),
    sideBySide(
      [
        whole("Expected", reference),
        whole("Accepted", describeAccepted(truth).join("\n") || undefined),
        whole("Answered", reply),
      ],
      citations.map(citedQuote),
    ),
  ]);
}

function groundCells({ subject, need, permit, receipts = [] }: Evidence): Cells {
  const fetched = receipts.map(({ url, outcome, detail }) => [
    urlLink(url),
    [outcome, detail !== null && `: ${detail}`],
  ]);
  return [
    need && quotesOf(need).map(({ title, citations }) => [md`${title}`, sideBySide(...citations.map(citedQuote))]),
    permit && [md`${firstVerdict(permit)} Permitted by:`, permit.passages.map(({ citation }) => citedQuote(citation))],
    subject === "unreachable" && facts(fetched),
  ];
}

function ruledCells({ item, finding, counted }: Ruled, at: number): Cells {
  const remarks = [...twinRemarks(item), ...keyRemarks(item)].join(" ");
  return [
    md`### Ruling ${at + 1}`,
    facts({
      [SUBJECTS[item.subject]]: md`\`${item.id}\``,
      Ruling: [
        rulingBadge(finding),
        finding.cause !== null && ` ${finding.cause}`,
        !counted && ", after the stop and not counted",
      ],
      By: ruledBy(finding),
      Note: finding.notes.join(" / ") || undefined,
      "Read by the grader as": item.extracted,
      [item.task === undefined ? "Reason" : "The grader's reason"]: item.reason,
    }),
    remarks !== "" && note(remarks, "neutral"),
    askedCells(item),
    groundCells(item),
  ];
}

/** Made from the audit's own files alone, so that no rescan or regrade changes it. */
export function evidencePage(id: string, { drawn, surface, ruled }: AuditedApi): NotebookPage {
  return {
    title: `${drawn.api} in the audit "${id}"`,
    lead: `The evidence for each ruling, as it stood in the scan ${drawn.scan} when the sample was drawn.`,
    cells: [
      md`See ${link("the audit", auditPath(id))}, or today's profile of ${apiLink(drawn.api, surface)}.

      ## Rulings`,
      ruled.map(ruledCells),
    ],
  };
}
