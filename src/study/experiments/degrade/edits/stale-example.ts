import { segmentsOf } from "../../../../contract/paths.js";
import type { Account } from "../../../../records/contract.js";
import type { Doc } from "../../../../records/corpus.js";
import { listOf, type Node, nodeOf, textOf } from "../../../../surfaces/docs/spec/document.js";
import { isObject } from "../../../../util/objects.js";
import { overlaps } from "../../../../util/span.js";
import { escapeRegExp } from "../../../../util/text.js";
import { withText } from "../../material.js";
import { type Edit, type Edited, stating } from "../editing/edit.js";
import { type EditableInput, formerName, inputsOf } from "../editing/inputs.js";
import { EditablePage, holds, REQUEST_LINE } from "../editing/page.js";
import { editSpec, isOperation, walk } from "../editing/spec.js";

/** One way to spoil one example. The lowest rank is taken. */
interface Spoiling {
  rank: number;
  planted: string;
}

const renaming = (name: string): string => `An example sends \`${formerName(name)}\` in place of \`${name}\`.`;

/** Whether code calls the input's operation, by its method and its path. */
function calls(code: string, { operation: { protocol, method, path } }: EditableInput): boolean {
  if (protocol === "graphql") return new RegExp(String.raw`\{\s*${escapeRegExp(path)}\s*\(`).test(code);
  const steps = segmentsOf(path).map((each) => (each.includes("{") ? String.raw`[^/\s]+` : escapeRegExp(each)));
  const sent =
    /\b(?:GET|POST|PUT|PATCH|DELETE)\b/.exec(code)?.[0] ?? (/\s(?:-d|-F|--data|--json)/.test(code) ? "POST" : "GET");
  return sent === method && new RegExp(String.raw`/${steps.join("/")}/?(?![\w/{-])`).test(code);
}

function inProse(docs: Doc[], account: Account): (Edited & Spoiling) | undefined {
  const inputs = inputsOf(account);
  let best: (Spoiling & { doc: Doc; at: number; name: string }) | undefined;
  for (const doc of docs.filter(({ kind }) => kind !== "openapi" && kind !== "graphql")) {
    const page = new EditablePage(doc);
    const [cited, operations] = [page.own(stating(account, "example")), page.operations(account)];
    for (const piece of page.pieces) {
      const { text, start } = piece.block;
      if (piece.kind !== "code" || !(REQUEST_LINE.test(text) || /\b(?:curl|query|mutation)\b/.test(text))) continue;
      for (const input of inputs.filter(({ name }) => text.includes(name))) {
        const { name, required } = input;
        const found = new RegExp(String.raw`(?<=["'?&(]|-[dF] )${escapeRegExp(name)}(?=\\?"\s*:|=|: )`).exec(text);
        if (!found || !calls(text, input)) continue;
        const isShown = cited.some((each) => overlaps(each, piece)) || operations.some((each) => holds(each, piece));
        const rank = (required ? 0 : 2) + (isShown ? 0 : 1);
        if (!best || rank < best.rank)
          best = { rank, planted: `${renaming(name)} (${doc.url})`, doc, at: start + found.index, name };
      }
    }
  }
  if (!best) return undefined;
  const { doc, at, name, rank, planted } = best;
  const text = doc.text.slice(0, at) + formerName(name) + doc.text.slice(at + name.length);
  return { rank, planted, docs: docs.map((each) => (each === doc ? withText(doc, text) : each)) };
}

/** The ways to spoil an example of a request's body, or of an input whose values are listed. */
function spoilings(root: Node): (Spoiling & { spoil(): void })[] {
  const resolved = (value: unknown): Node => {
    const pointer = textOf(nodeOf(value).$ref);
    const steps = pointer.startsWith("#/") ? pointer.split("/").slice(1) : undefined;
    return nodeOf(steps ? steps.reduce((at: unknown, step) => nodeOf(at)[step], root) : value);
  };
  const found: (Spoiling & { spoil(): void })[] = [];
  const ofValue = (holder: Node, schema: Node, name: string): void => {
    const owner = [holder, schema].find(
      ({ example }) => typeof example === "string" && listOf(schema.enum).includes(example),
    );
    if (!owner) return;
    const example = formerName(textOf(owner.example));
    found.push({
      rank: 1,
      planted: `The example of \`${name}\` is \`${example}\`, which is no allowed value.`,
      spoil: () => Object.assign(owner, { example }),
    });
  };
  const ofBody = (media: Node): void => {
    const schema = resolved(media.schema);
    const properties = nodeOf(schema.properties);
    const named = Object.values(nodeOf(media.examples)).map((each) => resolved(each).value);
    for (const example of [media.example, ...named, schema.example].filter(isObject)) {
      for (const name of Object.keys(example).filter((each) => Object.hasOwn(properties, each))) {
        const spoil = (): void => {
          example[formerName(name)] = example[name];
          delete example[name];
        };
        found.push({ rank: listOf(schema.required).includes(name) ? 0 : 2, planted: renaming(name), spoil });
      }
    }
    for (const [name, field] of Object.entries(properties))
      if (!resolved(field).readOnly) ofValue(nodeOf(field), resolved(field), name);
  };
  walk(root, (node, trail) => {
    if (!isOperation(trail) || trail[0] !== "paths" || node.deprecated) return;
    for (const media of Object.values(nodeOf(resolved(node.requestBody).content))) ofBody(nodeOf(media));
    for (const parameter of listOf(node.parameters).map(resolved)) {
      if (parameter.in === "body") ofBody(parameter);
      else ofValue(parameter, resolved(parameter.schema ?? parameter), textOf(parameter.name));
    }
  });
  return found;
}

function inSpec(docs: Doc[], doc: Doc): (Edited & Spoiling) | undefined {
  let best: ReturnType<typeof spoilings>[number] | undefined;
  const edited = editSpec(doc, (root) => {
    if (best) return;
    [best] = spoilings(root).sort((a, b) => a.rank - b.rank);
    best?.spoil();
  });
  return (
    best && {
      rank: best.rank,
      planted: `${best.planted} (${doc.url})`,
      docs: docs.map((each) => (each === doc ? edited : each)),
    }
  );
}

export const staleExample: Edit = {
  name: "stale-example",
  kind: "defect",
  does: "Gives one example request a name or value that its own reference rules out.",
  apply({ docs, account }) {
    const specs = docs.filter(({ kind }) => kind === "openapi");
    const found = [inProse(docs, account), ...specs.map((doc) => inSpec(docs, doc))].filter(
      (each) => each !== undefined,
    );
    return (
      found.sort((a, b) => a.rank - b.rank)[0] ?? "No example of a request sends a documented name or an allowed value."
    );
  },
};
