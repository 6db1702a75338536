// What needs are read from, and how far the docs' structure can show that something is not there.
import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { SpecOperation } from "../../surfaces/docs/spec/structure.js";
import { sumBy } from "../../util/collections.js";
import { isForeignText } from "../goal.js";
import { type SpecSource, specsIn } from "../openapi/sources.js";
import { type Block, blocksOf, plain } from "../pages/blocks.js";
import { isParameter, segmentsOf } from "../paths.js";
import { homeOf } from "./finding.js";
import { inputsOf, isExplained, namesIn } from "./inputs.js";

export interface Text {
  doc: Doc;
  block: Block;
}

/** An operation as its OpenAPI description has it. */
export interface Declared extends Pick<SpecSource, "cite" | "doc"> {
  operation: SpecOperation;
}

/** About two sentences: a welcome and a link. Any more may say what no rule would notice. */
const MOST_IDLE_CHARACTERS = 300;
/** The resources on which an input must be explained for a reader to expect the same on others. */
const CONVENTION = 5;
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}{2}/u;

/** The last fixed word of a path, which the operations on one resource share. */
const resourceOf = (path: string): string =>
  segmentsOf(path)
    .findLast((segment) => !segment.startsWith("{"))
    ?.replace(/\.\w+$/, "") ?? "";

export class Ground {
  readonly specs: SpecSource[];
  /** The blocks of the pages of prose, and of the specs' introductions. */
  readonly texts: Text[];
  /** The names that stand in those blocks' sentences and tables, where a common input may be explained. */
  readonly names: Set<string>;
  /** All that the docs say stands in a spec or in the lines that name operations, and every page was read. */
  readonly isStructured: boolean;
  /** Most operations declare the body of a response. */
  readonly declaresBodies: boolean;
  /** By an input's name, the resources on which some operation explains it. */
  readonly #explained = new Map<string, Set<string>>();
  readonly #prose: Doc[];
  readonly #declared = new Map<string, Declared>();

  /** `unread` has the pages that are linked and were not read. */
  constructor(
    readonly account: Account,
    readonly docs: readonly Doc[],
    readonly unread: readonly string[],
  ) {
    this.specs = specsIn([...docs]);
    for (const { spec, doc, cite } of this.specs)
      for (const operation of spec.operations)
        this.#declared.set(`${doc.hash} ${cite(operation).start}`, { operation, doc, cite });
    const pages = docs.filter(({ kind }) => kind !== "openapi" && kind !== "graphql");
    this.#prose = pages.filter(({ role }) => role !== "index");
    const introductions = this.specs
      .filter(({ doc }) => doc.kind === "openapi")
      .flatMap(({ doc, spec }) =>
        blocksOf(doc)
          .filter(({ start, end }) => start >= spec.description.start && end <= spec.description.end)
          .map((block) => ({ doc, block })),
      );
    const prose = pages.flatMap((doc) => blocksOf(doc).map((block) => ({ doc, block })));
    this.texts = [...introductions, ...prose];
    const general = this.texts.filter(({ block }) => block.kind !== "code" && block.kind !== "heading");
    this.names = new Set(general.flatMap(({ block }) => namesIn(block.text)));
    const { operations, definitions } = account;
    for (const { path, forms } of operations)
      for (const input of inputsOf(forms, definitions).filter((each) => isExplained(each, definitions)))
        this.#explained.set(input.name, (this.#explained.get(input.name) ?? new Set()).add(resourceOf(path)));
    const bodied = account.operations.filter(({ responses }) =>
      responses.some(({ status, schema }) => status.startsWith("2") && schema !== undefined),
    );
    this.declaresBodies = 2 * bodied.length > account.operations.length;
    const isForeign = docs.some(({ text }) => isForeignText(text) || OTHER_SCRIPT.test(text.slice(0, 300)));
    this.isStructured = unread.length === 0 && !isForeign && this.#idleCharacters(prose) <= MOST_IDLE_CHARACTERS;
  }

  /** Of the prose, less its headings and the short lines that name an operation. */
  #idleCharacters(prose: readonly Text[]): number {
    const isRoute = (line: string): boolean =>
      line.length < 100 && /\b(?:GET|POST|PUT|PATCH|DELETE)\b.{0,6}\//.test(line);
    const lines = prose.filter(({ block }) => block.kind !== "heading").flatMap(({ block }) => block.text.split("\n"));
    return sumBy(lines, (line) => (isRoute(line) ? 0 : plain(line.slice(0, 2 * MOST_IDLE_CHARACTERS)).length));
  }

  /** On the same resource, or on so many that it is a convention of the API. */
  isExplainedElsewhere(input: string, path: string): boolean {
    const resources = this.#explained.get(input) ?? new Set();
    return resources.has(resourceOf(path)) || resources.size >= CONVENTION;
  }

  declared(operation: Operation): Declared | undefined {
    const { page, start } = homeOf(operation);
    return this.#declared.get(`${page} ${start}`);
  }

  /** Whether a page of prose, read or not, may say more of an operation than its spec does. */
  mayAddTo(operation: Operation): boolean {
    if (this.isStructured) return false;
    if (operation.source !== "spec") return true;
    const word = segmentsOf(operation.path).findLast((segment) => !isParameter(segment)) ?? "";
    const named = operation.protocol === "graphql" ? word : `/${word}`;
    return this.#prose.some(({ text }) => text.includes(named)) || this.unread.some((url) => url.includes(word));
  }
}
