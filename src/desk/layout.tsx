import type { ComponentChildren, VNode } from "preact";
import { describeLimit } from "../audit/conclusion/paragraph.js";
import { ICON } from "../notebook/render/style.js";
import type { StandingRuling } from "../records/ruling.js";
import { actionFor, pathFor, type Seat } from "./seat.js";

export function Key({ children }: { children: string }): VNode {
  return <kbd>{children}</kbd>;
}

export function RulingLabel({ line }: { line: Pick<StandingRuling, "ruling" | "cause"> }): VNode {
  return <span class={`tag ${line.ruling}`}>{[line.ruling, line.cause].filter(Boolean).join(" · ")}</span>;
}

/** The script shows this while something is chosen or typed that is not on disk. */
export function Unsaved(): VNode {
  return (
    <span id="unsaved">
      <b>Not saved</b>
      <button type="button" id="discard" data-key="Escape">
        <Key>Esc</Key> Discard
      </button>
    </span>
  );
}

export function Undo({ action }: { action: string }): VNode {
  return (
    <form method="post" action={action}>
      <button type="submit" data-key="z">
        <Key>z</Key> Undo
      </button>
    </form>
  );
}

export function Steps({ label, back, next }: Record<"label" | "back" | "next", string>): VNode {
  return (
    <nav aria-label={label}>
      <a class="button" href={back} data-key="k ArrowLeft">
        <Key>k</Key> Back
      </a>
      <a class="button" href={next} data-key="j ArrowRight">
        <Key>j</Key> Next
      </a>
    </nav>
  );
}

export const PROBLEM = "That did not work";

/** The script reads `#problem`, to show it without leaving the page. */
export function Problem({ message }: { message: string }): VNode {
  return (
    <main>
      <h1>{PROBLEM}</h1>
      <p id="problem">{message}</p>
      <a href="/">Back to the desk</a>
    </main>
  );
}

function Standing({ seat }: { seat: Seat }): VNode {
  const { who, own, items, frozen } = seat;
  const { limit } = seat.audit.plan;
  return (
    <>
      <span class="who">
        {who.auditor} · {who.kind === "person" ? who.role : `${who.role} (${who.kind})`}
        {frozen && " · signed off"}
      </span>
      {limit !== undefined && <span class="who">Sequential test: is the error rate below {describeLimit(limit)}?</span>}
      <span class="progress">
        <progress value={own.size} max={Math.max(1, items.length)} aria-label="Cells ruled" />
        <a id="count" href={pathFor(seat, "/summary")} data-key="s">
          {own.size} of {items.length} ruled
        </a>
      </span>
      {!frozen && <Undo action={actionFor(seat, "/undo")} />}
    </>
  );
}

interface LayoutProps {
  id: string;
  title: string;
  seat?: Seat;
  /** More for the header. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** What every page of a desk has. */
export function Frame({
  title,
  token,
  header,
  children,
}: {
  title: string;
  token: string | undefined;
  header: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(ICON)}`} />
        <link rel="stylesheet" href="/desk.css" />
        <script type="module" src="/desk.js" />
      </head>
      <body data-seat={token}>
        <header>{header}</header>
        <p id="alert" role="alert" />
        {children}
      </body>
    </html>
  );
}

export function Layout({ id, title, seat, tools, children }: LayoutProps): VNode {
  const header = (
    <>
      <strong>Audit {id}</strong>
      {seat && <Standing seat={seat} />}
      {tools}
    </>
  );
  return (
    <Frame title={`${title} · audit ${id}`} token={seat?.token} header={header}>
      {children}
    </Frame>
  );
}
