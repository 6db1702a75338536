import type { VNode } from "preact";
import { currentConclusion } from "../audit/conclusion/conclude.js";
import { auditStatus } from "../audit/conclusion/status.js";
import { nounOf } from "../audit/records.js";
import { count, excerpt } from "../util/text.js";
import { Key, Layout, PROBLEM, Problem, RulingLabel } from "./layout.js";
import { actionFor, cellPath, nextOpen, type Seat } from "./seat.js";
import { type TestState, testState } from "./sequential.js";

export function NamePage({ id }: { id: string }): VNode {
  return (
    <Layout id={id} title="Who is ruling?">
      <main>
        <h1>Who is ruling?</h1>
        <p>Your rulings are saved under this name. Give the same one to go on where you left off.</p>
        <form action="/" class="name">
          <input name="auditor" aria-label="Your name" maxLength={100} required autofocus />
          <button type="submit">Start</button>
        </form>
      </main>
    </Layout>
  );
}

export function ProblemPage({ id, message }: { id: string; message: string }): VNode {
  return (
    <Layout id={id} title={PROBLEM}>
      <Problem message={message} />
    </Layout>
  );
}

/** Only the adjudicator concludes from here: the result would tell an auditor of the others' rulings. */
function Closing({ seat }: { seat: Seat }): VNode {
  const conclusion = currentConclusion(seat.audit);
  if (conclusion) return <blockquote id="conclusion">{conclusion.paragraph}</blockquote>;
  const { cells, ruled, noun } = auditStatus(seat.audit);
  if (ruled < cells)
    return <p>The conclusion waits for {count(cells - ruled, `more ${noun}`)}, unruled or in dispute.</p>;
  return (
    <form method="post" action={actionFor(seat, "/conclude")}>
      <button type="submit" data-key="c">
        <Key>c</Key> Conclude the audit
      </button>
    </form>
  );
}

function headline(seat: Seat, test: TestState | undefined): string {
  if (nextOpen(seat) && seat.stopped)
    return `${count(seat.audit.controls.filter(({ id }) => !seat.own.has(id)).length, "control")} to go`;
  if (nextOpen(seat))
    return `${test && seat.who.role === "auditor" ? "At most " : ""}${count(seat.items.length - seat.own.size, nounOf(seat.audit.plan))} to go`;
  if (seat.who.role === "adjudicator") return "No dispute is left";
  if (!seat.stopped) return `You have ruled every ${nounOf(seat.audit.plan)}`;
  return test?.certified ? "Enough: the sequential test has stopped" : "The test waits for an adjudicator";
}

export function SummaryPage({ seat }: { seat: Seat }): VNode {
  const { audit, items, own, who } = seat;
  const next = nextOpen(seat);
  const test = testState(seat);
  return (
    <Layout id={audit.plan.id} title="Your rulings" seat={seat}>
      <main>
        <h1>{headline(seat, test)}</h1>
        {test && <p id="test">{test.text}</p>}
        {next && (
          <a class="button" href={cellPath(seat, next)} data-key="j ArrowRight">
            <Key>j</Key> Go on
          </a>
        )}
        {who.role === "adjudicator" && <Closing seat={seat} />}
        {who.role === "auditor" && !next && (
          <p>
            All is saved, so you can close this page. <code>doclift audit status {audit.plan.id}</code> says what the
            audit still needs.
          </p>
        )}
        <table>
          <tbody>
            {items.map((item, at) => {
              const line = own.get(item.id);
              return (
                <tr key={item.id}>
                  <td>{at + 1}</td>
                  <td>
                    <a class="step" href={cellPath(seat, item)}>
                      {item.subject === "unreachable"
                        ? "Are these docs unreachable?"
                        : excerpt(item.question || item.id, 120)}
                    </a>
                    <div class="aside">{[item.api, line?.note].filter(Boolean).join(" · ")}</div>
                  </td>
                  <td>{line && <RulingLabel line={line} />}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </main>
    </Layout>
  );
}
