// The docs' own example requests, held against their own reference.

import { type CitedForm, isConfirmed, type Operation } from "../../records/contract.js";
import type { Citation } from "../../records/task.js";
import { isObject } from "../../util/objects.js";
import type { Span } from "../../util/span.js";
import { cite } from "../pages/citation.js";
import { readRequests } from "../request/read.js";
import { check, type Fault, type Fit, fitsOf } from "../validity/fit.js";
import { matchesOf } from "../validity/route.js";
import type { Schema } from "../validity/schema.js";
import { type Sent, sentOf } from "../validity/sent.js";
import { Shape } from "../validity/shape.js";
import { bareForm, definitionsOf } from "../validity/slice.js";
import { typed } from "../validity/text.js";
import { type Clash, homeOf, lineOf, opening } from "./finding.js";
import type { Declared, Ground } from "./ground.js";
import { hasExample, inputsOf } from "./inputs.js";

export interface Examples {
  /** Valid under their reference. */
  sound: Citation[];
  /** Requests to the API that no confirmed form can judge. */
  unjudged: Citation[];
  stale: Clash[];
}

/** Such a section may show a wrong request on purpose. */
const COUNTEREXAMPLE = /error|invalid|wrong|incorrect|\bbad\b|fail|deprecat|migrat|legacy|before|change ?log/i;
/** So may a request that is introduced as one that fails, or followed by its refusal. */
const REFUSED = /\b(?:refus|reject|fail|invalid|wrong|incorrect|(?:will|does|do)(?: not|n't) work)/i;
const REFUSAL = /^\W{0,4}(?:HTTP\/[\d.]+ 4\d\d\b|4\d\d [A-Z])/m;
/** A value that lists the choices, as in "oak|ash", belongs to a template. */
const CHOICES = /[:=] ?"?[\w-]+ ?\| ?[\w-]+/;
const LONGEST_EXAMPLE = 6000;

const isGrave = ({ part, input }: Fault): boolean => part === "input" && input !== undefined;

class ExampleReader {
  readonly found: Examples = { sound: [], unjudged: [], stale: [] };

  constructor(readonly ground: Ground) {}

  /** Files an example by the faults that it has under each form. One form without any clears it. */
  #file(example: Citation, operation: Operation, trials: { form: CitedForm; faults: Fault[] }[], isOurs = true): void {
    const [best] = trials
      .map(({ form, faults }) => ({ form, faults: faults.filter(isGrave) }))
      .sort((a, b) => a.faults.length - b.faults.length);
    const [fault] = best?.faults ?? [];
    if (!best || !fault) return void this.found.sound.push(example);
    if (!isOurs || !trials.every(({ form }) => isConfirmed(form))) return void this.found.unjudged.push(example);
    const reason = `An example of ${operation.method} ${operation.path} is invalid under its reference. ${fault.reason}`;
    const quotes: Clash["quotes"] = [
      opening(example),
      lineOf(fault.input ?? "", best.form.citations, this.ground.docs),
    ];
    const source = best.form.source === "spec" ? "spec" : "author";
    this.found.stale.push({ kind: "example", need: "inputs", operation: operation.id, source, reason, quotes });
  }

  #request(sent: Sent, example: Citation): void {
    const { operations, servers, ways, definitions } = this.ground.account;
    const trials = operations.flatMap((operation) =>
      operation.forms.flatMap((form) =>
        matchesOf(form, servers, sent).flatMap((match) => {
          const bare = bareForm(form);
          const fits = fitsOf(bare, match, sent, { ways, definitions: definitionsOf([bare], definitions) });
          return fits.map(({ faults }) => ({ operation, form, faults, server: match.server }));
        }),
      ),
    );
    const [first] = trials;
    // A host that only examples show may be another service's.
    const doubted = servers.filter((server) => !isConfirmed(server)).map(({ url }) => url);
    const isOurs = trials.some(({ server }) => !server || !doubted.includes(server.url));
    if (first) this.#file(example, first.operation, trials, isOurs);
  }

  /** A line that only names a route is no example. */
  code(text: string, example: Citation): void {
    if (text.length > LONGEST_EXAMPLE || REFUSAL.test(text) || CHOICES.test(text)) return;
    for (const request of readRequests(text)) {
      const sent = sentOf(request);
      if (/\bcurl\b/.test(text) || sent.content || sent.header.length > 0) this.#request(sent, example);
    }
  }

  #body(operation: Operation, value: unknown, example: Citation): void {
    const trials = operation.forms.flatMap((form) => {
      const bare = bareForm(form);
      const definitions = definitionsOf([bare], this.ground.account.definitions);
      return bare.bodies.map(({ schema }) => {
        const fit: Fit = { faults: [], given: new Map(), body: value };
        check(fit, "input", [value, schema as Schema, definitions], (path) => `The body field ${path.join(".")}`);
        const shape = new Shape([schema as Schema], definitions);
        const unknown = isObject(value) && form.complete.body && !shape.isOpen ? Object.keys(value) : [];
        for (const input of unknown.filter((name) => !shape.names.includes(name)))
          fit.faults.push({ part: "input", reason: `The operation has no body field ${input}.`, input });
        return { form, faults: fit.faults };
      });
    });
    this.#file(example, operation, trials);
  }

  /** Example values that stand beside the inputs. The reference and the example are two parts of one line. */
  #values(operation: Operation, { operation: declared, doc, cite: citeSpan }: Declared): void {
    const inputs = inputsOf(operation.forms.slice(0, 1), this.ground.account.definitions);
    const before = this.found.stale.length;
    for (const field of declared.parameters) {
      const parts = inputs.find(({ name, in: place }) => name === field.name && place === field.in)?.parts ?? [];
      const [value] = parts.flatMap(({ examples }) => (Array.isArray(examples) ? examples : []));
      const at = doc.kind === "openapi" ? doc.text.slice(field.start, field.end).indexOf(", example `") : -1;
      if (at < 0) continue;
      const form = bareForm({ ...declared.form, parameters: [], bodies: [{ mediaType: "", schema: parts[0] ?? {} }] });
      const schema = form.bodies[0]?.schema as Schema;
      const definitions = definitionsOf([form], this.ground.account.definitions);
      const fit: Fit = { faults: [], given: new Map(), body: undefined };
      const read = typeof value === "string" ? typed(value, new Shape([schema], definitions)) : value;
      check(fit, "input", [read, schema, definitions], () => `It`, field.name);
      const fault = fit.faults.find(isGrave);
      if (!fault || typeof read === "object") continue;
      const split = field.start + at;
      const spans: [Span, Span] = [
        { start: split + 2, end: doc.text.indexOf("`", split + ", example `".length) + 1 },
        { start: field.start, end: split },
      ];
      const reason = `The example of ${field.name} in ${operation.method} ${operation.path} is not an allowed value. ${fault.reason}`;
      const quotes: Clash["quotes"] = [citeSpan(spans[0]), citeSpan(spans[1])];
      this.found.stale.push({
        kind: "example",
        need: "inputs",
        operation: operation.id,
        source: "spec",
        reason,
        quotes,
      });
    }
    const required = inputs.filter((input) => input.required);
    if (this.found.stale.length === before && required.length > 0 && required.every(hasExample))
      this.found.sound.push(homeOf(operation));
  }

  declared(operation: Operation, declared: Declared): void {
    for (const example of declared.operation.examples) {
      if ("body" in example) {
        if (!REFUSED.test(example.label)) this.#body(operation, example.body, declared.cite(example));
      } else if (/\bcurl\b/.test(example.code)) this.code(example.code, declared.cite(example));
      else this.found.unjudged.push(declared.cite(example));
    }
    this.#values(operation, declared);
  }
}

export function examplesOf(ground: Ground): Examples {
  const reader = new ExampleReader(ground);
  for (const [at, { doc, block }] of ground.texts.entries()) {
    if (block.kind !== "code" || block.headings.some((heading) => COUNTEREXAMPLE.test(heading))) continue;
    const before = ground.texts[at - 1];
    const lead = before?.doc === doc && before.block.kind === "paragraph" ? before.block.text.trimEnd() : "";
    const isAnnounced = lead.endsWith(":") && REFUSED.test(lead.split(/\.\s/).at(-1) ?? "");
    if (!isAnnounced) reader.code(block.text, cite(doc, block));
  }
  for (const operation of ground.account.operations) {
    const declared = ground.declared(operation);
    if (declared) reader.declared(operation, declared);
  }
  return reader.found;
}
