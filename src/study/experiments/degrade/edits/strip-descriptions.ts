import { print } from "graphql/language/printer.js";
import { visit } from "graphql/language/visitor.js";
import { plain } from "../../../../contract/pages/blocks.js";
import type { Account } from "../../../../records/contract.js";
import type { Node } from "../../../../surfaces/docs/spec/document.js";
import { overlaps } from "../../../../util/span.js";
import { editDocs } from "../editing/docs.js";
import { type Edit, isUnchanged, stating } from "../editing/edit.js";
import { type Cut, type EditablePage, holds, type Piece, REQUEST_LINE } from "../editing/page.js";
import { isOperation, walk } from "../editing/spec.js";

/** Where a spec explains the API as a whole. */
const GENERAL = new Set(["info", "tags", "servers", "securitySchemes", "securityDefinitions", "externalDocs"]);
const EXPLAINS = /descri|meaning|notes?$|details?$|comments?$|purpose|remarks?$|说明|描述/i;
const STATUS = /^\W*[1-5](?:\d\d|xx)\b/i;
/** The type and requiredness that open a description. */
const TRAITS =
  /^(?:\(required (?:if|when|unless) [^()]*\)|[\s\p{P}<>`|]|(?:required|optional|mandatory|string|integer|int|number|float|boolean|bool|array(?: of)?|object|hash|uuid|list(?= *[,.)]))s?\b|default(?: value)?: (?:"[^"]*"|\{[^}]*\}+|\S+))*/iu;
const NAMED = /^\s*(?:.*\n\s*: +|[-*+] +(?:[`*]+[^`*\n]+[`*]+|[\w.[\]-]+(?= *[:(–—-])))/;
/** A line that only introduces what follows, or is markup. */
const LABEL = /^[^.\n]{0,40}[:：]\W*$|^\W*(?:\w+ ?){1,3}[*_]+$|^<[^<>]*>$/;

const traitsOf = (text: string): string =>
  (TRAITS.exec(text)?.[0] ?? "").replace(/(?<=^|\s)[\s*_`([{<.,:;–—-]*$/, "").trimEnd();

/** Of parameters, bodies and schemas. */
export function stripFields(root: Node): void {
  walk(root, (node, trail) => {
    if (trail.some((key) => GENERAL.has(key)) || isOperation(trail) || trail.at(-1) === "responses") return;
    for (const key of Object.keys(node)) if (/^title$|description/i.test(key) && key !== "$ref") delete node[key];
  });
}

function rowCuts({ block }: Piece): Cut[] {
  if (
    block.kind !== "row" ||
    block.cells.some((cell) => STATUS.test(cell) && cell.length < 30 && cell === block.cells[0])
  )
    return [];
  if (block.cells.some((cell) => REQUEST_LINE.test(cell))) return [];
  const cells = block.cells.map((cell, at) =>
    at > 0 && EXPLAINS.test(plain(block.header[at] ?? "")) ? traitsOf(cell) : cell,
  );
  const isSame = cells.every((cell, at) => cell === block.cells[at]);
  return isSame ? [] : [{ start: block.start, end: block.end, text: `| ${cells.join(" | ")} |` }];
}

function pieceCuts(piece: Piece): Cut[] {
  const { kind, block, text, start, end } = piece;
  if (REQUEST_LINE.test(block.text) || STATUS.test(block.text)) return [];
  if (kind === "paragraph") return LABEL.test(block.text) ? [] : [{ start, end }];
  if (kind !== "entry") return [];
  const name = NAMED.exec(text)?.[0];
  const traits = traitsOf(text.slice(name?.length).split(/\n\s*\n/, 1)[0] ?? "");
  return [{ start, end, text: name === undefined ? "" : `${name}${traits}\n` }];
}

function proseCuts(page: EditablePage, account: Account): Cut[] {
  const operations = page.operations(account);
  const cited = page.own(stating(account, "purpose", "meanings"));
  // Other edits take these.
  const spared = [
    ...page.own([...account.servers, ...account.ways].flatMap(({ citations }) => citations)),
    ...page.sections.filter(({ title }) => /^[45]\d\d\b|^errors?\b/i.test(title)),
  ];
  return page.pieces.flatMap((piece) => {
    if (spared.some((each) => overlaps(each, piece))) return [];
    if (piece.kind === "row") return rowCuts(piece);
    const describes = operations.some((each) => holds(each, piece)) || cited.some((each) => overlaps(each, piece));
    return describes ? pieceCuts(piece) : [];
  });
}

export const stripDescriptions: Edit = {
  name: "strip-descriptions",
  kind: "defect",
  does: "Removes what explains operations and their fields. Titles, names, types and requiredness stay.",
  apply({ docs, account }) {
    let described = false;
    const edited = editDocs(docs, {
      openapi(root) {
        stripFields(root);
        walk(root, (node, trail) => isOperation(trail) && delete node.description);
      },
      graphql(schema, text) {
        const bare = print(
          visit(schema, {
            leave(node) {
              if (!("description" in node) || !node.description) return undefined;
              described = true;
              return { ...node, description: undefined };
            },
          }),
        );
        return described || /^\s*#/m.test(text) ? bare : text;
      },
      prose: (page) => proseCuts(page, account),
    });
    return isUnchanged(docs, edited) ? "The docs describe no operation or field." : { docs: edited };
  },
};
