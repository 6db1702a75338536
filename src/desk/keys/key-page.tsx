import type { VNode } from "preact";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import type { ReviewedKey } from "../../tasks/review/keys.js";
import { Steps } from "../layout.js";
import { Block, Marked, Pane } from "../text.js";
import { type Bench, keyPath } from "./bench.js";
import { CorrectionFields, Decisions } from "./decision-form.js";
import { Layout, Status } from "./layout.js";

/** How much of its page is shown on each side of a quote. */
const CONTEXT = 1500;

function Quote({ docs, citation, number }: { docs: Doc[]; citation: Citation; number: number }): VNode {
  const { url, page, start, end } = citation;
  const text = docs.find(({ hash }) => hash === page)?.text ?? "";
  const from = text.lastIndexOf("\n", Math.max(0, start - CONTEXT)) + 1;
  return (
    <>
      <p class="source">
        <a href={`/page/${page}`} target="_blank" rel="noreferrer">
          {url}
        </a>
      </p>
      <Pane label={`Quote ${number}`}>
        <Marked text={text.slice(from, end + CONTEXT)} span={{ start: start - from, end: end - from }} />
      </Pane>
    </>
  );
}

/** One key with its quotes and every accepted alternative. */
export function KeyPage({ bench, item }: { bench: Bench; item: ReviewedKey }): VNode {
  const { api, docs, items } = bench;
  const at = items.indexOf(item);
  const steps = <Steps label="Keys" back={keyPath(items[at - 1])} next={keyPath(items[at + 1])} />;
  const title = `Key ${at + 1} of ${items.length}`;
  return (
    <Layout api={api} title={title} bench={bench} tools={steps}>
      <main class="cell two">
        <div class="heading">
          <h1>{title}</h1>
          <span class="aside">{item.key}</span>
          <Status item={item} />
          {item.lapsed && <p class="notice">{item.lapsed}</p>}
        </div>
        <div class="column">
          <Block title="Question">
            <p class="question">{item.question}</p>
          </Block>
          {item.accepted.map(([label, lines]) => (
            <Block key={label} title={label}>
              <pre class="truth">{lines.join("\n")}</pre>
            </Block>
          ))}
          <CorrectionFields bench={bench} item={item} />
        </div>
        <div class="column">
          <Block title={item.citations.length > 1 ? `${item.citations.length} quotes` : "Quote"}>
            {item.citations.map((citation, number) => (
              <Quote key={`${citation.page} ${citation.start}`} docs={docs} citation={citation} number={number + 1} />
            ))}
          </Block>
        </div>
      </main>
      <footer>
        <Decisions bench={bench} item={item} />
      </footer>
    </Layout>
  );
}
