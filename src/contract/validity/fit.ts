import type { Form, Parameter, Place, Way } from "../../records/form.js";
import { isObject } from "../../util/objects.js";
import { excerpt } from "../../util/text.js";
import type { Pair } from "../request/parsed.js";
import { UNSEEN } from "../request/placeholder.js";
import { accessFault, isNamed, lacking, PLACE_WORDS, waysOf } from "./access.js";
import { type Body, bodiesOf } from "./body.js";
import { type Given, isKey, readParameter, readQuerystring } from "./parameters.js";
import { type Match, routeQuery } from "./route.js";
import { decoded, own, type Schema, type Schemas } from "./schema.js";
import type { Sent } from "./sent.js";
import { Shape } from "./shape.js";
import { formData, typed } from "./text.js";
import { breachesOf } from "./validator.js";

export interface Fault {
  part: "path" | "access" | "input";
  reason: string;
  /** The input that is lacking, unknown, or given a value that is not allowed. No slip in writing explains that. */
  input?: string;
}

/** How a request fares under one form. */
export interface Fit {
  faults: Fault[];
  /** Why a part could not be judged, if so. */
  unjudged?: string;
  /** What the request gives for each parameter. */
  given: Map<Parameter, unknown>;
  body: unknown;
}

/** What a form refers to. Its schemas and these are bare. */
export interface Rules {
  ways: Way[];
  definitions: Schemas;
}

/** A client sends these without being told. */
const AUTOMATIC = /^(?:content-length|host|user-agent)$/i;

export const fieldsOf = (body: unknown): Record<string, unknown> => (isObject(body) ? body : {});

/** Adds to a fit the worst way in which a value breaks its schema. `subject` names the field at a path. */
export function check(
  fit: Fit,
  part: Fault["part"],
  [value, schema, definitions]: [unknown, Schema, Schemas],
  subject: (path: string[]) => string,
  name?: string,
): void {
  const breaches = breachesOf(value, schema, definitions);
  if (!breaches) fit.unjudged = `${subject([])} has a schema that cannot be checked.`;
  const [breach] = breaches ?? [];
  if (!breach) return;
  const input = breach.isGrave ? (breach.path.findLast((step) => !/^\d+$/.test(step)) ?? name) : undefined;
  fit.faults.push({ part, reason: `${subject(breach.path)} ${breach.problem}.`, ...(input && { input }) });
}

class Trial {
  readonly fit: Fit;
  readonly fields: Record<string, unknown>;
  /** The query parameters and body fields that something documents. */
  readonly claimed = { query: new Set<string>(), body: new Set<string>() };

  constructor(
    readonly form: Form,
    readonly match: Match,
    readonly sent: Sent,
    readonly body: Body,
    readonly rules: Rules,
  ) {
    this.fit = { faults: [], given: new Map(), body: body.value };
    this.fields = fieldsOf(body.value);
  }

  fault(reason: string, part: Fault["part"] = "input", input?: string): void {
    this.fit.faults.push({ part, reason, ...(input && { input }) });
  }

  /** Docs list a credential among the inputs too. It is not needed there once the request has got in another way. */
  isExcused(place: string, name: string): boolean {
    const ways = this.form.access ? waysOf(this.form, this.rules.ways) : this.rules.ways;
    const isListed = ways.some(({ credentials }) => credentials.some((each) => isNamed(each, place, name)));
    return isListed && ways.some((way) => lacking(way, this.sent, this.fields).length === 0);
  }

  read(parameter: Parameter, place: Place | "querystring", shape: Shape): Given | undefined {
    const { sent, form } = this;
    if (place === "querystring") {
      const isFree = shape.isOpen || !/urlencoded|^$/i.test(parameter.mediaType ?? "");
      for (const [name] of sent.query) {
        if (isFree || Object.keys(formData([[name, ""]], shape)).every((field) => shape.names.includes(field)))
          this.claimed.query.add(name);
      }
      return sent.queryText ? readQuerystring(parameter, sent.queryText, decoded(sent.queryText), shape) : undefined;
    }
    if (place === "body") {
      const value = own(this.fields, parameter.name);
      if (value === undefined) return undefined;
      return { values: [this.body.kind === "fields" ? typed(value, shape) : value], keys: [parameter.name] };
    }
    const pairs: Pair[] = place === "path" ? this.match.values : sent[place];
    const name = place === "header" ? parameter.name.toLowerCase() : parameter.name;
    const unstyled = sent.anyStyle && place === "query" ? { style: undefined, explode: undefined } : {};
    const neighbours = [...form.parameters, ...this.rules.ways.flatMap((way) => way.credentials)];
    const others = neighbours.flatMap((each) => (each.in === place && each.name) || []);
    return readParameter({ ...parameter, ...unstyled, name, in: place }, pairs, shape, others);
  }

