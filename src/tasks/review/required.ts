import type { Definitions, Form, JsonSchema } from "../../records/form.js";
import type { RequiredInput } from "../../records/review.js";
import { shapeOfSchema } from "../inputs/shape.js";

/** What a request in this form must send, beside its credential and the ids in its path. */
export function requiredInputs({ parameters, bodies, bodyRequired }: Form, definitions: Definitions): RequiredInput[] {
  const fields = bodyRequired && bodies[0] ? [...shapeOfSchema(bodies[0].schema, definitions).required] : [];
  return [
    ...parameters.flatMap(({ in: place, name, required }) =>
      required && place !== "path" && place !== "querystring" ? [{ in: place, name }] : [],
    ),
    ...fields.map((name) => ({ in: "body" as const, name })),
  ];
}

export const isSameInput = (a: { in: string; name: string }, b: { in: string; name: string }): boolean =>
  a.in === b.in && (a.in === "header" ? a.name.toLowerCase() === b.name.toLowerCase() : a.name === b.name);

function withFields<F extends Form>(form: F, fields: string[], definitions: Definitions): F {
  const bodies = form.bodies.length > 0 ? form.bodies : [{ mediaType: "application/json", schema: {} }];
  const shapes = bodies.map(({ schema }) => shapeOfSchema(schema, definitions));
  const flat = bodies.map(({ mediaType }, at) => {
    const known = shapes[at]?.properties ?? [];
    const properties = new Map<string, JsonSchema>([...fields.map((name) => [name, {}] as const), ...known]);
    return { mediaType, schema: { type: "object", properties: Object.fromEntries(properties), required: fields } };
  });
  // A body of several forms keeps only the fields that they share, so its list is no longer whole.
  const complete = { ...form.complete, body: form.complete.body && !shapes.some(({ isUnion }) => isUnion) };
  return { ...form, bodies: flat, bodyRequired: fields.length > 0, complete };
}

/** The form in which these inputs are required, and no others. One that it did not know takes any value. */
export function withRequired<F extends Form>(form: F, inputs: RequiredInput[], definitions: Definitions): F {
  const parameters = form.parameters.map((parameter) =>
    parameter.in === "path" || parameter.in === "querystring"
      ? parameter
      : { ...parameter, required: inputs.some((input) => isSameInput(input, parameter)) },
  );
  for (const { in: place, name } of inputs) {
    const isKnown = parameters.some((parameter) => isSameInput(parameter, { in: place, name }));
    if (place !== "body" && !isKnown) parameters.push({ in: place, name, required: true, schema: {} });
  }
  const fieldsOf = (list: RequiredInput[]): string[] => list.flatMap((each) => (each.in === "body" ? each.name : []));
  const [before, after] = [fieldsOf(requiredInputs(form, definitions)), fieldsOf(inputs)];
  const isSame = before.length === after.length && before.every((name) => after.includes(name));
  return isSame ? { ...form, parameters } : withFields({ ...form, parameters }, after, definitions);
}
