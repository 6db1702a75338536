import { linesOf } from "../../../../contract/pages/blocks.js";
import type { Account } from "../../../../records/contract.js";
import { listOf, type Node, nodeOf, textOf } from "../../../../surfaces/docs/spec/document.js";
import { escapeRegExp } from "../../../../util/text.js";
import { type Edit, isUnchanged, stating } from "../editing/edit.js";
import { type Cut, type EditablePage, REQUEST_LINE } from "../editing/page.js";
import { walk } from "../editing/spec.js";
import { deleteTopic, sectionsOn, type Topic, topicCuts } from "../editing/topic.js";

const TITLE =
  /\b(?:auth|authenticat\w+|authoriz\w+|oauth\w*|credentials?|(?:api|access) (?:keys?|tokens?))\b|认证|鉴权/i;
const WORDS = String.raw`\b(?:auth|authenticat\w+|authori[sz]\w+|oauth\w*|bearer|basicauth|credentials?|(?:api|access|auth|user|app|consumer|client|secret)[ _-]?(?:keys?|tokens?|secrets?))\b|认证|鉴权`;
/** A token, unless it is one for paging. */
const TOKEN = String.raw`^(?!.*(?:pag(?:e|in)|cursor|next|sync))(?:token (?:is|does|has)\b|.*\b(?:the|a|this|your|our|invalid) token\b)`;

/** An example keeps its request, and loses the flag, parameter or line that holds a credential. */
function codeCuts(page: EditablePage, words: RegExp): Cut[] {
  const lines = page.pieces.filter(({ kind }) => kind === "code").flatMap(({ block }) => linesOf(block));
  return lines.flatMap(({ start, end, text: line }) => {
    const text = line
      .replace(/(?<!\S)(?:-u|--user) +\S+ ?/g, (flag) => (/:/.test(flag) ? "" : flag))
      .replace(/(?<!\S)(?:-H|--header|-F|-d) +(["']).*?\1 ?|(?<=[?&])[\w-]+=[^&\s"']*&?/g, (part) =>
        words.test(part) ? "" : part,
      );
    const isRequest = REQUEST_LINE.test(text) || /\bcurl\b|^\W*https?:\/\//.test(text);
    const goes = (words.test(text) && !isRequest) || (text !== line && /^[\s\\]*$/.test(text));
    if (goes) return { start, end: page.text.indexOf("\n", end) + 1 || end };
    return text === line ? [] : { start, end, text };
  });
}

function deleteSecurity(root: Node, names: ReadonlySet<string>): void {
  const shared = { ...nodeOf(root.parameters), ...nodeOf(nodeOf(root.components).parameters) };
  const isCredential = (parameter: Node): boolean => {
    const { name, in: place } = { ...nodeOf(shared[textOf(parameter.$ref).split("/").at(-1) ?? ""]), ...parameter };
    return place !== "path" && names.has(textOf(name).toLowerCase());
  };
  walk(root, (node) => {
    for (const key of ["security", "securitySchemes", "securityDefinitions"]) delete node[key];
    if (Array.isArray(node.parameters))
      node.parameters = listOf(node.parameters).filter((each) => !isCredential(nodeOf(each)));
  });
}

function topicOf(account: Account, names: ReadonlySet<string>): Topic {
  // A plain word, such as `key`, names the credential only as code.
  const spellings = [...names].map((name) =>
    /[_-]/.test(name) ? `\\b${escapeRegExp(name)}\\b` : `\\b${escapeRegExp(name)}["']?[=:]`,
  );
  const parts = [...account.ways, ...account.facts.filter(({ template }) => template.startsWith("auth-"))];
  return {
    title: TITLE,
    words: new RegExp([WORDS, TOKEN, ...spellings].join("|"), "i"),
    cited: [...stating(account, "auth", "credentials"), ...parts.flatMap(({ citations }) => citations)],
  };
}

export const deleteAuth: Edit = {
  name: "delete-auth",
  kind: "defect",
  does: "Removes how to authenticate and how to get a credential, from examples too.",
  apply({ docs, account }) {
    const sent = account.ways.flatMap(({ credentials }) =>
      credentials.flatMap(({ name }) => name?.toLowerCase() ?? []),
    );
    const names = new Set(["authorization", ...sent]);
    const topic = topicOf(account, names);
    let isStated = topic.cited.length > 0;
    const cutsOf = (page: EditablePage): Cut[] => {
      isStated ||= sectionsOn(page, topic, account).length > 0;
      return [...topicCuts(page, topic, account), ...codeCuts(page, topic.words)];
    };
    const edited = deleteTopic({ docs, account }, topic, cutsOf, (root) => deleteSecurity(root, names));
    return isStated && !isUnchanged(docs, edited) ? { docs: edited } : "The docs do not say how to authenticate.";
  },
};
