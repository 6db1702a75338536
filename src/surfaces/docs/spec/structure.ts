import type { Definitions, Form, JsonSchema, Server, Way } from "../../../records/form.js";
import type { Span } from "../../../util/span.js";
import type { Example } from "./examples.js";

export interface SpecServer extends Span {
  /** With its variables filled in. It may be a bare path. */
  url: string;
  /** As declared. One that has listed values gives a `SpecServer` for each, its defaults first. */
  declared: Server;
  description: string;
}

/** A credential, and where it goes. */
export interface SpecWay {
  /** OpenID Connect counts as `OAuth 2`. */
  type: "API key" | "HTTP" | "OAuth 2" | "mutual TLS" | "other";
  in?: "header" | "query" | "cookie";
  name?: string;
  /** The word before the secret, such as `Bearer` or `Basic`. */
  scheme?: string;
}

export interface SpecScheme extends SpecWay, Span {
  id: string;
  description: string;
}

/** A parameter, a top-level field of a request body, or a field of an error body. */
export interface SpecField extends Span {
  /** An error's nested field is named as `error.message` or `errors[].message`. */
  name: string;
  in: "path" | "query" | "header" | "cookie" | "body" | "error";
  /** Such as `integer`; empty where none is given. */
  type: string;
  required: boolean;
  default?: string;
  maximum?: string;
  example?: string;
  description: string;
}

export interface SpecResponse extends Span {
  /** Such as `429`, `4XX` or `default`. */
  status: string;
  fields: string[];
  headers: string[];
  /** It has an example, or a media type that says what it is. */
  isShown: boolean;
  schema?: JsonSchema;
  description: string;
}

export interface SpecOperation extends Span {
  method: string;
  /** As under `paths`, without the server's own path. */
  path: string;
  summary: string;
  operationId: string;
  description: string;
  /** What it says of the request's body, beside the schema. */
  bodyDescription: string;
  deprecated: boolean;
  /** What a request is judged by. */
  form: Form;
  /** The form's path, in which a parameter that spans a stated run of segments is spelled out. */
  spelled: string;
  parameters: SpecField[];
  examples: (Example & Span)[];
  /** Why the text does not give all that a request needs, if so. */
  lack?: string;
  /** Its line in the index. */
  listing: Span;
  /** The sections of the schemas that its own section only names. */
  schemas: Span[];
  responses: SpecResponse[];
}

export interface Spec {
  /** Markdown: what models are shown, and what every span points into. */
  text: string;
  title: string;
  /** Of OpenAPI, such as `3.1.0`. */
  version: string;
  /** `info.description` and the tags' descriptions, verbatim. */
  description: Span;
  servers: SpecServer[];
  schemes: SpecScheme[];
  /** Each with the lines of its schemes. */
  ways: (Way & { spans: Span[] })[];
  definitions: Definitions;
  /** The distinct fields of all error bodies. */
  errorFields: SpecField[];
  operations: SpecOperation[];
  /** The list of all operations, one a line. */
  index: Span;
  /** Some paths lie in a file that was not read, so `operations` is not the whole API. */
  partial: boolean;
  /** The addresses of the files that it refers to and was not given. */
  wanted: string[];
}
