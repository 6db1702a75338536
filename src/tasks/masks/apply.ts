import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { sha256 } from "../../util/hash.js";
import { CommandNames, isCommandName } from "./command-names.js";
import { AS_NAME, isInPath, standsAsName } from "./position.js";
import { type Insertion, partsOf, type Token, tokensOf } from "./tokens.js";

/** A name and its mask, which is the name and a tag. With a leading slash, both hold only in a path; see also `AS_NAME`. */
export type Mask = [name: string, mask: string];

export function withInsertions(text: string, insertions: readonly Insertion[]): string {
  let from = 0;
  let result = "";
  for (const { end, tag } of insertions) {
    result += text.slice(from, end) + tag;
    from = end;
  }
  return result + text.slice(from);
}

/** The one way in which masks reach any text, so that docs, keys and references agree. */
export class Masker {
  private readonly tags: Map<string, string>;
  private readonly commands: CommandNames | undefined;

  constructor(masks: readonly Mask[]) {
    this.tags = new Map(masks.map(([name, mask]) => [name, mask.slice(name.length)]));
    this.commands = masks.some(([name]) => isCommandName(name)) ? new CommandNames(this.tags) : undefined;
  }

  private readonly isMasked = (word: string): boolean => this.tags.has(word) || this.tags.has(`/${word}`);

  private insertion(text: string, { start, end }: Token, name: string): Insertion {
    const tag = this.tags.get(name) as string;
    // The tag's separator is escaped as the name's own are.
    const slashes = /\\+(?=[_-])/.exec(text.slice(start, end))?.[0] ?? "";
    return { name, start, end, tag: slashes + tag };
  }

  /** In the order of the text. */
  insertions(text: string): Insertion[] {
    if (this.commands) return this.commands.in(text);
    const found: Insertion[] = [];
    for (const token of tokensOf(text, this.isMasked)) {
      const { word, fixed } = token;
      if (fixed) continue;
      if (this.tags.has(word)) found.push(this.insertion(text, token, word));
      else if (this.tags.has(`/${word}`) && isInPath(text, token, this.isMasked)) {
        found.push(this.insertion(text, token, `/${word}`));
      } else if (this.tags.has(AS_NAME + word) && standsAsName(text, token)) {
        found.push(this.insertion(text, token, AS_NAME + word));
      } else {
        for (const part of partsOf(text, token)) {
          if (this.tags.has(part.word)) found.push(this.insertion(text, part, part.word));
        }
      }
    }
    return found;
  }

  readonly mask = (text: string): string => withInsertions(text, this.insertions(text));
}

/** A masked page, and the tags that it gained. */
export interface MaskedPage {
  doc: Doc;
  insertions: Insertion[];
}

/** A masked page is for reading. It loses a spec's files, which still hold every name. */
export function maskPage({ source: _source, parts: _parts, ...doc }: Doc, masker: Masker): MaskedPage {
  const insertions = masker.insertions(doc.text);
  const text = withInsertions(doc.text, insertions);
  return {
    doc: { ...doc, url: masker.mask(doc.url), title: masker.mask(doc.title), text, hash: sha256(text) },
    insertions,
  };
}

/** The same passage on the masked page. */
export function moveCitation(citation: Citation, { doc, insertions }: MaskedPage): Citation {
  let { start, end } = citation;
  for (const each of insertions) {
    if (each.end > citation.end) break;
    if (each.end <= citation.start) start += each.tag.length;
    end += each.tag.length;
  }
  return { url: doc.url, page: doc.hash, start, end, quote: doc.text.slice(start, end) };
}

/** The docs that twins are asked on, in the same order. */
export function maskDocs(docs: readonly Doc[], masks: readonly Mask[]): Doc[] {
  const masker = new Masker(masks);
  return docs.map((doc) => maskPage(doc, masker).doc);
}
