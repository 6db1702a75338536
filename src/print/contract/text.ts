import type { CheckedRequest } from "../../contract/check-file.js";
import {
  type CitedServer,
  type CitedWay,
  type Contract,
  type Fact,
  isConfirmed,
  type Operation,
  type Provenance,
} from "../../records/contract.js";
import { describeRate } from "../../util/rates.js";
import { count, excerpt, NONE, textTable } from "../../util/text.js";
import { needsText } from "./needs.js";

const MOST_LISTED = 40;
const BY: Record<NonNullable<Provenance["confirmedBy"]>, string> = {
  spec: "the spec",
  researcher: "a researcher",
  example: "an example",
  reading: "a second reading",
};

const standing = ({ confirmedBy }: Pick<Provenance, "confirmedBy">): string =>
  confirmedBy ? BY[confirmedBy] : "unconfirmed";

function serverText({ url, variables = {} }: CitedServer): string {
  const choices = Object.entries(variables).flatMap(([name, { values }]) =>
    values ? `${name}: ${values.map((value) => value || "none").join(", ")}` : [],
  );
  return choices.length > 0 ? `${url} (${choices.join("; ")})` : url || "/";
}

const wayText = ({ credentials }: CitedWay): string =>
  credentials.map((each) => [each.in, each.name, each.scheme].filter(Boolean).join(" ")).join(" + ") ||
  "nothing in the request";

const factText = ({ values }: Fact): string =>
  values.map((value) => (typeof value === "object" ? describeRate(value) : value)).join(" or ");

function operationRow({ method, path, summaries, forms }: Operation): string[] {
  const [first] = forms;
  const state = first ? standing(forms.find(isConfirmed) ?? first) : "not read";
  return [`${method} ${excerpt(path, 70)}`, excerpt(summaries[0] ?? "", 40), first?.source ?? NONE, state];
}

export function contractText(contract: Contract, all = false): string {
  const { api, author, servers, ways, facts, operations, rejected, complete } = contract;
  const read = operations.filter(({ forms }) => forms.length > 0);
  const confirmed = read.filter(({ forms }) => forms.some(isConfirmed));
  const row = (part: string, text: string, each: Provenance): string[] => [
    part,
    excerpt(text, 90),
    each.source,
    standing(each),
  ];
  const general = [
    ...servers.map((each) => row("server", serverText(each), each)),
    ...ways.map((each) => row("authentication", wayText(each), each)),
    ...facts.map((each) => row(each.template, factText(each), each)),
  ];
  const shown = all ? operations : read.slice(0, MOST_LISTED);
  const hasRules = [...servers, ...ways, ...read.flatMap(({ forms }) => forms)].some(
    ({ source }) => source === "rules",
  );
  return [
    `${api}: ${count(operations.length, "operation")}, ${read.length} read, ${confirmed.length} confirmed. The list ${complete ? "is complete" : "may lack some"}. Author: ${author ?? "none"}.`,
    general.length > 0 && textTable(["Part", "Value", "Source", "Confirmed by"], general),
    shown.length > 0 && textTable(["Operation", "Title", "Source", "Confirmed by"], shown.map(operationRow)),
    shown.length < operations.length &&
      `--all lists the other ${count(operations.length - shown.length, "operation")}.`,
    ...needsText(contract.needs ?? [], all),
    rejected.length > 0 &&
      ["Rejected or not agreed:", ...rejected.map(({ id, source, reason }) => `  ${id} (${source}): ${reason}`)].join(
        "\n",
      ),
    author === null && hasRules && "Rules read this prose, and they misread often. Name a capable model with --author.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function checkText(results: readonly CheckedRequest[]): string {
  const rows = results.map(({ line, outcome, want, operation, reason }) => [
    String(line),
    want === null || want === outcome ? outcome : `${outcome} (wanted ${want})`,
    excerpt(operation ?? NONE, 60),
    excerpt(reason, 120),
  ]);
  const tally = (["pass", "fail", "unknown"] as const).map(
    (each) => `${results.filter(({ outcome }) => outcome === each).length} ${each}`,
  );
  return `${textTable(["Line", "Outcome", "Operation", "Reason"], rows)}\n\n${count(results.length, "request")}: ${tally.join(", ")}.`;
}
