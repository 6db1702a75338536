// The needs of a server's tools: what structure shows, and then what two readings add.
import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Need } from "../../records/needs.js";
import type { ToolNeed } from "../../records/surfaces/mcp.js";
import { listSome } from "../../util/errors.js";
import { holds } from "../author/excerpt.js";
import type { Questionnaire } from "../author/parsed/dialect.js";
import { agreeList, agreeQuote, type Readings } from "../author/parsed/needs.js";
import { type Finding, homeOf, missing, notApplicable, shareOf, stated, undetermined } from "../needs/finding.js";
import { type DocumentedInput, fieldsOf, inputsOf, isExplained, isTelling, isTyped, namesIn } from "../needs/inputs.js";
import { needsOf } from "../needs/needs.js";
import { actionOf, contentWords, singular, splitWords } from "../words.js";
import { alikeOf } from "./alike.js";
import { EFFECT_QUESTIONS, hintsOf } from "./hints.js";
import type { Listed } from "./read.js";

export const TOOL_QUESTIONS: Questionnaire = {
  quotes: {
    purpose: "tells, in its description, what the tool does",
    response: "tells what a call returns. For a tool that fetches something, naming that thing will do",
    "when-not": 'tells when to use this tool and when one under "alike". A stated difference will do',
    ...EFFECT_QUESTIONS,
  },
  lists: {
    alike: "the other tools, by name, that a newcomer could well take for this one. Most tools have none",
    unexplained: "its parameters, by name, whose meaning neither their own description nor the tool's gives",
  },
};

const IN_WORDS = "Its description may give this, and no author has read it.";
const RETURNS = /(?:^|[.!:|\n]\s*|\b(?:and|it|tool) )(?:returns|outputs|responds with)\b:?\s+\S/i;

interface Subject extends Listed {
  account: Account;
  alike: Operation[];
  readings: Readings;
}

const isRead = ({ readings }: Subject): boolean => readings.every(Boolean);

/** A title is for people: clients show a model the name, the description and the schema. */
function purpose(subject: Subject): Finding {
  const { operation, at, readings } = subject;
  if (operation.description === "") return missing("spec", "It has no description.", homeOf(operation));
  const lack = "Its description does not tell what it does.";
  const read = agreeQuote(readings, "purpose", lack, homeOf(operation));
  if (read.state !== "undetermined") return read;
  return splitWords(operation.description).join() === splitWords(operation.path).join()
    ? undetermined("rules", "Its description only repeats its name, and no author has judged whether that will do.")
    : stated("spec", "It has a description.", at("/description"));
}

function whenNot(subject: Subject): Finding {
  const { operation, account, readings, at } = subject;
  const named = agreeList(readings, "alike");
  const others = named ? account.operations.filter((it) => it !== operation && named.includes(it.path)) : subject.alike;
  const source = named ? "author" : "rules";
  if (others.length === 0) return notApplicable(source, "No other tool was found that could be taken for it.");
  const lack = `Nothing tells it from ${listSome(
    others.map(({ path }) => path),
    3,
  )}.`;
  const mentions = ({ description }: Operation, { path }: Operation): boolean => namesIn(description).includes(path);
  if (others.some((other) => mentions(operation, other)))
    return stated("spec", "Its description names the tool that is like it.", at("/description"));
  if ([operation, ...others].every(({ description }) => description === ""))
    return missing(source, lack, homeOf(operation));
  return named ? agreeQuote(readings, "when-not", lack, homeOf(operation)) : undetermined("rules", IN_WORDS);
}

function meanings({ operation, account: { definitions }, readings, at }: Subject, all: DocumentedInput[]): Finding {
  const { description } = operation;
  const bare = all.filter((input) => !isExplained(input, definitions));
  // Clients show no more than this tool's own words, which may explain a parameter that they name.
  const mayBeExplained = (input: DocumentedInput): boolean =>
    [input, ...fieldsOf(input.parts, definitions)].some(
      ({ name }) => holds(description, name) || holds(description, splitWords(name).join(" ")),
    );
  const open = bare.filter(mayBeExplained);
  const unexplained = agreeList(readings, "unexplained");
  // A description may also explain a parameter in other words, where neither reading finds it wanting.
  const doubted = readings.flatMap((answers) => answers?.lists.unexplained ?? []);
  const isVouchedFor = ({ name }: DocumentedInput): boolean =>
    description !== "" && unexplained !== undefined && !doubted.some((each) => holds(each, name));
  const lacking = bare.filter((input) =>
    open.includes(input) ? unexplained?.includes(input.name) : !isVouchedFor(input),
  );
  if (all.length === 1 && lacking.length === 1 && description !== "")
    return undetermined("spec", "Its only parameter has no description, but the tool's may well be about it.");
  const known = all.length - (unexplained ? 0 : open.length);
  if (known === 0 && all.length > 0) return undetermined("spec", IN_WORDS);
  const source = unexplained && (open.length > 0 || lacking.length < bare.length) ? "author" : "spec";
  const names = lacking.map(({ name }) => name);
  return shareOf(source, known, names, "no description", at("/inputSchema"));
}

function response(subject: Subject): Finding {
  const { operation, account, readings, at } = subject;
  const [declared] = operation.responses;
  if (isTelling(declared?.schema, account.definitions))
    return stated("spec", "It has an output schema.", at("/outputSchema"));
  const lack = "Neither an output schema nor its description says what it returns.";
  if (operation.description === "" && !declared) return missing("spec", lack, homeOf(operation));
  if (isRead(subject)) return agreeQuote(readings, "response", lack, homeOf(operation));
  const [verb = "", thing] = contentWords(operation.summaries[0] ?? "");
  const fetches = /^(?:list|read)$/.test(actionOf(singular(verb)) ?? "") && thing !== undefined;
  return fetches || RETURNS.test(operation.description)
    ? stated("rules", "Its description says what it returns.", at("/description"))
    : undetermined("rules", IN_WORDS);
}

function findingsOf(subject: Subject): Partial<Record<ToolNeed, Finding>> {
  const { operation, account, at } = subject;
  const all = inputsOf(operation.forms, account.definitions);
  const untyped = all.filter((input) => !isTyped(input)).map(({ name }) => name);
  const unread = operation.doubt && undetermined("spec", operation.doubt.detail);
  return {
    purpose: purpose(subject),
    "when-not": whenNot(subject),
    inputs: unread ?? shareOf("spec", all.length, untyped, "no type", at("/inputSchema")),
    meanings: unread ?? meanings(subject, all),
    response: response(subject),
  };
}

export function toolNeeds(
  account: Account,
  listed: readonly Listed[],
  docs: readonly Doc[],
  recoveries: ReadonlyMap<string, Finding>,
  read: ReadonlyMap<string, Readings> = new Map(),
): Need[] {
  const alike = alikeOf(account.operations);
  const found = listed.map((each) => {
    const { operation } = each;
    const readings = read.get(operation.id) ?? [undefined, undefined];
    const { finding: hints, clash } = hintsOf(each, readings);
    const findings = findingsOf({ ...each, account, alike: alike.get(operation) ?? [], readings });
    return { operation, findings: { ...findings, hints, recovery: recoveries.get(operation.path) }, clash };
  });
  const operations = new Map(found.map(({ operation, findings }) => [operation, findings]));
  return needsOf({ general: {}, operations, clashes: found.flatMap(({ clash }) => clash ?? []) }, docs, "mcp");
}
