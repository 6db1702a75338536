import { describeAccepted } from "../../evidence/accepted.js";
import { describeAnswerPlace, describeSteps } from "../../evidence/path.js";
import { pagePath } from "../../records/corpus-store.js";
import type { Citation } from "../../records/task.js";
import { keyword } from "../../tables/values.js";
import type { WorkbookColumn } from "../../tables/workbook.js";
import { distinct, groupBy, remembered } from "../../util/collections.js";
import { type Evidence, isOfNeeds } from "../records.js";
import type { Audit } from "../store.js";
import { corpusOf, quotesOf } from "./need-quotes.js";
import { pageReader } from "./pages.js";
import { firstVerdict, keyRemarks, twinRemarks } from "./remarks.js";
import { type Docket, markOn, readRulings } from "./rulings.js";
import { BRIEFS, causesFor } from "./vocabulary.js";

export interface SheetColumn extends WorkbookColumn {
  of(item: Evidence): string | null | undefined;
}

const column = (name: string, width: number, of: SheetColumn["of"]): SheetColumn => ({ name, width, of });

function evidenceColumns({ workspace }: Audit): SheetColumn[] {
  const page = pageReader(workspace);
  const shown = ({ doc, exchanges = [] }: Evidence): string =>
    doc ??
    exchanges
      .flatMap(({ passages, path }) => [
        ...(path ? [["The reader's path:", ...describeSteps(path), describeAnswerPlace(path)].join("\n")] : []),
        ...passages.map(({ url, page: hash, start, end }) => `[${url ?? hash}]\n${page(hash).slice(start, end)}`),
      ])
      .join("\n\n");
  return [
    column("question", 45, (item) => item.question),
    column("expected", 35, (item) => item.expected),
    column("answer", 55, (item) => item.answer),
    column("extracted", 20, (item) => item.extracted),
    column("reason", 35, (item) => item.reason),
    column("doc", 80, shown),
    column("closed_book", 50, ({ closedBook }) =>
      closedBook.map((cell) => `${cell.model} #${cell.replicate} (${cell.outcome}): ${cell.answer ?? ""}`).join("\n"),
    ),
    column("api", 18, (item) => item.api),
    column("task", 18, (item) => item.task),
    column("model", 18, (item) => item.model),
  ];
}

/** How much of its page stands on each side of a need's quote. */
const CONTEXT = 400;

function needColumns({ workspace }: Audit): SheetColumn[] {
  const page = pageReader(workspace);
  const inPage = ({ url, page: hash, start, end }: Citation): string => {
    const text = page(hash);
    return `[${url}]\n${text.slice(Math.max(0, start - CONTEXT), start)}⟦${text.slice(start, end)}⟧${text.slice(end, end + CONTEXT)}`;
  };
  const listed = new Map<string, string>();
  const docsOf = (item: Evidence): string =>
    remembered(listed, item.api, () =>
      corpusOf(workspace, item)
        .pages.map(({ url, hash }) => `${url} ${pagePath(hash)}`)
        .join("\n"),
    );
  return [
    column("api", 18, (item) => item.api),
    column("need", 14, ({ need }) => need?.need),
    column("operation", 24, ({ need }) => need?.operation),
    column("question", 45, (item) => item.question),
    column("state", 14, ({ need }) => need?.state),
    column("reason", 45, ({ need }) => [need?.reason, need?.lacking?.join(", ")].filter(Boolean).join("\nLacking: ")),
    column(
      "quotes",
      80,
      ({ need }) =>
        need &&
        quotesOf(need)
          .flatMap(({ title, citations }) => [title, ...citations.map(inPage)])
          .join("\n\n"),
    ),
    column("source", 10, ({ need }) => need?.source),
    column("page", 30, ({ need }) => need?.page),
    column("docs", 60, docsOf),
  ];
}

/** Columns that only some audits can fill. */
function optionalColumns(audit: Audit, docket: Docket | undefined): SheetColumn[] {
  const rulings = docket?.who.role === "adjudicator" ? readRulings(audit).filter(({ role }) => role === "auditor") : [];
  const byCell = groupBy(rulings, ({ cell }) => cell);
  return [
    column("check", 30, ({ subject }) => (subject === "failure" || subject === "need" ? "" : BRIEFS[subject].ask)),
    column("rulings", 45, ({ id }) =>
      byCell
        .get(id)
        ?.map(({ auditor, ruling, cause, note }) => `${auditor}: ${[ruling, cause, note].filter(Boolean).join(", ")}`)
        .join("\n"),
    ),
    column("masked", 45, (item) => twinRemarks(item).join("\n")),
    column("remarks", 30, (item) => keyRemarks(item).join("\n")),
    column(
      "permitted",
      50,
      ({ permit }) =>
        permit &&
        [
          firstVerdict(permit),
          ...permit.passages.map(({ author, citation }) => `Found by ${author} [${citation.url}]\n${citation.quote}`),
        ].join("\n\n"),
    ),
    column("accepted", 50, ({ exchanges }) => exchanges?.flatMap(({ truth }) => describeAccepted(truth)).join("\n")),
    column("cited", 50, ({ exchanges }) =>
      exchanges?.flatMap(({ citations }) => citations.map(({ url, quote }) => `[${url}]\n${quote}`)).join("\n\n"),
    ),
    column("receipts", 50, ({ receipts }) =>
      receipts
        ?.map(({ status, url, outcome, detail }) => [status, url, outcome, detail].filter(Boolean).join(" "))
        .join("\n"),
    ),
    column("revision", 14, ({ id }) => (docket?.lines.some(({ cell }) => cell === id) ? markOn(docket, id) : "")),
  ];
}

/** The sheet's columns. None shows a stratum, nor another's ruling except to an adjudicator. */
export function sheetColumns(audit: Audit, docket: Docket | undefined, attributes: boolean): SheetColumn[] {
  const items = docket?.items ?? audit.evidence;
  const ofNeeds = isOfNeeds(audit.plan.frame.kind);
  const choices = [
    ...new Set(["failure" as const, ...items.map(({ subject }) => subject)].flatMap((s) => BRIEFS[s].rulings)),
  ];
  const optional = optionalColumns(audit, docket).filter(({ of }) => items.some(of));
  const leads = ({ name }: SheetColumn): boolean =>
    ["check", "rulings", "masked", "remarks", "permitted"].includes(name);
  const columns = [
    column("cell", 22, (item) => item.id),
    { ...column("ruling", 17, ({ id }) => docket?.own.get(id)?.ruling), choices },
    {
      ...column("cause", 16, ({ id }) => docket?.own.get(id)?.cause),
      choices: causesFor("unsure", ofNeeds ? "need" : "failure"),
    },
    { ...column("note", 24, ({ id }) => docket?.own.get(id)?.note), isReadBack: true },
    ...optional.filter(leads),
    ...(ofNeeds ? needColumns(audit) : evidenceColumns(audit)),
    ...optional.filter((each) => !leads(each)),
  ];
  const taken = columns.map(({ name }) => keyword(name));
  const names = attributes ? distinct(items.flatMap((item) => Object.keys(item.attributes ?? {}))) : [];
  const heading = (name: string): string => (taken.includes(keyword(name)) ? `attributes.${name}` : name);
  return [...columns, ...names.map((name) => column(heading(name), 18, (item) => item.attributes?.[name]))];
}
