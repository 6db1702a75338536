import type { VNode } from "preact";
import type { Evidence } from "../audit/records.js";
import { acceptedAnswers } from "../audit/reference.js";
import { Block, locate, Marked } from "./text.js";

interface Asked {
  question: string | undefined;
  answers: string[];
  /** What the grader held the answer against, where the reference answer is only an instance of it. */
  rule?: string | undefined;
  reply: string | undefined;
}

function askedIn({ exchanges, question, expected, answer }: Evidence): Asked[] {
  if (!exchanges) return [{ question, answers: expected ? acceptedAnswers(expected) : [], reply: answer }];
  return exchanges.map(({ question, reference, truth, reply }) => ({
    question,
    answers: [reference],
    rule:
      `${truth.expected}` === reference
        ? undefined
        : `The ${truth.grader} grader wants ${JSON.stringify(truth.expected)}`,
    reply,
  }));
}

function Exchange({ asked, extracted, model }: { asked: Asked; extracted?: string | undefined; model: string }): VNode {
  const { question, answers, rule, reply } = asked;
  // A request is extracted as its method and URL, which seldom stand side by side.
  const address = /^[A-Z]+ (\S+)$/.exec(extracted ?? "")?.[1];
  return (
    <>
      <Block title="What was asked">
        {question ? <p class="question">{question}</p> : <p class="aside">Not recorded.</p>}
      </Block>
      <Block title={answers.length > 1 ? "Ground truth: any of these" : "Ground truth"}>
        {answers.length === 0 && <p class="aside">Not recorded.</p>}
        {answers.map((answer) => (
          <pre key={answer} class="truth">
            {answer}
          </pre>
        ))}
        {rule && <p class="aside">{rule}</p>}
      </Block>
      <Block title={`Answer of ${model}`}>
        {reply ? (
          <Marked text={reply} span={locate(reply, extracted, address)} />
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
          <pre>{answer ?? "Not recorded."}</pre>
        </details>
      ))}
    </Block>
  );
}

/** What was asked, what was right and what was said. */
export function AnswerColumn({ item }: { item: Evidence }): VNode {
  const { extracted, reason, closedBook, model = "the model" } = item;
  const all = askedIn(item);
  const spans = all.length > 1 ? extracted?.split(" / ") : [extracted];
  return (
    <>
      {all.map((asked, at) => (
        <Exchange key={asked.question} asked={asked} extracted={spans?.[at]} model={model} />
      ))}
      {(reason || extracted) && (
        <Block title="The grader's reason">
          {reason && <p>{reason}</p>}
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
