import type { VNode } from "preact";
import type { Evidence, FrozenExchange } from "../audit/records.js";
import { type PageReader, pageReader } from "../audit/rulings/pages.js";
import { acceptedAnswers } from "../checks/references.js";
import { describeAnswerPlace, describeSteps } from "../evidence/path.js";
import type { Citation } from "../records/task.js";
import type { Workspace } from "../records/workspace.js";
import { count } from "../util/text.js";
import { LlmsTxt, Receipts } from "./fetched.js";
import { Block, locate, Marked, Pane } from "./text.js";

/** How much of a page stands on each side of its cited passage. */
const CONTEXT = 4000;

export function Source({ url, page }: { url?: string | undefined; page: string }): VNode {
  return (
    <p class="source">
      {url}{" "}
      <a href={`/page/${page}`} target="_blank" rel="noreferrer">
        whole page
      </a>
    </p>
  );
}

export function Cited({ citation, page }: { citation: Citation; page: PageReader }): VNode {
  const { start, end } = citation;
  const from = Math.max(0, start - CONTEXT);
  return (
    <>
      <Source {...citation} />
      <Pane label={`Cited passage at ${citation.url}, character ${start}`}>
        <Marked text={page(citation.page).slice(from, end + CONTEXT)} span={{ start: start - from, end: end - from }} />
      </Pane>
    </>
  );
}

function Passages({ exchange, page, part }: { exchange: FrozenExchange; page: PageReader; part: string }): VNode {
  const { citations, passages, path } = exchange;
  const [first, ...more] = citations.map((c) => <Cited key={`${c.page} ${c.start}`} citation={c} page={page} />);
  return (
    <>
      <Block title={`The cited passage${part}`}>
        {first}
        {more.length > 0 && (
          <details>
            <summary>{count(more.length, "further citation")}</summary>
            {more}
          </details>
        )}
      </Block>
      {path && (
        <Block title={`The reader's path${part}`}>
          <ol class="path">
            {describeSteps(path).map((step, at) => (
              <li key={at}>{step}</li>
            ))}
          </ol>
          <p class="aside">{describeAnswerPlace(path)}</p>
        </Block>
      )}
      {passages.length > 0 && (
        <Block title={`What the model was shown${part}`}>
          <Pane label={`Passages shown${part}`}>
            {passages.map(({ start, end, ...source }) => {
              const cited = citations.find((c) => c.page === source.page && c.start < end && c.end > start);
              const span = cited && { start: cited.start - start, end: cited.end - start };
              return (
                <div key={`${source.page} ${start}`}>
                  <Source {...source} />
                  <Marked text={page(source.page).slice(start, end)} span={span} />
                </div>
              );
            })}
          </Pane>
        </Block>
      )}
    </>
  );
}

export const hasDocs = ({ doc, exchanges, receipts, need }: Evidence): boolean =>
  Boolean(doc || exchanges || receipts || need);

/** What the docs say, and how much of that the model saw. */
export function DocsColumn({ item, workspace }: { item: Evidence; workspace: Workspace }): VNode {
  const { doc, expected = "", exchanges = [], receipts, llmsTxt, permit } = item;
  const page = pageReader(workspace);
  return (
    <>
      {doc && (
        <Block title="What the model was shown">
          <Pane label="The docs shown" tall>
            <Marked text={doc} span={locate(doc, ...acceptedAnswers(expected))} />
          </Pane>
        </Block>
      )}
      {permit?.passages.map(({ author, citation }) => (
        <Block key={`${citation.page} ${citation.start}`} title={`The passage that permits it, found by ${author}`}>
          <Cited citation={citation} page={page} />
        </Block>
      ))}
      {exchanges.map((exchange, at) => (
        <Passages
          key={exchange.question}
          exchange={exchange}
          page={page}
          part={(item.twin ? ", masked" : "") + (exchanges.length > 1 ? `, question ${at + 1}` : "")}
        />
      ))}
      {receipts && (
        <Block title="What the fetch saw">
          <details>
            <summary>{count(receipts.length, "fetch receipt")}</summary>
            <Receipts receipts={receipts} />
          </details>
          {llmsTxt && (
            <details>
              <summary>llms.txt: {llmsTxt.state}</summary>
              <LlmsTxt signal={llmsTxt} workspace={workspace} />
            </details>
          )}
        </Block>
      )}
    </>
  );
}
