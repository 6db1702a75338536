// What the fetch saw. Bodies are shown as the text that was received, never rendered.
import type { VNode } from "preact";
import type { Evidence } from "../audit/records.js";
import type { Receipt } from "../records/corpus.js";
import { readBody } from "../records/corpus-store.js";
import type { Workspace } from "../records/workspace.js";
import { count, NONE } from "../util/text.js";
import { Block, Pane } from "./text.js";

const MOST_BYTES = 20_000;

function Body({ hash, label, workspace }: { hash: string; label: string; workspace: Workspace }): VNode {
  const bytes = readBody(workspace, hash);
  return (
    <Pane label={label}>
      <pre>{bytes.toString("utf8", 0, MOST_BYTES) + (bytes.length > MOST_BYTES ? "\n[…]" : "")}</pre>
    </Pane>
  );
}

export function Receipts({ receipts }: { receipts: Receipt[] }): VNode {
  return (
    <table>
      <tbody>
        {receipts.map(({ url, status, redirects, outcome, detail, bytes, body }) => (
          <tr key={url}>
            <td>{status ?? NONE}</td>
            <td>
              {[url, ...redirects].join(" → ")}
              {status !== 404 && (
                <div class="aside">
                  {[outcome, detail].filter(Boolean).join(": ")}{" "}
                  {body && (
                    <a href={`/body/${body}`} target="_blank" rel="noreferrer">
                      {count(bytes ?? 0, "byte")}
                    </a>
                  )}
                </div>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LlmsTxt({
  signal,
  workspace,
}: {
  signal: NonNullable<Evidence["llmsTxt"]>;
  workspace: Workspace;
}): VNode {
  return (
    <>
      <p class="source">{[signal.url, signal.evidence].filter(Boolean).join(": ")}</p>
      {signal.body && <Body hash={signal.body} label="llms.txt" workspace={workspace} />}
    </>
  );
}

/** The grounds for a verdict of unreachable docs. */
export function Verdict({ item, workspace }: { item: Evidence; workspace: Workspace }): VNode {
  const { reason, llmsTxt, receipts = [] } = item;
  const [entry] = receipts;
  // The reason starts with the address that gave nothing.
  const blamed = receipts.find(({ url }) => reason?.includes(`${url}: `));
  const robots = receipts.filter(({ outcome }) => outcome === "robots-file" && reason?.includes("robots.txt"));
  const sent = (shown: (Receipt | undefined)[]): VNode[] =>
    shown.flatMap((receipt) =>
      receipt?.body ? (
        <Block key={receipt.url} title={`What ${receipt.url} sent`}>
          <Body hash={receipt.body} label={receipt.url} workspace={workspace} />
        </Block>
      ) : (
        []
      ),
    );
  const leading = [...robots, blamed].filter((receipt) => receipt?.body !== llmsTxt?.body);
  return (
    <>
      <Block title="Why the fetch gave up">
        <p class="question">{reason}</p>
      </Block>
      {sent(leading)}
      {llmsTxt && (
        <Block title={`llms.txt: ${llmsTxt.state}`}>
          <LlmsTxt signal={llmsTxt} workspace={workspace} />
        </Block>
      )}
      {!leading.includes(entry) && entry?.body !== llmsTxt?.body && sent([entry])}
    </>
  );
}
