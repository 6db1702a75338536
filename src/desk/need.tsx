// A need that the docs are blamed for, and the docs to check it against.

import type { VNode } from "preact";
import type { Evidence } from "../audit/records.js";
import { corpusOf, quotesOf } from "../audit/rulings/need-quotes.js";
import { type PageReader, pageReader } from "../audit/rulings/pages.js";
import type { Page } from "../records/corpus.js";
import type { Need } from "../records/needs.js";
import type { Workspace } from "../records/workspace.js";
import type { Span } from "../util/span.js";
import { count, escapeRegExp } from "../util/text.js";
import { Cited, Source } from "./docs-column.js";
import { Key } from "./layout.js";
import { cellPath, type Seat } from "./seat.js";
import { Block, Marked, Pane } from "./text.js";

const MOST_HITS = 100;
const CONTEXT = 200;

const SOURCES: Record<Need["source"], string> = {
  spec: "Settled by the structure of a spec.",
  author: "Settled by the author's reading.",
  rules: "Settled by a rule for prose.",
};

export function NeedColumn({ item, need, workspace }: { item: Evidence; need: Need; workspace: Workspace }): VNode {
  const page = pageReader(workspace);
  return (
    <>
      <Block title={`The need: ${need.need}`}>
        <p class="question">{item.question}</p>
      </Block>
      <Block title={`Why it counts as ${need.state}`}>
        <p>{need.reason}</p>
        {need.lacking?.length ? <p>Lacking: {need.lacking.join(", ")}</p> : null}
        <p class="aside">{SOURCES[need.source]}</p>
      </Block>
      {quotesOf(need).map(({ title, citations }) => (
        <Block key={title} title={title}>
          {citations.map((citation) => (
            <Cited key={`${citation.page} ${citation.start}`} citation={citation} page={page} />
          ))}
        </Block>
      ))}
    </>
  );
}

interface Hit extends Span {
  page: Page;
}

/** Where any of the phrases between "|" stands, in any case. */
function search(pages: readonly Page[], read: PageReader, find: string): Hit[] {
  const phrases = find
    .split("|")
    .map((phrase) => phrase.trim())
    .filter(Boolean);
  if (phrases.length === 0) return [];
  const literal = (phrase: string): string => escapeRegExp(phrase).replace(/\s+/g, "\\s+");
  const pattern = new RegExp(phrases.map(literal).join("|"), "gi");
  return pages.flatMap((page) =>
    Array.from(read(page.hash).matchAll(pattern), ({ index, 0: text }) => ({
      page,
      start: index,
      end: index + text.length,
    })),
  );
}

function Hits({ hits, read }: { hits: Hit[]; read: PageReader }): VNode {
  return (
    <>
      {hits.slice(0, MOST_HITS).map(({ page, start, end }) => {
        const from = Math.max(0, start - CONTEXT);
        return (
          <div key={`${page.url} ${start}`}>
            <Source url={page.url} page={page.hash} />
            <Marked text={read(page.hash).slice(from, end + CONTEXT)} span={{ start: start - from, end: end - from }} />
          </div>
        );
      })}
    </>
  );
}

interface DocsProps {
  seat: Seat;
  item: Evidence;
  find: string;
}

/** Every stored page of the scan, with a search of their text. */
export function StoredDocs({ seat, item, find }: DocsProps): VNode {
  const { workspace } = seat.audit;
  const { pages, findings } = corpusOf(workspace, item);
  const read = pageReader(workspace);
  const hits = search(pages, read, find);
  const toMend = pages.find(({ url }) => url === item.need?.page?.split("#")[0]);
  return (
    <>
      <Block title="Search the docs">
        <form id="find" class="name" action={cellPath(seat, item).split("?")[0]}>
          <input type="hidden" name="auditor" value={seat.who.auditor} />
          <label class="note">
            <Key>f</Key>
            <input name="find" data-key="f" value={find} placeholder="rate limit | 429" aria-label="Search the docs" />
          </label>
          <button type="submit">Search</button>
        </form>
        <div id="found" aria-live="polite">
          {find.trim() && (
            <p class="aside">
              {count(hits.length, "match", "matches")} in {count(pages.length, "stored page")}
              {hits.length > MOST_HITS && `; the first ${MOST_HITS} are shown`}.
            </p>
          )}
          {hits.length > 0 && (
            <Pane label="Matches" tall>
              <Hits hits={hits} read={read} />
            </Pane>
          )}
        </div>
      </Block>
      {toMend && (
        <Block title="The page to mend">
          <Source url={toMend.url} page={toMend.hash} />
        </Block>
      )}
      <Block title={`The docs as they were stored: ${count(pages.length, "page")}`}>
        <Pane label="Stored pages">
          {pages.map(({ url, title, role, hash }) => (
            <Source key={url} url={`${title} (${role}) ${url}`} page={hash} />
          ))}
        </Pane>
        {findings.length > 0 && (
          <details>
            <summary>{count(findings.length, "remark")} of the fetch</summary>
            {findings.map(({ url, message }) => (
              <p key={`${url} ${message}`} class="aside">
                {[url, message].filter(Boolean).join(": ")}
              </p>
            ))}
          </details>
        )}
      </Block>
    </>
  );
}
