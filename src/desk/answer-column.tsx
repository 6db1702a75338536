import type { VNode } from "preact";
import type { Evidence } from "../audit/records.js";
import { firstVerdict, keyRemarks } from "../audit/rulings/remarks.js";
import { acceptedAnswers } from "../checks/references.js";
import { describeAccepted } from "../evidence/accepted.js";
import { extractedFromEach } from "../graders/task.js";
import type { Span } from "../util/span.js";
import { gradedSpan } from "./graded.js";
import { Block, Marked, Pane } from "./text.js";

interface Asked {
  question: string | undefined;
  answers: string[];
  /** What the grader held the answer against, where the reference answer is only an instance of it. */
  rules: string[];
  reply: string | undefined;
  graded: Span | undefined;
}

function askedIn({ exchanges, question, expected, answer, extracted }: Evidence): Asked[] {
  if (!exchanges) {
    const answers = expected ? acceptedAnswers(expected) : [];
    return [{ question, answers, rules: [], reply: answer, graded: gradedSpan({ reply: answer ?? "" }, extracted) }];
  }
  const values = extractedFromEach(extracted, exchanges.length);
  return exchanges.map((exchange, at) => ({
    question: exchange.question,
    answers: [exchange.reference],
    rules: describeAccepted(exchange.truth),
    reply: exchange.reply,
    graded: gradedSpan(exchange, values[at]),
  }));
}

function Exchange({ asked, model, part }: { asked: Asked; model: string; part: string }): VNode {
  const { question, answers, rules, reply, graded } = asked;
  return (
    <>
      <Block title={`What was asked${part}`}>
        {question ? <p class="question">{question}</p> : <p class="aside">Not recorded.</p>}
      </Block>
      <Block title={answers.length > 1 ? "Ground truth: any of these" : "Ground truth"}>
        {answers.length === 0 && <p class="aside">Not recorded.</p>}
        {answers.map((answer) => (
          <pre key={answer} class="truth">
            {answer}
          </pre>
        ))}
        {rules.map((rule) => (
          <p key={rule} class="aside">
            {rule}
          </p>
        ))}
      </Block>
      <Block title={`Answer of ${model}`}>
        {reply ? (
          <Pane label={`Answer of ${model}${part}`}>
            <Marked text={reply} span={graded} />
          </Pane>
        ) : (
          <p class="aside">Empty, or not recorded.</p>
        )}
      </Block>
    </>
  );
}

function ClosedBook({ cells }: { cells: Evidence["closedBook"] }): VNode {
  return (
    <Block title="Without the docs">
      {cells.map(({ model, replicate, outcome, answer }) => (
        <details key={`${model} ${replicate}`}>
          <summary>
            <b>
              {model} #{replicate} · {outcome}
            </b>{" "}
            {answer?.slice(0, 200)}
          </summary>
          <Pane label={`Closed-book answer of ${model} #${replicate}`}>
            <pre>{answer ?? "Not recorded."}</pre>
          </Pane>
        </details>
      ))}
    </Block>
  );
}

/** What was asked, what was right and what was said. */
export function AnswerColumn({ item }: { item: Evidence }): VNode {
  const { extracted, reason, closedBook, permit, model = "the model" } = item;
  const all = askedIn(item);
  return (
    <>
      {all.map((asked, at) => (
        <Exchange
          key={asked.question}
          asked={asked}
          model={model}
          part={all.length > 1 ? `, question ${at + 1}` : ""}
        />
      ))}
      {keyRemarks(item).map((remark) => (
        <p key={remark} class="notice">
          {remark}
        </p>
      ))}
      {(reason || extracted) && (
        <Block title="The grader's reason">
          {reason && <p>{reason}</p>}
          {permit && <p>{firstVerdict(permit)}</p>}
          {extracted && (
            <p class="aside">
              Extracted: <code>{extracted}</code>
            </p>
          )}
        </Block>
      )}
      {closedBook.length > 0 && <ClosedBook cells={closedBook} />}
    </>
  );
}
