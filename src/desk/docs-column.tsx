import type { VNode } from "preact";
import { type PageReader, pageReader } from "../audit/pages.js";
import type { Evidence, Exchange } from "../audit/records.js";
import { acceptedAnswers } from "../audit/reference.js";
import type { Receipt } from "../records/corpus.js";
import { readBody } from "../records/corpus-store.js";
import type { Citation } from "../records/task.js";
import { count, NONE } from "../records/text.js";
import type { Workspace } from "../records/workspace.js";
import { Block, locate, Marked, Pane } from "./text.js";

/** How much of a page stands on each side of its cited passage. */
const CONTEXT = 4000;
const MOST_INDEX_CHARACTERS = 20_000;

function Source({ url, page }: { url?: string | undefined; page: string }): VNode {
  return (
    <p class="source">
      {url}{" "}
      <a href={`/page/${page}`} target="_blank" rel="noreferrer">
        whole page
      </a>
    </p>
  );
}

function Cited({ citation, page }: { citation: Citation; page: PageReader }): VNode {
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

function Passages({ exchange, page, part }: { exchange: Exchange; page: PageReader; part: string }): VNode {
  const { citations, passages } = exchange;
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

function Receipts({ receipts, open }: { receipts: Receipt[]; open: boolean }): VNode {
  return (
    <details open={open}>
      <summary>{count(receipts.length, "fetch receipt")}</summary>
      <table>
        <tbody>
          {receipts.map(({ url, status, redirects, outcome, detail, type, bytes }) => (
            <tr key={url}>
              <td>{status ?? NONE}</td>
              <td>{[url, ...redirects].join(" → ")}</td>
              <td>{[outcome, detail, type, bytes !== null && count(bytes, "byte")].filter(Boolean).join(", ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Fetch({ item, workspace }: { item: Evidence; workspace: Workspace }): VNode {
  const { receipts = [], llmsTxt, subject } = item;
  const open = subject === "unreachable";
  return (
    <Block title="What the fetch saw">
      <Receipts receipts={receipts} open={open} />
      {llmsTxt && (
        <details open={open}>
          <summary>
            llms.txt: {llmsTxt.state}. {llmsTxt.evidence}
          </summary>
          <p class="source">{llmsTxt.url}</p>
          {llmsTxt.body && (
            <Pane label="llms.txt">
              <pre>{readBody(workspace, llmsTxt.body).toString("utf8").slice(0, MOST_INDEX_CHARACTERS)}</pre>
            </Pane>
          )}
        </details>
      )}
    </Block>
  );
}

export const hasDocs = ({ doc, exchanges, receipts }: Evidence): boolean => Boolean(doc || exchanges || receipts);

/** What the docs say, and how much of that the model saw. */
export function DocsColumn({ item, workspace }: { item: Evidence; workspace: Workspace }): VNode {
  const { doc, expected = "", exchanges = [], receipts } = item;
  const page = pageReader(workspace);
  return (
    <>
      {doc && (
        <Block title="What the model was shown">
          <Marked text={doc} span={locate(doc, ...acceptedAnswers(expected))} />
        </Block>
      )}
      {exchanges.map((exchange, at) => (
        <Passages
          key={exchange.question}
          exchange={exchange}
          page={page}
          part={exchanges.length > 1 ? `, question ${at + 1}` : ""}
        />
      ))}
      {receipts && <Fetch item={item} workspace={workspace} />}
    </>
  );
}
