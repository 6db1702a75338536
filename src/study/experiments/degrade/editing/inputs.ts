import type { Account, Operation } from "../../../../records/contract.js";
import { listOf, type Node, nodeOf, textOf } from "../../../../surfaces/docs/spec/document.js";

/** A query parameter, or a top-level field of a body. */
export interface EditableInput {
  operation: Operation;
  name: string;
  in: "query" | "body";
  required: boolean;
  schema: Node;
}

/** The inputs of the operations that the docs describe. */
export function inputsOf({ operations, definitions }: Account): EditableInput[] {
  const resolved = (schema: unknown): Node => ({
    ...nodeOf(definitions[textOf(nodeOf(schema).$ref).split("/").at(-1) ?? ""]),
    ...nodeOf(schema),
  });
  return operations.flatMap((operation) => {
    const [form] = operation.forms;
    if (!form || operation.incidental || operation.deprecated) return [];
    const body = resolved(form.bodies[0]?.schema);
    const query = form.parameters.filter((each) => each.in === "query");
    return [
      ...query.map(({ name, required, schema }) => ({ name, in: "query" as const, required, schema })),
      ...Object.entries(nodeOf(body.properties)).map(([name, schema]) => ({
        name,
        in: "body" as const,
        required: listOf(body.required).includes(name),
        schema,
      })),
    ].map((input) => ({ ...input, operation, schema: resolved(input.schema) }));
  });
}

/** What the name might once have been, in its own style. */
export function formerName(name: string): string {
  return /^[A-Z]|[a-z][A-Z]/.test(name) ? `${name}Value` : `${name}_value`;
}
