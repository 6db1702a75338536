import { createHash } from "node:crypto";

// No vowels, so that no tag spells a word; no `v`, which would read as a version; none that look alike.
const LETTERS = "bcdfghjkmnpqrstwxz";
const DIGITS = "23456789";
const SHORTEST = 3;
const LONGEST = 8;
const LIKE_A_TAG = /(?<=[_-])[a-z]\d[a-z](?:\d[a-z]){0,2}\d?/gi;

/** Draws a tag such as `k7q` for each name. It depends on the seed and that name alone, unless it is taken. */
export class Tags {
  private readonly seed: string;
  private readonly taken = new Set<string>();
  private readonly drawn = new Map<string, string>();

  constructor(seed: string, texts: readonly string[]) {
    this.seed = seed;
    for (const text of texts) {
      for (const [found] of text.matchAll(LIKE_A_TAG)) {
        for (let length = SHORTEST; length <= found.length; length++)
          this.taken.add(found.slice(0, length).toLowerCase());
      }
    }
  }

  /** A name has one tag in any case, and in a path or out of one. */
  of(spelling: string): string {
    const name = spelling.replace(/^\//, "").toLowerCase();
    let tag = this.drawn.get(name);
    for (let attempt = 0; tag === undefined; attempt++) {
      const bytes = createHash("sha256").update(`${this.seed}\n${name}\n${attempt}`).digest();
      const next = [...bytes.subarray(0, Math.min(LONGEST, SHORTEST + (attempt >> 1)))]
        .map((byte, at) => (at % 2 === 0 ? LETTERS[byte % LETTERS.length] : DIGITS[byte % DIGITS.length]))
        .join("");
      if (!this.taken.has(next)) tag = next;
    }
    this.taken.add(tag);
    this.drawn.set(name, tag);
    return tag;
  }
}

/** In the name's own style: `page_size_k7q`, `PAGE_SIZE_K7Q`, `X-Api-Key-K7Q`, `account-id-k7q`. */
export function withTag(name: string, tag: string): string {
  const isUpper = !/[a-z]/.test(name) || /-[A-Z][^-]*$/.test(name);
  return `${name}${name.includes("-") ? "-" : "_"}${isUpper ? tag.toUpperCase() : tag}`;
}
