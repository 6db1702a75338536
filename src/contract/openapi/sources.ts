import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { trySpec } from "../../surfaces/docs/spec/inline.js";
import { specIn } from "../../surfaces/docs/spec/stored.js";
import type { Spec } from "../../surfaces/docs/spec/structure.js";
import type { Span } from "../../util/span.js";
import { blocksOf } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";

/** An OpenAPI description, and how to cite a part of it. */
export interface SpecSource {
  spec: Spec;
  doc: Doc;
  cite: (span: Span) => Citation;
}

/** Hosted docs often end an operation's page with a description of that one operation, in a code block. */
function embeddedSpecs(doc: Doc): SpecSource[] {
  const declares = (text: string): boolean => /\bopenapi"?: ?["']?3/.test(text);
  const blocks = declares(doc.text) ? blocksOf(doc).filter(({ kind, text }) => kind === "code" && declares(text)) : [];
  return blocks.flatMap((block) => {
    const spec = trySpec(block.text);
    return spec?.operations.length === 1 ? { spec, doc, cite: () => cite(doc, block) } : [];
  });
}

/** Whole descriptions first, then embedded ones. */
export function specsIn(docs: Doc[]): SpecSource[] {
  const whole = docs.flatMap((doc) => {
    const spec = specIn(doc);
    return spec ? { spec, doc, cite: (span: Span) => cite(doc, span) } : [];
  });
  return [...whole, ...docs.filter(({ kind }) => kind !== "openapi").flatMap(embeddedSpecs)];
}
