import type { Span } from "../../../util/span.js";
import { count } from "../../../util/text.js";
import { PastSpecLimit, SPEC_LIMITS } from "./limits.js";

export class TooLong extends PastSpecLimit {
  constructor() {
    super(`expands past the limit of ${count(SPEC_LIMITS.renderedCharacters, "character")}`);
  }
}

/** A text that is written line by line, and says where each line went. */
export class Sheet {
  readonly #pieces: string[] = [];
  #length = 0;
  #gap = "";

  get end(): number {
    return this.#length;
  }

  get text(): string {
    return `${this.#pieces.join("")}\n`.toWellFormed();
  }

  line(text: string): Span {
    const start = this.#length + this.#gap.length;
    this.#pieces.push(this.#gap, text);
    this.#length = start + text.length;
    this.#gap = "\n";
    if (this.#length > SPEC_LIMITS.renderedCharacters) throw new TooLong();
    return { start, end: this.#length };
  }

  /** Leaves an empty line before the next one. */
  gap(): void {
    if (this.#length > 0) this.#gap = "\n\n";
  }

  paragraph(text: string): Span {
    this.gap();
    const span = this.line(text);
    this.gap();
    return span;
  }
}
