import { z } from "zod";
import { keySchema } from "./form.js";

const name = z.string().min(1);

/** One right value, or a list where several are right. */
function oneOrMore<S extends z.ZodType>(value: S): z.ZodUnion<[S, z.ZodArray<S>]> {
  return z.union([value, z.array(value).min(1)]);
}

export const rateSchema = z.object({ requests: z.number().positive(), seconds: z.number().positive() });

const credentialSchema = z.object({
  in: z.enum(["header", "query", "body"]),
  name,
  /** The word before the secret in a header, such as `Bearer`. */
  scheme: z.string().optional(),
});
export type Credential = z.output<typeof credentialSchema>;

const names = z.array(name).default([]);

export const requestSchema = z.object({
  method: name,
  /** From the host on, with parameters as `{id}`. */
  path: name,
  /** Names that must be sent. The usual credential is among them. */
  required: z.object({ header: names, query: names, body: names }).prefault({}),
  /** The start of `path` that belongs to the base URL. An answer that names no host may leave it out. */
  prefix: z.string().optional(),
  /** Every documented way to authenticate. Any of them stands in for the one under `required`. */
  auth: z.array(credentialSchema).optional(),
  /** Other operations' paths that would fit `path`, as `/orders/search` fits `/orders/{id}`. */
  siblings: z.array(name).optional(),
  /** Where present it alone decides, and the rest sums it up. */
  key: keySchema.optional(),
});
export type RequestTruth = z.output<typeof requestSchema>;

const graphqlSchema = z.object({
  operation: z.enum(["query", "mutation", "subscription"]),
  field: name,
  /** The field's required arguments. */
  required: names,
  /** Where present it alone decides. */
  key: keySchema.optional(),
});
export type GraphqlTruth = z.output<typeof graphqlSchema>;

/** `command` is the program and its subcommand's words, for people to read. The key alone decides. */
const commandSchema = z.object({ command: name, key: keySchema });

/** What the `call` grader extracts from an answer that declines. Otherwise it extracts the tool's name. */
export const NO_TOOL = "(none)";

const callSchema = z.object({
  /** Null where no tool meets the goal, so that the answer must decline. */
  tool: name.nullable(),
  /** Values that the call must carry. */
  arguments: z.record(z.string(), z.json()).optional(),
  /** Where present it alone decides. */
  key: keySchema.optional(),
});
export type CallTruth = z.output<typeof callSchema>;

/** A grader with what it must find in an answer. */
export const truthSchema = z.discriminatedUnion("grader", [
  z.object({ grader: z.literal("number"), expected: oneOrMore(z.number()) }),
  z.object({ grader: z.literal("rate"), expected: oneOrMore(rateSchema) }),
  z.object({ grader: z.literal("header"), expected: oneOrMore(name) }),
  z.object({ grader: z.literal("name"), expected: oneOrMore(name) }),
  z.object({ grader: z.literal("url"), expected: oneOrMore(name) }),
  z.object({ grader: z.literal("choice"), expected: oneOrMore(name), options: z.array(name).min(2) }),
  z.object({
    grader: z.literal("support"),
    expected: z.boolean(),
    /** A passage was found for the other answer too. */
    either: z.literal(true).optional(),
  }),
  z.object({ grader: z.literal("request"), expected: oneOrMore(requestSchema) }),
  z.object({ grader: z.literal("graphql"), expected: oneOrMore(graphqlSchema) }),
  z.object({ grader: z.literal("call"), expected: oneOrMore(callSchema) }),
  z.object({ grader: z.literal("command"), expected: commandSchema }),
]);
export type Truth = z.output<typeof truthSchema>;

export const graderSchema = z.enum(truthSchema.options.map(({ shape }) => shape.grader.value));

export function accepted<T>(expected: T | T[]): T[] {
  return Array.isArray(expected) ? expected : [expected];
}