  parameter(parameter: Parameter): void {
    const { name, in: home, required } = parameter;
    const { definitions } = this.rules;
    const schema = parameter.schema as Schema;
    const shape = new Shape([schema], definitions);
    const subject = (path: string[]): string =>
      home === "querystring"
        ? `The query${path.length > 0 ? ` parameter ${path.join(".")}` : ""}`
        : `The ${PLACE_WORDS[home]} ${[name, ...path].join(".")}`;
    const part = home === "path" ? "path" : "input";
    let isGiven =
      home === "path" || (home === "header" && AUTOMATIC.test(name)) || (home === "cookie" && this.sent.cookieJar);
    // The body's media type says what this header may be.
    if (home === "header" && /^content-type$/i.test(name)) return;
    for (const place of new Set([home, ...(parameter.alsoIn ?? [])])) {
      isGiven ||= place === "body" && this.body.kind === "unseen";
      const reading = this.read(parameter, place, shape);
      if (!reading) continue;
      isGiven = true;
      if (place === "query" || place === "body") for (const key of reading.keys) this.claimed[place].add(key);
      if (reading.problem) this.fault(`${subject([])} ${reading.problem}.`, part);
      for (const value of reading.values) check(this.fit, part, [value, schema, definitions], subject, name);
      this.fit.given.set(parameter, reading.values.length === 1 ? reading.values[0] : reading.values);
    }
    if (required && !isGiven && !this.isExcused(home, name))
      this.fault(`${subject([])} is missing.`, "input", home === "header" ? undefined : name);
  }

  content(): void {
    const { body, form } = this;
    if (body.fault) this.fault(body.fault);
    if (body.kind === "unseen") this.fit.unjudged = "The body is not shown.";
    if (body.schema === undefined || body.kind === "unseen" || body.kind === "opaque") return;
    const { names } = new Shape([body.schema], this.rules.definitions);
    const moved = [...this.fit.given.keys()].filter(({ alsoIn }) => alsoIn?.includes("body")).map(({ name }) => name);
    const elsewhere = names.filter((name) => moved.includes(name) || this.isExcused("body", name));
    if (body.kind === "none" && !form.bodyRequired) return;
    if (body.kind === "none" && elsewhere.length === 0) {
      this.fault("The body is missing.");
      return;
    }
    const hasFields = body.kind === "none" || isObject(body.value);
    const value = hasFields
      ? { ...Object.fromEntries(elsewhere.map((name) => [name, UNSEEN])), ...this.fields }
      : body.value;
    const subject = (path: string[]): string => (path.length > 0 ? `The body field ${path.join(".")}` : "The body");
    check(this.fit, "input", [value, body.schema, this.rules.definitions], subject);
  }

  inventions(): void {
    const { form, body, rules } = this;
    const shape = new Shape([body.schema], rules.definitions);
    const credentials = rules.ways.flatMap((way) => way.credentials);
    const invent = (place: "query" | "body", keys: string[], documented: string[]): void => {
      for (const key of new Set(keys)) {
        if (this.claimed[place].has(key) || credentials.some((each) => isNamed(each, place, key))) continue;
        if (documented.some((name) => isKey(key, name) || (place === "body" && name.startsWith(`${key}[`)))) continue;
        this.fault(`The operation has no ${PLACE_WORDS[place]} ${excerpt(key, 60)}.`, "input", key);
      }
    };
    const namesOf = (pairs: Pair[]): string[] => pairs.map(([name]) => name);
    if (form.complete.query) invent("query", namesOf(this.sent.query), namesOf(routeQuery(form)));
    const isClosed = body.schema === undefined || !shape.isOpen;
    if (form.complete.body && isClosed && !body.fault) invent("body", Object.keys(this.fields), shape.names);
  }

  run(): Fit {
    const refusal = accessFault(this.form, this.rules.ways, this.sent, this.fields);
    if (refusal) this.fault(refusal, "access");
    for (const parameter of this.form.parameters) this.parameter(parameter);
    this.content();
    this.inventions();
    return this.fit;
  }
}

/** How a request whose address matches a form fares under it: once for each body that it could be meant as. */
export const fitsOf = (form: Form, match: Match, sent: Sent, rules: Rules): Fit[] =>
  bodiesOf(form, sent, rules.definitions).map((body) => new Trial(form, match, sent, body, rules).run());
