import { z } from "zod";
import type { JsonSchema } from "../../records/form.js";
import type { Excerpt } from "./excerpt.js";

const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"] as const;
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"] as const;

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
type Scalar = z.output<typeof scalar>;

/** The part of JSON Schema that an author may write. Any other keyword is dropped. */
export interface WrittenSchema extends Partial<Record<(typeof BOUNDS)[number], number | undefined>> {
  type?: (typeof TYPES)[number] | (typeof TYPES)[number][] | undefined;
  enum?: Scalar[] | undefined;
  properties?: Record<string, WrittenSchema> | undefined;
  required?: string[] | undefined;
  items?: WrittenSchema | undefined;
  anyOf?: WrittenSchema[] | undefined;
}

export const writtenSchema: z.ZodType<WrittenSchema> = z.lazy(() =>
  z.object({
    type: z.union([z.enum(TYPES), z.array(z.enum(TYPES)).min(1)]).optional(),
    enum: z.array(scalar).min(1).optional(),
    ...Object.fromEntries(BOUNDS.map((bound) => [bound, z.number().optional()])),
    properties: z.record(z.string(), writtenSchema).optional(),
    required: z.array(z.string()).optional(),
    items: writtenSchema.optional(),
    anyOf: z.array(writtenSchema).min(1).optional(),
  }),
);

const inner = ({ properties = {}, items, anyOf = [] }: WrittenSchema): WrittenSchema[] => [
  ...Object.values(properties),
  ...(items ? [items] : []),
  ...anyOf,
];

/** Every field that a schema names, at any depth. */
export function fieldsOf(schema: WrittenSchema): string[] {
  return [...Object.keys(schema.properties ?? {}), ...(schema.required ?? []), ...inner(schema).flatMap(fieldsOf)];
}

function hasNumber(passages: Excerpt, value: number): boolean {
  return [String(value), value.toLocaleString("en-US")].some((digits) => passages.holds(digits));
}

/** The schema less the enums and bounds that the passages do not give, since they could fail a right request. */
export function supported(schema: WrittenSchema, passages: Excerpt): JsonSchema {
  const { enum: values, properties, items, anyOf, type, required } = schema;
  const bounds = BOUNDS.flatMap((bound) => {
    const value = schema[bound];
    return value !== undefined && hasNumber(passages, value) ? [[bound, value]] : [];
  });
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, supported(field, passages)]);
  return {
    ...(type && { type }),
    ...(values?.every((value) => value === null || passages.holds(String(value))) && { enum: values }),
    ...Object.fromEntries(bounds),
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(required && { required: [...new Set(required)] }),
    ...(items && { items: supported(items, passages) }),
    ...(anyOf && { anyOf: anyOf.map((choice) => supported(choice, passages)) }),
  };
}
