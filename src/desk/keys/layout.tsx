import type { ComponentChildren, VNode } from "preact";
import { type ReviewedKey, statusOf } from "../../tasks/review/keys.js";
import { Frame, Undo } from "../layout.js";
import type { Bench } from "./bench.js";

export function Status({ item }: { item: ReviewedKey }): VNode {
  const tone = item.review?.decision ?? (item.confirmed ? "upheld" : "unsure");
  return <span class={`tag ${tone}`}>{statusOf(item)}</span>;
}

function Standing({ bench: { who, items, token } }: { bench: Bench }): VNode {
  const done = items.filter(({ review }) => review).length;
  const open = items.filter(({ confirmed, review }) => !confirmed && !review).length;
  return (
    <>
      <span class="who">{who.kind === "person" ? who.reviewer : `${who.reviewer} (${who.kind})`}</span>
      <span class="progress">
        <progress value={done} max={Math.max(1, items.length)} aria-label="Keys reviewed" />
        <a id="count" href="/summary" data-key="s">
          {done} of {items.length} reviewed, {open} unconfirmed
        </a>
      </span>
      <Undo action={`/undo?seat=${token}`} />
    </>
  );
}

interface LayoutProps {
  api: string;
  title: string;
  bench?: Bench;
  /** More for the header. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Layout({ api, title, bench, tools, children }: LayoutProps): VNode {
  const header = (
    <>
      <strong>Keys of {api}</strong>
      {bench && <Standing bench={bench} />}
      {tools}
    </>
  );
  return (
    <Frame title={`${title} · keys of ${api}`} token={bench?.token} header={header}>
      {children}
    </Frame>
  );
}
