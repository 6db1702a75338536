import { type Account, type CitedForm, isConfirmed, type Operation } from "../../records/contract.js";
import type { Route } from "../../records/form.js";
import { judgeToolCall } from "../mcp/judge.js";
import type { GraphqlCall } from "../request/graphql.js";
import { accessFault, lacking, waysOf } from "./access.js";
import { readAnswer } from "./answer.js";
import { type Fit, fieldsOf, fitsOf } from "./fit.js";
import { fitOfCall } from "./graphql.js";
import { type Match, matchesOf, outranks } from "./route.js";
import type { Sent } from "./sent.js";
import { bareForm, definitionsOf } from "./slice.js";
import { strayFrom } from "./stray.js";

export interface Judgement {
  /** `unknown` where the verdict would rest on a part of the contract that is unconfirmed or was not read. */
  outcome: "pass" | "fail" | "unknown";
  /** As `METHOD path`. */
  operation: string | null;
  reason: string;
}

/** A request held against one form of an operation, or against an operation that has none. */
interface Trial {
  operation: Operation;
  form?: CitedForm;
  fit?: Fit;
  /** Why the outcome, whichever it is, cannot be trusted. */
  doubt?: string;
}

const verdict = (outcome: Judgement["outcome"], operation: Route | undefined, reason: string): Judgement => ({
  outcome,
  operation: operation ? `${operation.method} ${operation.path}` : null,
  reason,
});

const unsure = (operation: Route | undefined, reason: string, doubt: string): Judgement =>
  verdict("unknown", operation, `${reason.slice(0, -1)}, but ${doubt}.`);

const isRead = ({ forms }: Operation): boolean => forms.some(isConfirmed);
const routesOf = (operation: Operation): (CitedForm | Operation)[] =>
  operation.forms.length > 0 ? operation.forms : [operation];
const UNCONFIRMED = "the operation is unconfirmed";
const INCOMPLETE = "the list of operations may be incomplete";

function decide(trials: Trial[]): Judgement {
  const rank = ({ fit, form, doubt }: Trial): number =>
    (fit?.faults.length ?? 1) * 4 + (form && isConfirmed(form) ? 0 : 2) + (doubt ? 1 : 0);
  const [best] = trials.toSorted((a, b) => rank(a) - rank(b)) as [Trial];
  const { operation, form, fit } = best;
  const fault = fit?.faults[0]?.reason;
  if (form && fit && fault === undefined) {
    if (fit.unjudged) return verdict("unknown", operation, fit.unjudged);
    const doubt = isConfirmed(form) ? best.doubt : "the form that it fits is unconfirmed";
    return doubt ? unsure(operation, "The request fits.", doubt) : verdict("pass", operation, "The request is valid.");
  }
  const unread = trials.find((trial) => !trial.form);
  if (unread || fault === undefined)
    return verdict("unknown", unread?.operation, "The operation is listed and was not read.");
  const doubt = trials.every((trial) => isRead(trial.operation))
    ? trials.find((trial) => trial.doubt)?.doubt
    : UNCONFIRMED;
  return doubt ? unsure(operation, fault, doubt) : verdict("fail", operation, fault);
}

function doubtOf(account: Account, form: CitedForm, match: Match, sent: Sent, fit: Fit): string | undefined {
  const fields = fieldsOf(fit.body);
  const used = account.ways.filter((way) => lacking(way, sent, fields).length === 0);
  const taken = waysOf(form, account.ways);
  if (fit.faults.length > 0) {
    // The word in a parameter's place may be part of a route that is not listed.
    if (!account.complete && fit.faults.some(({ part }) => part === "path")) return INCOMPLETE;
    const isUnsettled = !taken.some(isConfirmed) || used.some((way) => !isConfirmed(way) && way.credentials.length > 0);
    return isUnsettled && fit.faults.every(({ part }) => part === "access")
      ? "the way to authenticate is unconfirmed"
      : undefined;
  }
  const lacks = (name: string): boolean => !Object.hasOwn(fields, name) && !sent.query.some(([key]) => key === name);
  const disputed = Array.isArray(fit.body) ? undefined : form.disputed?.find(lacks);
  if (disputed !== undefined) return `two readings differ on whether it needs ${disputed}`;
  const server = account.servers.find((each) => each === match.server);
  if (server && !isConfirmed(server)) return "its server is unconfirmed";
  if (!match.server && match.prefix !== "") return `no server is known that would explain ${match.prefix}`;
  const confirmed = taken.filter(isConfirmed);
  const restsOnWay =
    taken.length > 0 &&
    !form.access?.optional &&
    (confirmed.length === 0 || accessFault(form, confirmed, sent, fields));
  if (restsOnWay) return "its way to authenticate is unconfirmed";
  // A spec that secures other operations and not this one is saying something. Prose is only silent.
  const isSilent = form.access === null && form.source !== "spec" && account.ways.length > 0 && used.length === 0;
  return isSilent ? "the docs do not say whether it needs a credential" : undefined;
}

