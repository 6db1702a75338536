// The whole requests and responses that a description shows.
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { annotationsOf } from "./keywords.js";
import type { Resolver } from "./resolver.js";

/** Further ones would crowd the reference out of a reader's passages. */
const MOST_BODIES = 2;
const LONGEST_EXAMPLE = 1200;

/** The value of a request's body, or a program or command that sends a request. */
export type Example = { body: unknown; label: string } | { code: string };

/** Those of a media type object, or else of its schema. */
export function examplesIn(resolver: Resolver, media: Node): unknown[] {
  const named = Object.values(nodeOf(media.examples)).map((each) => {
    const { value, dataValue } = resolver.node(each) ?? {};
    return value ?? dataValue;
  });
  const own = listOf(annotationsOf({ example: media.example, examples: named }).examples);
  return own.length > 0 ? own : listOf(annotationsOf(resolver.node(media.schema) ?? {}).examples);
}

/** The names and summaries of the examples that have them, by their values as JSON. */
function labelsOf(resolver: Resolver, bodies: readonly Node[]): Map<string, string> {
  const named = bodies.flatMap((media) => Object.entries(nodeOf(media.examples)));
  return new Map(
    named.map(([name, each]) => {
      const { value, dataValue, summary } = resolver.node(each) ?? {};
      return [JSON.stringify(value ?? dataValue), `${name} ${textOf(summary)}`];
    }),
  );
}

export function requestExamples(resolver: Resolver, operation: Node, bodies: readonly Node[]): Example[] {
  const values = new Map(
    bodies.flatMap((media) => examplesIn(resolver, media)).map((each) => [JSON.stringify(each), each]),
  );
  const shown = [...values].filter(([text]) => text.length <= LONGEST_EXAMPLE).slice(0, MOST_BODIES);
  const samples = listOf(operation["x-codeSamples"] ?? operation["x-code-samples"])
    .map((sample) => textOf(nodeOf(sample).source).trim())
    .filter((source) => source !== "" && source.length <= LONGEST_EXAMPLE);
  const code = samples.find((source) => /\bcurl\b/.test(source)) ?? samples[0];
  const labels = labelsOf(resolver, bodies);
  return [
    ...shown.map(([text, body]) => ({ body, label: labels.get(text) ?? "" })),
    ...(code === undefined ? [] : [{ code }]),
  ];
}
