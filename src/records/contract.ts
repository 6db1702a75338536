import { z } from "zod";
import {
  definitionsSchema,
  formSchema,
  jsonSchemaSchema,
  routeSchema,
  serverSchema,
  valueSchema,
  waySchema,
} from "./form.js";
import { formatSchema } from "./format.js";
import { needSchema } from "./needs.js";
import { stampSchema } from "./scan.js";
import { citationSchema, gapSchema, rejectionSchema } from "./task.js";
import { rateSchema, truthSchema } from "./truth.js";

const name = z.string().min(1);

/** Where a part of the contract comes from, and why it is trusted. */
const provenanceSchema = z.object({
  source: z.enum(["spec", "author", "rules", "researcher"]),
  /**
   * A spec that nothing contradicts, a researcher, the docs' own example, or a second reading of the passages.
   * Null where the part is unconfirmed.
   */
  confirmedBy: z.enum(["spec", "researcher", "example", "reading"]).nullable(),
  /** The first gives the part itself. */
  citations: z.array(citationSchema).min(1),
});
export type Provenance = z.output<typeof provenanceSchema>;
const provenance = provenanceSchema.shape;

const citedServerSchema = serverSchema.extend(provenance);
export type CitedServer = z.output<typeof citedServerSchema>;

export const citedWaySchema = waySchema.extend(provenance);
export type CitedWay = z.output<typeof citedWaySchema>;

export const citedFormSchema = formSchema.extend({
  ...provenance,
  /** Inputs that a second reading requires and the form does not. A request without one can be neither passed nor failed. */
  disputed: z.array(name).optional(),
  /** For a command: where the help gives each field of its body. */
  fields: z.record(z.string(), citationSchema).optional(),
});
export type CitedForm = z.output<typeof citedFormSchema>;

/** A goal that an author wrote for an operation. It is confirmed if a second reader, given it, wrote a passing request. */
const goalSchema = z.object({ text: name, values: z.array(valueSchema), reference: name, confirmed: z.boolean() });
export type AuthoredGoal = z.output<typeof goalSchema>;

/** A question that an author wrote on one detail of an operation. */
const detailSchema = z
  .object({
    asks: z.enum(["name", "value", "default", "bound", "status"]),
    /** The parameter, field or outcome that it is about. With `asks`, it tells the operation's details apart. */
    subject: name,
    /** A whole question, which calls the API `{api}`. */
    question: name,
    ...provenance,
  })
  .and(truthSchema);
export type Detail = z.output<typeof detailSchema>;

export const operationSchema = z.object({
  /** The method and the path from the host on, without its parameters' names: the same in every scan. */
  id: name,
  protocol: z.enum(["rest", "graphql", "mcp", "cli"]),
  /** `tool` for `mcp`, and `command` for `cli`. */
  method: name,
  /** As the docs write it, with parameters as `{id}`; for GraphQL, the root field; a tool's name; a subcommand's words. */
  path: name,
  /** Which kinds of docs describe it. */
  source: z.enum(["spec", "prose", "both"]),
  /** What the docs say that it is for, best first: titles, first sentences, labels in lists. */
  summaries: z.array(z.string()),
  description: z.string(),
  /** A spec's `operationId`. */
  name: z.string().optional(),
  deprecated: z.boolean(),
  /** Known only from an example or a passing mention. */
  incidental: z.boolean(),
  /** A request may fit any. Empty where the operation is listed and was not read. */
  forms: z.array(citedFormSchema),
  responses: z.array(
    z.object({
      status: name,
      description: z.string(),
      schema: jsonSchemaSchema.optional(),
      citation: citationSchema.optional(),
    }),
  ),
  /** Where it stands in a list of operations, or else where it is named. */
  listing: citationSchema,
  /** Why no task may ask for it, if so. */
  doubt: gapSchema.omit({ template: true }).optional(),
  goal: goalSchema.optional(),
  /** Where there are few operations: further goals, each of which needs other inputs. */
  moreGoals: z.array(goalSchema).optional(),
  details: z.array(detailSchema).optional(),
});
export type Operation = z.output<typeof operationSchema>;

/** The right answers to one of the general fact templates. */
export const factSchema = z.object({
  template: name,
  values: z.array(z.union([z.string(), z.number(), rateSchema])).min(1),
  ...provenance,
});
export type Fact = z.output<typeof factSchema>;

/** One structured account of an API, of which every part cites the docs. */
export const contractSchema = z.object({
  format: formatSchema,
  /** A hash of the content. */
  id: z.string().regex(/^[0-9a-f]{16}$/),
  api: name,
  stamp: stampSchema,
  /** The model that read the prose; null where only specs and rules did. */
  author: name.nullable(),
  servers: z.array(citedServerSchema),
  ways: z.array(citedWaySchema),
  operations: z.array(operationSchema),
  /** Routes that the docs name only in passing. They give no task, and nothing may deny them. */
  mentioned: z.array(routeSchema),
  /** The passages that together list every operation, the longest first. Empty where the list may lack some. */
  listings: z.array(citationSchema),
  /** Whether the list's completeness is confirmed, so that a request outside it is surely wrong. */
  complete: z.boolean(),
  /** Goals that, as two readings agree, no operation meets. */
  unmet: z.array(name).optional(),
  definitions: definitionsSchema,
  facts: z.array(factSchema),
  /** Facts on which the docs conflict, or vary by operation. */
  gaps: z.array(gapSchema),
  /** Parts that failed the citation check, and replies that could not be read. */
  rejected: z.array(rejectionSchema),
  /** The general needs, then those of each operation that was read. Absent from a contract of instrument 2.0. */
  needs: z.array(needSchema).optional(),
});
export type Contract = z.output<typeof contractSchema>;

/** A contract less what storing it adds. */
export type Account = Omit<Contract, "format" | "id" | "stamp">;

/** The names by which tasks and reviews refer to the parts of a contract. */
export const partId = {
  server: ({ url }: { url: string }): string => `server:${url}`,
  way: ({ id }: { id: string }): string => `way:${id}`,
  operation: ({ id }: { id: string }): string => `operation:${id}`,
  fact: ({ template }: { template: string }): string => `fact:${template}`,
};

export const isConfirmed = ({ confirmedBy }: Pick<Provenance, "confirmedBy">): boolean => confirmedBy !== null;
