// Docs and answers are only ever shown as text.
import type { ComponentChildren, VNode } from "preact";
import type { Span } from "../util/span.js";

const isWordCharacter = (character: string | undefined): boolean => /[\p{L}\p{N}]/u.test(character ?? "");

/** Where the first of these phrases stands in a text, and not as part of a longer word or number. */
export function locate(text: string, ...phrases: (string | undefined)[]): Span | undefined {
  for (const phrase of phrases) {
    if (!phrase) continue;
    for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + 1)) {
      const end = start + phrase.length;
      if (!isWordCharacter(text[start - 1]) && !isWordCharacter(text[end])) return { start, end };
    }
  }
  return undefined;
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
export function Pane({ label, tall, children }: { label: string; tall?: boolean; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section class={tall ? "pane tall" : "pane"} tabIndex={0} aria-label={label}>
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
