// Docs and answers are only ever shown as text.
import type { ComponentChildren, VNode } from "preact";

export interface Span {
  start: number;
  end: number;
}

/** Where the first of these words stands in a text, if any does. */
export function locate(text: string, ...words: (string | undefined)[]): Span | undefined {
  const word = words.find((each) => each && text.includes(each));
  return word ? { start: text.indexOf(word), end: text.indexOf(word) + word.length } : undefined;
}

export function Marked({ text, span }: { text: string; span?: Span | undefined }): VNode {
  if (!span || span.end <= 0 || span.start >= text.length) return <pre>{text}</pre>;
  const start = Math.max(0, span.start);
  return (
    <pre>
      {text.slice(0, start)}
      <mark>{text.slice(start, span.end)}</mark>
      {text.slice(span.end)}
    </pre>
  );
}

/** A box that scrolls by itself, and that the script turns to its first mark. */
export function Pane({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section class="pane" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

export function Block({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="block">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