function judgeStray(account: Account, sent: Sent): Judgement {
  const mention = account.mentioned.find((route) => matchesOf(route, account.servers, sent).length > 0);
  if (mention) return verdict("unknown", mention, "The docs name this route only in passing.");
  const strays = account.operations
    .flatMap((operation) =>
      routesOf(operation).map((route) => ({ operation, stray: strayFrom(route, account.servers, sent) })),
    )
    .flatMap(({ operation, stray }) => (stray ? [{ operation, ...stray }] : []))
    .sort((a, b) => Number(b.inBase) - Number(a.inBase) || a.prefix.length - b.prefix.length);
  const meant = strays.find(({ inBase }) => inBase);
  if (meant) {
    const { operation, reason } = meant;
    if (!isRead(operation)) return unsure(operation, reason, UNCONFIRMED);
    const isKnown =
      account.servers.some(isConfirmed) || operation.forms.some((form) => isConfirmed(form) && form.servers);
    return isKnown ? verdict("fail", operation, reason) : unsure(operation, reason, "no server is confirmed");
  }
  const reason = `The docs have no operation ${sent.method} ${sent.path || "/"}.`;
  if (!account.complete) return unsure(undefined, reason, INCOMPLETE);
  // With no server confirmed, what comes before a known route may be the true base.
  const isUnplaced = strays.length > 0 && account.servers.length > 0 && !account.servers.some(isConfirmed);
  return isUnplaced ? unsure(undefined, reason, "no server is confirmed") : verdict("fail", undefined, reason);
}

function judgeRest(account: Account, sent: Sent): Judgement {
  const trials = account.operations
    .filter(({ protocol }) => protocol === "rest")
    .flatMap((operation) =>
      routesOf(operation).flatMap((route) =>
        matchesOf(route, account.servers, sent).flatMap((match): (Trial & { match: Match })[] => {
          if ("forms" in route) return [{ operation, match }];
          const form = bareForm(route);
          const rules = { ways: account.ways, definitions: definitionsOf([form], account.definitions) };
          return fitsOf(form, match, sent, rules).map((fit) => {
            return { operation, form: route, match, fit, doubt: doubtOf(account, route, match, sent, fit) };
          });
        }),
      ),
    );
  if (trials.length === 0) return judgeStray(account, sent);
  // A route whose parameter is of another type is not the one meant, and one that is only an example hides none.
  const rivals = trials.filter(
    ({ operation, fit }) => !operation.incidental && !fit?.faults.some(({ part }) => part === "path"),
  );
  const standing = trials.filter(
    (trial) => !rivals.some((rival) => rival.operation !== trial.operation && outranks(rival.match, trial.match)),
  );
  const judgement = decide(standing);
  const mention = account.mentioned.find((route) =>
    matchesOf(route, account.servers, sent).some((match) => standing.every((trial) => outranks(match, trial.match))),
  );
  return mention && judgement.outcome === "fail"
    ? verdict("unknown", mention, "The docs name this route only in passing.")
    : judgement;
}

function judgeCall(account: Account, call: GraphqlCall): Judgement {
  const isCalled = ({ method, path }: Route): boolean => method === call.method && path === call.path;
  const trials = account.operations.filter(isCalled).flatMap((operation): Trial[] => {
    if (operation.forms.length === 0) return [{ operation }];
    return operation.forms.map((cited) => {
      const form = bareForm(cited);
      return { operation, form: cited, fit: fitOfCall(form, call, definitionsOf([form], account.definitions)) };
    });
  });
  if (trials.length > 0) return decide(trials);
  if (account.mentioned.some(isCalled)) return verdict("unknown", call, "The docs name this field only in passing.");
  const reason = `The docs have no ${call.method} ${call.path}.`;
  return account.complete ? verdict("fail", undefined, reason) : unsure(undefined, reason, INCOMPLETE);
}

/** Whether an answer is one valid request to an API. */
export function judge(account: Account, text: string): Judgement {
  if (account.operations.some(({ protocol }) => protocol === "mcp")) return judgeToolCall(account, text);
  const answer = readAnswer(text);
  if (typeof answer === "string") return verdict("fail", undefined, answer);
  const { sent, calls } = answer;
  if (sent && (calls.length === 0 || !account.operations.some(({ protocol }) => protocol === "graphql")))
    return judgeRest(account, sent);
  const judgements = calls.map((call) => judgeCall(account, call));
  const worst = (outcome: Judgement["outcome"]): Judgement | undefined =>
    judgements.find((each) => each.outcome === outcome);
  return worst("fail") ?? worst("unknown") ?? (judgements[0] as Judgement);
}
