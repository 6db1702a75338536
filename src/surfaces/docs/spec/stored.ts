import type { Doc } from "../../../records/corpus.js";
import { InputError } from "../../../util/errors.js";
import { inlineSpecs } from "./inline.js";
import { relocate } from "./relocate.js";
import { readSpec } from "./spec.js";
import type { Spec } from "./structure.js";

const read = new WeakMap<Doc, Spec>();

let fetched: { source: string; url: string; spec: Spec } | undefined;

/** Keeps the description that a fetch read last, since its contract is usually built next. */
export function handOver(source: string, url: string, spec: Spec): void {
  fetched = { source, url, spec };
}

function takeOver({ source, url, parts }: Doc): Spec | undefined {
  if (!fetched || fetched.url !== url || fetched.source !== source || parts) return undefined;
  const { spec } = fetched;
  fetched = undefined;
  return spec;
}

function parse(doc: Doc, source: string): Spec | undefined {
  const whole = takeOver(doc) ?? readSpec(source, doc);
  if (whole) return whole;
  const inline = inlineSpecs(source, doc).map(({ spec }) => spec);
  return inline.find(({ text }) => text === doc.text) ?? inline.find(({ title }) => title === doc.title);
}

/** The structure of a page of kind `openapi`, from its source, with spans in the page's text. */
export function specIn(doc: Doc): Spec | undefined {
  if (doc.kind !== "openapi") return undefined;
  const spec = read.get(doc) ?? (doc.source === undefined ? undefined : parse(doc, doc.source));
  if (!spec) {
    throw new InputError(
      `The source of the OpenAPI description ${doc.url} is missing or damaged (corpus/bodies/${doc.body}). Restore that file, or fetch the docs again.`,
    );
  }
  const placed = spec.text === doc.text ? spec : relocate(spec, doc.text);
  read.set(doc, placed);
  return placed;
}
