/** A stretch of the rendered text, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

export interface SpecServer extends Span {
  /** With its variables at their defaults. It may be a bare path. */
  url: string;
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
  description: string;
}

export interface SpecOperation extends Span {
  method: string;
  /** As under `paths`, without the server's own path. */
  path: string;
  summary: string;
  operationId: string;
  description: string;
  deprecated: boolean;
  /** The operation's own server, where it has one. */
  server?: string;
  /** Alternatives, each a list of what to send; an empty one needs no credential. Undefined where the spec is silent. */
  security?: SpecWay[][];
  parameters: SpecField[];
  /** Some parameters lie in another file. */
  partial: boolean;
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
  /** The distinct fields of all error bodies. */
  errorFields: SpecField[];
  operations: SpecOperation[];
  /** The list of all operations, one a line. */
  index: Span;
  /** Some paths lie in another file, so `operations` is not the whole API. */
  partial: boolean;
}
