import type { VNode } from "preact";
import type { Evidence } from "../audit/records.js";
import { twinRemarks } from "../audit/rulings/remarks.js";
import { docketOf, readRulings } from "../audit/rulings/rulings.js";
import { BRIEFS } from "../audit/rulings/vocabulary.js";
import type { Workspace } from "../records/workspace.js";
import { AnswerColumn } from "./answer-column.js";
import { DocsColumn, hasDocs } from "./docs-column.js";
import { Receipts, Verdict } from "./fetched.js";
import { Layout, RulingLabel, Steps } from "./layout.js";
import { NeedColumn, StoredDocs } from "./need.js";
import { RulingForm } from "./ruling-form.js";
import { cellPath, type Seat } from "./seat.js";
import { RESUMED } from "./sequential.js";
import { Block } from "./text.js";

function Dispute({ seat, item }: { seat: Seat; item: Evidence }): VNode {
  const lines = readRulings(seat.audit).filter(({ cell, role }) => cell === item.id && role === "auditor");
  return (
    <Block title="The auditors' rulings">
      {lines.map((line) => (
        <p key={line.auditor}>
          <b>{line.kind === "person" ? line.auditor : `${line.auditor} (${line.kind})`}</b> <RulingLabel line={line} />{" "}
          {line.note}
        </p>
      ))}
    </Block>
  );
}

function Attributes({ item }: { item: Evidence }): VNode {
  return (
    <Block title="Imported attributes">
      {Object.entries(item.attributes ?? {}).map(([name, value]) => (
        <p key={name}>
          <b>{name}</b> {value}
        </p>
      ))}
    </Block>
  );
}

function Twin({ item }: { item: Evidence }): VNode {
  return (
    <Block title="Masked twin">
      {twinRemarks(item).map((remark) => (
        <p key={remark} class="aside">
          {remark}
        </p>
      ))}
    </Block>
  );
}

function noticesOn({ audit, who, disputed, resumed }: Seat, { id, subject }: Evidence): string[] {
  const isParty = disputed?.has(id) && docketOf(audit, { name: who.auditor }).own.has(id);
  return [
    ...audit.plan.notices,
    subject !== "failure" && subject !== "need" && BRIEFS[subject].ask,
    resumed && RESUMED,
    disputed?.has(id) === false && "The auditors now agree, so this adjudication no longer counts.",
    isParty === true && "You are one side of this dispute. If you settle it, the conclusion will say so.",
  ].filter((notice) => notice !== false);
}

interface CellProps {
  seat: Seat;
  item: Evidence;
  attributes: boolean;
  /** What to search a need's docs for. */
  find: string;
}

function Claim({ item, workspace }: { item: Evidence; workspace: Workspace }): VNode {
  if (item.need) return <NeedColumn item={item} need={item.need} workspace={workspace} />;
  return item.subject === "unreachable" ? <Verdict item={item} workspace={workspace} /> : <AnswerColumn item={item} />;
}

function Docs({ seat, item, find }: Omit<CellProps, "attributes">): VNode {
  if (item.need) return <StoredDocs seat={seat} item={item} find={find} />;
  if (item.subject !== "unreachable") return <DocsColumn item={item} workspace={seat.audit.workspace} />;
  return (
    <Block title="Fetch receipts">
      <Receipts receipts={item.receipts ?? []} />
    </Block>
  );
}

/** One cell or need with all its evidence. It shows no stratum, and no other auditor's ruling except to an adjudicator. */
export function CellPage({ seat, item, attributes, find }: CellProps): VNode {
  const { plan, workspace } = seat.audit;
  const at = seat.items.indexOf(item);
  const steps = (
    <Steps label="Cells" back={cellPath(seat, seat.items[at - 1])} next={cellPath(seat, seat.items[at + 1])} />
  );
  const own = seat.own.get(item.id);
  const title = `${item.need ? "Need" : "Cell"} ${at + 1} of ${seat.items.length}`;
  return (
    <Layout id={plan.id} title={title} seat={seat} tools={steps}>
      <main class={hasDocs(item) ? "cell two" : "cell"}>
        <div class="heading">
          <h1>{title}</h1>
          <span class="aside">
            {[item.api, item.task, item.kind, item.need?.state, item.twin && "masked twin"].filter(Boolean).join(" · ")}
          </span>
          {own && (
            <span class="aside">
              Saved: <RulingLabel line={own} />
            </span>
          )}
          {noticesOn(seat, item).map((notice) => (
            <p key={notice} class="notice">
              {notice}
            </p>
          ))}
        </div>
        <div class="column">
          {seat.who.role === "adjudicator" && <Dispute seat={seat} item={item} />}
          <Claim item={item} workspace={workspace} />
          {item.twin && !hasDocs(item) && <Twin item={item} />}
          {attributes && item.attributes && <Attributes item={item} />}
        </div>
        {hasDocs(item) && (
          <div class="column">
            {item.twin && <Twin item={item} />}
            <Docs seat={seat} item={item} find={find} />
          </div>
        )}
      </main>
      {!seat.frozen && seat.disputed?.has(item.id) !== false && (
        <footer>
          <RulingForm seat={seat} item={item} />
        </footer>
      )}
    </Layout>
  );
}
