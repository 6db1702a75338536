// The rules that a request is judged by. They hold no citations, so that a task can carry those that concern it.
import { z } from "zod";

const name = z.string().min(1);

/** JSON Schema 2020-12. Its only references are `#/$defs/NAME`, into the `definitions` that travel with it. */
export const jsonSchemaSchema = z.union([z.boolean(), z.record(z.string(), z.unknown())]);
export type JsonSchema = z.output<typeof jsonSchemaSchema>;

export const definitionsSchema = z.record(z.string(), jsonSchemaSchema);
export type Definitions = z.output<typeof definitionsSchema>;

export const serverSchema = z.object({
  /**
   * What goes before a path, such as `https://{region}.acme.example/api/{version}`. A bare path fits any host, and
   * so does a leading variable, as in `{base}/api/v2`, which may hold a path of its own.
   */
  url: z.string(),
  /** A variable without `values` takes any text within its segment. An empty value leaves the segment out. */
  variables: z
    .record(z.string(), z.object({ values: z.array(z.string()).optional(), default: z.string().optional() }))
    .optional(),
});
export type Server = z.output<typeof serverSchema>;

/** One way to authenticate. All its credentials are sent together; one that needs none in the request has none. */
export const waySchema = z.object({
  id: name,
  credentials: z.array(
    z.object({
      in: z.enum(["header", "query", "cookie", "body"]),
      /** Absent only for a cookie that the docs do not name. */
      name: name.optional(),
      /** The word before the secret in a header, such as `Bearer`. */
      scheme: name.optional(),
    }),
  ),
});
export type Way = z.output<typeof waySchema>;

export const PLACES = ["path", "query", "header", "cookie", "body"] as const;
export const placeSchema = z.enum(PLACES);
export type Place = z.output<typeof placeSchema>;

const parameterSchema = z.object({
  name,
  /** `querystring` is the whole query as one value, of `mediaType`. */
  in: z.enum(["path", "query", "querystring", "header", "cookie"]),
  /** Further places where it may be sent instead; `body` means a top-level field. */
  alsoIn: z.array(placeSchema).optional(),
  required: z.boolean(),
  /** Its `description`, `default` and `examples` are the parameter's. */
  schema: jsonSchemaSchema,
  /** As in OpenAPI. Where neither is given, a list may be repeated, bracketed or comma-separated. */
  style: name.optional(),
  explode: z.boolean().optional(),
  /** Set where the value is a document, such as JSON in a query parameter. */
  mediaType: name.optional(),
  /** A path parameter whose value may span segments. */
  slashes: z.literal(true).optional(),
});
export type Parameter = z.output<typeof parameterSchema>;

/** For GraphQL, `method` is `query`, `mutation` or `subscription`, and `path` the root field. */
export const routeSchema = z.object({
  method: name,
  /** After the server, with parameters as `{id}`. */
  path: name,
  /** In place of the API's servers. */
  servers: z.array(serverSchema).optional(),
});
export type Route = z.output<typeof routeSchema>;

const flagSchema = z.object({
  /** Its field in the form's body: its first long spelling, or else its first, without the dashes. */
  name,
  /** With their dashes, such as `-o` and `--output`. */
  spellings: z.array(name),
  /** Spellings that make the field false, such as `--no-color` beside `--color`. */
  negations: z.array(name).optional(),
  /** How many values follow it. `many` is one or more. With `unknown`, the help does not show it surely. */
  arity: z.enum(["none", "one", "optional", "many", "unknown"]),
  /** The help says that it may be given again. Its field is then a list, unless it takes no value. */
  repeats: z.literal(true).optional(),
  /** Its value must be joined to it, as in `--color[=WHEN]`. */
  joined: z.literal(true).optional(),
  /**
   * `global`: the help says that it holds for subcommands too, so it may stand before or after their words.
   * `parent`: only a command above lists it. It may stand after that command's word; whether also later is unknown.
   */
  inherited: z.enum(["global", "parent"]).optional(),
  /** With `parent`: how many subcommand words lead to the command that lists it. */
  depth: z.int().min(0).optional(),
});
export type Flag = z.output<typeof flagSchema>;

const positionalSchema = z.object({
  name,
  required: z.boolean(),
  many: z.boolean(),
  /** It takes all that follows the arguments before it, flags too. */
  remainder: z.literal(true).optional(),
});
export type Positional = z.output<typeof positionalSchema>;

/** How a command line is read into a form's one body, whose schema holds the meanings, choices, defaults and required fields. */
const syntaxSchema = z.object({
  /** The program's name, as its help calls it. */
  program: name,
  /** For each subcommand word, its spellings: the listed one, then its aliases. Empty for the program itself. */
  words: z.array(z.array(name).min(1)),
  flags: z.array(flagSchema),
  /** In order. Each is a field of the body too. */
  positionals: z.array(positionalSchema),
  /** Whether the help surely lists every one. Only then is another one wrong. */
  complete: z.object({ flags: z.boolean(), positionals: z.boolean() }),
  /** It only leads to subcommands, so no goal asks for it. */
  group: z.literal(true).optional(),
});
export type Syntax = z.output<typeof syntaxSchema>;

/** One documented way to call an operation. A GraphQL field's arguments are its one body, of `application/json`. */
export const formSchema = routeSchema.extend({
  /** The ids of the ways that it takes, and whether it also works with none. Null where the docs do not say. */
  access: z.object({ ways: z.array(name), optional: z.boolean() }).nullable(),
  parameters: z.array(parameterSchema),
  /** Alternatives. A media type may hold `*`. */
  bodies: z.array(z.object({ mediaType: name, schema: jsonSchemaSchema })),
  bodyRequired: z.boolean(),
  /** Whether every query parameter, and every top-level field of the body, is listed. Only then is another one wrong. */
  complete: z.object({ query: z.boolean(), body: z.boolean() }),
  /** Only for a command. */
  syntax: syntaxSchema.optional(),
});
export type Form = z.output<typeof formSchema>;

/** A value that a goal gives, and where it belongs. A nested field is named as `items.0.title`, and a whole body as "". */
export const valueSchema = z.object({ in: placeSchema, name: z.string(), value: z.json() });
export type Value = z.output<typeof valueSchema>;

/** All that judges the answer to one request task: its part of the contract, and its goal's values. */
export const keySchema = z.object({
  /** With none, any host and any prefix will do. */
  servers: z.array(serverSchema),
  ways: z.array(waySchema),
  /** A request must fit one. The values are named as in the first. */
  forms: z.array(formSchema).min(1),
  /** Other operations whose paths would fit a form's, as `/orders/search` fits `/orders/{id}`. */
  rivals: z.array(routeSchema),
  definitions: definitionsSchema,
  values: z.array(valueSchema),
});
export type Key = z.output<typeof keySchema>;
