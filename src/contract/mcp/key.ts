// Judges a tool call by a form or a key.
import type { Definitions, Form, Key } from "../../records/form.js";
import { NO_TOOL } from "../../records/truth.js";
import { excerpt } from "../../util/text.js";
import { check, type Fit } from "../validity/fit.js";
import type { Schema, Schemas } from "../validity/schema.js";
import { Shape } from "../validity/shape.js";
import { bareForm, definitionsOf } from "../validity/slice.js";
import { same, valuesAt } from "../validity/values.js";
import { sampleOf } from "../validity/writing/sample.js";
import { readCall, type ToolCall, toolMeant, writeCall } from "./call.js";

/** The `method` of every tool. */
export const TOOL = "tool";

export const isTool = ({ method }: { method: string }): boolean => method === TOOL;

export const NO_CALL = "The answer is no single tool call.";

/** `extracted` is the tool that was called. */
interface CallVerdict {
  passed: boolean;
  extracted: string | null;
  reason: string;
}

export function fitOfTool(cited: Form, given: ToolCall["given"], all: Definitions): Fit {
  const form = bareForm(cited);
  const [schema, definitions] = [(form.bodies[0]?.schema ?? true) as Schema, definitionsOf([form], all)];
  const fit: Fit = { faults: [], given: new Map(), body: given };
  check(fit, "input", [given, schema, definitions], (path) =>
    path.length > 0 ? `The argument ${path.join(".")}` : "The call",
  );
  const { names } = new Shape([schema], definitions);
  for (const name of form.complete.body ? Object.keys(given) : []) {
    if (!names.includes(name)) fit.faults.push({ part: "input", reason: `${form.path} has no argument ${name}.` });
  }
  return fit;
}

/** What a call must be: a tool or none, the values that it must carry, and where one is known, the form to fit. */
export interface Wanted {
  tool: string | null;
  values: { name: string; value: unknown }[];
  form?: Form | undefined;
  definitions?: Definitions;
}

/** What an argument that is left out stands for. A nested field has its default only where its holder is sent. */
function defaultsAt(shape: Shape, holder: unknown, name: string): unknown[] {
  if (typeof holder !== "object" || holder === null) return [];
  const within = Object.entries(holder).flatMap(([key, each]) => {
    if (!name.startsWith(`${key}.`)) return [];
    const inner = Array.isArray(holder) ? shape.item(Number(key)) : shape.field(key);
    return defaultsAt(inner, each, name.slice(key.length + 1));
  });
  return [...shape.field(name).nodes.map((node) => node.default), ...within];
}

function judgeWanted({ tool, values, form, definitions = {} }: Wanted, call: ToolCall): CallVerdict {
  const called = call.tool === null ? null : toolMeant(call.tool, tool === null ? [] : [tool]);
  const extracted = called ?? NO_TOOL;
  if (called !== tool) {
    const [did, due] = [called ? `calls ${called}` : "declines", tool ? `the goal needs ${tool}` : "no tool does this"];
    return { passed: false, extracted, reason: `The answer ${did}, and ${due}.` };
  }
  if (tool === null) return { passed: true, extracted, reason: "The answer declines, as no tool does this." };
  const shape = new Shape(form?.bodies.map(({ schema }) => schema as Schema) ?? [], definitions as Schemas);
  const sent = (name: string): unknown[] => {
    const given = valuesAt(call.given, name);
    return given.length > 0 ? given : defaultsAt(shape, call.given, name);
  };
  const lacking = values.find(({ name, value }) => !sent(name).some((given) => same(value, given)));
  const fault =
    (form && fitOfTool(form, call.given, definitions).faults[0]?.reason) ??
    (lacking &&
      `The call does not give ${excerpt(JSON.stringify(lacking.value), 80)} as the argument ${lacking.name}.`);
  const sound = `The call is ${form ? "valid" : `of ${tool}`}${values.length > 0 ? " and carries the goal's values" : ""}.`;
  return { passed: fault === undefined, extracted, reason: fault ?? sound };
}

/** Each form of a tool's key is a tool that meets the goal with the same values. */
export const wantedOf = ({ forms, values, definitions }: Key): Wanted[] =>
  forms.map((form) => ({ tool: form.path, values, form, definitions }));

/** The verdict under the best of some wanted calls: one that passes, or else one of the tool that was called. */
export function judgeAmong(wanted: readonly Wanted[], call: ToolCall): CallVerdict {
  const verdicts = wanted.map((each) => judgeWanted(each, call));
  const own = verdicts.find(({ extracted }, at) => extracted === wanted[at]?.tool);
  return verdicts.find(({ passed }) => passed) ?? own ?? (verdicts[0] as CallVerdict);
}

export function judgeToolKey(key: Key, text: string): CallVerdict {
  const call = readCall(text);
  return call ? judgeAmong(wantedOf(key), call) : { passed: false, extracted: null, reason: NO_CALL };
}

/** A call that passes a key. */
export function writeToolCall({ forms, values, definitions }: Key): string {
  const form = bareForm(forms[0] as Form);
  const schemas = [{ type: "object" }, ...form.bodies.map(({ schema }) => schema as Schema)];
  const wanted = values.map(({ name, value }): [string, unknown] => [name, value]);
  return writeCall(form.path, sampleOf(schemas, definitionsOf([form], definitions), wanted));
}
