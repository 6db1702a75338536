import { judgeKey, keyOf } from "../../contract/validity/key.js";
import { writeRequest } from "../../contract/validity/write.js";
import { type Account, type Detail, type Operation, partId } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Review } from "../../records/review.js";
import { byResearcher, withOperations } from "../amend.js";
import { detailId, requestId } from "../ids.js";
import { corrected } from "../written/corrections.js";
import { reviewServer, reviewWay } from "./access.js";
import { confirmed, type Held, type Holding, holdingReviews, lapse } from "./holding.js";
import { withRequired } from "./required.js";
import { seenAs } from "./seen.js";

export const CHANGED = "the key is no longer what was reviewed";

/** The digest of the key's answer in this account; undefined where only a task holds that answer. */
export function seenIn({ servers, ways, facts, operations, definitions }: Account, key: string): string | undefined {
  return [
    ...servers.filter((server) => partId.server(server) === key).map(seenAs.server),
    ...ways.filter((way) => partId.way(way) === key).map(seenAs.way),
    ...facts.filter(({ template }) => template === key).map(({ values }) => seenAs.values(values)),
    ...operations.flatMap((operation) => [
      ...(requestId(operation) === key ? operation.forms.slice(0, 1) : []).map((form) =>
        seenAs.form(form, definitions),
      ),
      ...(operation.details ?? []).flatMap((each) =>
        detailId(operation, each) === key ? seenAs.values(each.expected) : [],
      ),
    ]),
  ][0];
}

/** Confirms what the reviewer was shown. A detail or a trap does not show its operation's forms. */
function accept(account: Account, { key, parts, question }: Held): Account {
  const isRequest = key.startsWith("request:");
  const vouch = <P extends Parameters<typeof confirmed>[0]>(part: P, id: string): P =>
    parts.includes(id) ? confirmed(part) : part;
  const vouched = withOperations(account, (operation) => {
    const { forms, goal, details } = operation;
    if (!parts.includes(partId.operation(operation))) return operation;
    return {
      ...operation,
      ...(isRequest && { forms: forms.map(confirmed) }),
      ...(isRequest && goal && question.includes(goal.text) && { goal: { ...goal, confirmed: true } }),
      ...(details && { details: details.map((each) => (detailId(operation, each) === key ? confirmed(each) : each)) }),
    };
  });
  return {
    ...vouched,
    servers: account.servers.map((server) => vouch(server, partId.server(server))),
    ways: account.ways.map((way) => vouch(way, partId.way(way))),
    facts: account.facts.map((fact) => vouch(fact, partId.fact(fact))),
  };
}

function correctRequest(account: Account, operation: Operation, { correction = {}, citation }: Held): Operation {
  const [first, ...others] = operation.forms;
  if (!first) return operation;
  const { required, goal } = correction;
  const form = required ? withRequired(first, required, account.definitions) : first;
  const source = first.source === "spec" ? "spec" : "researcher";
  return {
    ...operation,
    forms: [{ ...form, source, citations: [...first.citations, citation] }, ...others],
    // Its reference is written once every review is in.
    ...(goal && { goal: { ...goal, reference: "unknown", confirmed: true } }),
  };
}

function correct(account: Account, review: Held): Account {
  const { key, parts, citation } = review;
  const values = review.correction?.values;
  if (values && parts.includes(partId.fact({ template: key }))) {
    const facts = account.facts.filter(({ template }) => template !== key);
    const stated = { ...account, facts: [...facts, { template: key, values, ...byResearcher(citation) }] };
    return corrected(stated, [{ template: key, expected: values, citation }]);
  }
  return withOperations(account, (operation) => {
    if (requestId(operation) === key) return correctRequest(account, operation, review);
    const details = operation.details?.map((each) =>
      values && detailId(operation, each) === key
        ? ({ ...each, expected: values, ...byResearcher(citation) } as Detail)
        : each,
    );
    return details ? { ...operation, details } : operation;
  });
}

/** A goal's own reference may send what a reviewer has just ruled out. */
function withReference(account: Account, operation: Operation): Operation {
  const { goal, forms } = operation;
  if (!goal || forms.length === 0) return operation;
  const key = keyOf(account, operation, goal.values);
  return judgeKey(key, goal.reference).passed
    ? operation
    : { ...operation, goal: { ...goal, reference: writeRequest(key) } };
}

const isAccess = ({ key }: Held): boolean => /^(?:server|way):/.test(key);

function decided(account: Account, review: Held): Account {
  if (review.decision === "accept") return accept(account, review);
  if (isAccess(review)) return (review.key.startsWith("way:") ? reviewWay : reviewServer)(account, review);
  // A dropped task says nothing against its operation, which other tasks may need.
  return review.decision === "correct" ? accept(correct(account, review), review) : account;
}

/** The account as its reviewers left it, with the reviews that hold and those that have lapsed. */
export function reviewAccount(
  given: Account,
  docs: Doc[],
  lines: readonly Review[],
): { account: Account; reviews: Holding } {
  const { held: quoted, lapsed } = holdingReviews(docs, lines);
  const held: Held[] = [];
  let account = given;
  // Servers and ways come first, since facts follow from them.
  for (const review of [...quoted.filter(isAccess), ...quoted.filter((each) => !isAccess(each))]) {
    const { key, decision, seen, parts } = review;
    const isStale = decision === "accept" && parts.length > 0 && (seenIn(account, key) ?? seen) !== seen;
    if (isStale) lapsed.push(lapse(review, CHANGED));
    else {
      held.push(review);
      account = decided(account, review);
    }
  }
  const isAltered = held.some(({ decision }) => decision !== "accept");
  const reviewed = isAltered ? withOperations(account, (each) => withReference(account, each)) : account;
  return { account: reviewed, reviews: { held, lapsed } };
}
