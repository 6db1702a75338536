// The two needs on errors, as far as structure shows them.
import { STATUS_CODES } from "node:http";
import type { Operation } from "../../records/contract.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { plain } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import { contentWords } from "../words.js";
import type { Ground } from "./ground.js";
import { isFailure, isTelling } from "./inputs.js";

/** With these alone, a description only says again that a request failed. */
const IDLE = new Set(
  "error errors response request failed failure unexpected unknown generic default server internal occurred http status code not".split(
    " ",
  ),
);
const LISTED_CODE = /^\W{0,8}(?:HTTP )?([45]\d\d)\b(.*)/s;

/** An error's shape, where a spec gives it on most operations or under a name that they share. */
export function errorFormat(ground: Ground): Citation | undefined {
  const { operations, definitions } = ground.account;
  const shaped = operations.flatMap((operation): Operation["responses"] => {
    const shown = ground.declared(operation)?.operation.responses.filter(({ isShown }) => isShown) ?? [];
    const found = operation.responses
      .filter(isFailure)
      .find(({ status, schema }) => isTelling(schema, definitions) || shown.some((each) => each.status === status));
    return found ? [found] : [];
  });
  const specified = operations.filter((operation) => ground.declared(operation));
  const shared = shaped.find(({ schema }) => typeof schema === "object" && "$ref" in schema);
  const alike = [...groupBy(shaped, ({ schema }) => JSON.stringify(schema)).values()].find((same) => same.length > 1);
  return (shaped.length * 2 >= specified.length ? shaped[0] : (shared ?? alike?.[0]))?.citation;
}

function givesCause(status: string, description: string): boolean {
  const phrase = new Set(contentWords(`${status} ${STATUS_CODES[status] ?? ""}`));
  const words = contentWords(description).filter((word) => !phrase.has(word) && !IDLE.has(word));
  return words.join("").length >= 8 && (words.length >= 2 || /(?!\p{ASCII})\p{L}/u.test(description));
}

/** A cause of a failure code, where a spec's responses or a list in the prose give one for half of their codes. */
export function errorCauses({ account, texts }: Ground): Citation | undefined {
  const declared = account.operations.flatMap(({ responses }) => responses.filter(({ status }) => /^4/.test(status)));
  const listed = texts.flatMap(({ doc, block }) => {
    const isEntry = block.kind === "row" || block.kind === "item";
    const [, status, description = ""] = (isEntry && LISTED_CODE.exec(plain(block.text.slice(0, 600)))) || [];
    return status ? { status, description, citation: cite(doc, block) } : [];
  });
  return [listed, declared].flatMap((entries) => {
    const codes = [...groupBy<(typeof declared)[number], string>(entries, ({ status }) => status).values()];
    const caused = codes.flatMap(
      (same) => same.find(({ status, description }) => givesCause(status, description)) ?? [],
    );
    return caused.length * 2 >= codes.length ? (caused[0]?.citation ?? []) : [];
  })[0];
}
