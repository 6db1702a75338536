import type { DefinitionNode, DocumentNode } from "graphql";
import { parseType } from "graphql/language/parser.js";
import { print } from "graphql/language/printer.js";
import { plain } from "../../../../contract/pages/blocks.js";
import type { Citation } from "../../../../records/task.js";
import { overlaps } from "../../../../util/span.js";
import { editDescriptions, editDocs } from "../editing/docs.js";
import { type Edit, isUnchanged, stating } from "../editing/edit.js";
import { type Cut, type EditablePage, holds, REQUEST_LINE } from "../editing/page.js";
import { deleteResponses, isOperation } from "../editing/spec.js";

const RESPONSE = /^\W*(?:[\w-]+ ){0,2}(?:responses?|returns?|return values?|output|results?)\b|^\W*2\d\d\b|响应|返回/i;
const ERROR = /^\W*[45](?:\d\d|xx)\b|\berrors?\b|\bfail|错误/i;
const SUCCESS = /^\W*2(?:\d\d|xx)\b/i;
/** Where the response starts, in a block that shows the request too. */
const ANSWERED = /\n\s*(?:\W{0,3}Response:?\s*$|(?:< )?HTTP\/[\d.]+ 2\d\d|2\d\d [A-Z])/m;
/** "Returns: a list", or a few words that announce the block below. */
const LABEL = /^\W*(?:returns?|responses?)\W*[:：]|^.{0,80}[:：]\W*$|^\W*(?:[\w-]+\W*){1,4}$/is;

/** All that lies in a section or under a label on responses, but for what it says of errors. */
function responseCuts(page: EditablePage, operations: readonly Cut[], cited: readonly Citation[] = []): Cut[] {
  const isOwn = (place: Cut): boolean => operations.some((each) => holds(each, place) && each.start !== place.start);
  const errors = page.sections.filter(({ title }) => ERROR.test(title) && !REQUEST_LINE.test(title));
  const sections = page.sections.filter((each) => RESPONSE.test(each.title) && isOwn(each));
  const stated = page.own(cited);
  let announced = false;
  const going = page.pieces.filter((piece) => {
    const { kind, block } = piece;
    const isError = errors.some((each) => holds(each, piece)) || (kind !== "code" && /^\W*[45]\d\d\b/.test(block.text));
    const words = plain(block.text);
    const isLabel =
      kind === "paragraph" && LABEL.test(words) && RESPONSE.test(words) && !ERROR.test(words) && isOwn(piece);
    const follows = announced && kind !== "paragraph" && kind !== "heading";
    announced = (isLabel && words.length < 80) || (follows && kind !== "code");
    if (isError || REQUEST_LINE.test(block.text) || /^\s*curl\b/m.test(block.text)) return false;
    const isCited = kind !== "heading" && stated.some((each) => overlaps(each, piece));
    const isSuccess = isOwn(piece) && (SUCCESS.test(block.text) || /^HTTP\/[\d.]+ 2/.test(block.text));
    return isLabel || follows || isCited || isSuccess || sections.some((each) => holds(each, piece));
  });
  const tails = page.pieces.flatMap((piece) => {
    const { start, end, text } = piece.block;
    const at = piece.kind === "code" && isOwn(piece) && !going.includes(piece) ? text.search(ANSWERED) : -1;
    return at > 0 && !/^\W*(?:HTTP\S* )?[45]\d\d\b/m.test(text.slice(at)) ? { start: start + at, end } : [];
  });
  return [...going.map(({ start, end }) => ({ start, end })), ...tails];
}

/** Every root field returns an opaque scalar, and the types that only responses used are gone. */
function withoutResults(schema: DocumentNode): string {
  const declared = schema.definitions.flatMap((each) => ("operationTypes" in each && each.operationTypes) || []);
  const roots = new Set(["Query", "Mutation", "Subscription", ...declared.map(({ type }) => type.name.value)]);
  const definitions = schema.definitions.flatMap((each): DefinitionNode[] => {
    if (each.kind !== "ObjectTypeDefinition" && each.kind !== "ObjectTypeExtension") {
      return /^(?:Interface|Union)Type/.test(each.kind) ||
        (each.kind === "ScalarTypeDefinition" && each.name.value === "JSON")
        ? []
        : [each];
    }
    const fields = (each.fields ?? []).map((field) => ({ ...field, type: parseType("JSON") }));
    return roots.has(each.name.value) ? [{ ...each, interfaces: [], fields }] : [];
  });
  return `scalar JSON\n\n${print({ ...schema, definitions })}\n`;
}

export const dropResponses: Edit = {
  name: "drop-responses",
  kind: "defect",
  does: "Removes the fields and examples of every successful response.",
  apply({ docs, account }) {
    const successes = account.operations
      .flatMap(({ responses }) => responses)
      .filter(({ status }) => SUCCESS.test(status));
    const cited = [...stating(account, "response"), ...successes.flatMap(({ citation }) => citation ?? [])];
    const edited = editDocs(docs, {
      openapi(root) {
        deleteResponses(root, "success");
        editDescriptions(root, (page, trail) =>
          isOperation(trail) ? responseCuts(page, [{ start: -1, end: Infinity }]) : [],
        );
      },
      graphql: withoutResults,
      prose: (page) => responseCuts(page, page.operations(account), cited),
    });
    return isUnchanged(docs, edited) ? "The docs describe no response." : { docs: edited };
  },
};
