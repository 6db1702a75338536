// The contradictions that rules can establish: two passages that each give a value outright.
import type { Doc } from "../../records/corpus.js";
import type { Definitions } from "../../records/form.js";
import type { GeneralNeed } from "../../records/surfaces/docs.js";
import type { Citation, Gap } from "../../records/task.js";
import { specDemands } from "../disputes.js";
import type { Matched } from "../merge.js";
import type { SpecAccount } from "../openapi/read.js";
import { cite } from "../pages/citation.js";
import type { Claim } from "../rules/facts/claim.js";
import { defaultsIn, maximaIn } from "../rules/facts/sizes.js";
import type { ProseInput } from "../rules/prose/inputs.js";
import { type Clash, homeOf, lineOf, opening } from "./finding.js";
import { type DocumentedInput, inputsOf } from "./inputs.js";

const DEMAND = /\b(?:every|all|each) (?:api )?(?:requests?|calls?) (?:must|requires?|needs?)\b(?!.*\b(?:or|either)\b)/i;

const NEED_OF_FACT = new Map<string, GeneralNeed>([
  ["base-url", "base-url"],
  ["auth-header", "auth"],
  ["error-message-field", "error-format"],
  ["rate-limit", "rate-limits"],
  ["rate-limit-status", "rate-limits"],
  ["page-size-param", "pagination"],
  ["default-page-size", "pagination"],
  ["max-page-size", "pagination"],
]);

/** Prose against a spec, or else one passage against another. */
export function kindOf(quotes: readonly Citation[], docs: readonly Doc[]): Clash["kind"] {
  const inSpec = quotes.filter(({ page }) => docs.some(({ hash, kind }) => hash === page && kind === "openapi"));
  return inSpec.length === 1 ? "spec" : "pages";
}

/** Two statements for the whole API that give different values. */
export function factClashes(gaps: readonly Gap[], docs: readonly Doc[]): Clash[] {
  return gaps.flatMap(({ template, cause, detail, citations: [one, other] = [] }) => {
    const need = NEED_OF_FACT.get(template);
    if (cause !== "conflict" || !need || !one || !other) return [];
    const quotes: Clash["quotes"] = [opening(one), opening(other)];
    return { need, source: "rules", kind: kindOf(quotes, docs), reason: detail, quotes };
  });
}

/** A header that prose demands of every request, and that the specs, which secure their operations otherwise, lack. */
export function headerClashes(claims: readonly Claim[], specs: readonly SpecAccount[]): Clash[] {
  const ways = specs.flatMap((spec) => spec.ways);
  const forms = specs.flatMap(({ operations }) => operations).flatMap((operation) => operation.forms);
  const known = [...ways.flatMap(({ credentials }) => credentials), ...forms.flatMap(({ parameters }) => parameters)];
  const [declared] = ways.flatMap(({ citations }) => citations);
  return claims.flatMap((claim): Clash[] => {
    const [header, quote] = [String(claim.value), cite(claim.doc, claim)];
    const isDemanded = claim.topic === "auth-header" && claim.reach === "general" && DEMAND.test(quote.quote);
    if (!declared || !isDemanded || known.some(({ name }) => name?.toLowerCase() === header.toLowerCase())) return [];
    const reason = `The prose demands the header ${header} of every request, and the spec does not have it.`;
    return [{ need: "auth", source: "rules", kind: "spec", reason, quotes: [opening(quote), opening(declared)] }];
  });
}

/** What prose says of an input by which a client would break, if the spec is right. */
function difference(
  { required, description = "", citation }: ProseInput,
  { required: isRequired, parts }: DocumentedInput,
): string | undefined {
  const declared = (keyword: string): number | undefined =>
    parts.map((part) => part[keyword]).find((value) => typeof value === "number");
  // An input that the prose leaves unmarked is not called optional.
  if (
    required === false &&
    /\boptional\b|\|\s*(?:no|false)\s*\|/i.test(citation.quote) &&
    isRequired &&
    !parts.some((part) => "default" in part)
  )
    return "the prose calls it optional, and the spec required";
  const [[most, ...other], [usual, ...further]] = [maximaIn(description), defaultsIn(description)];
  const [maximum, fallback] = [declared("maximum"), declared("default")];
  if (most !== undefined && other.length === 0 && maximum !== undefined && most !== maximum)
    return `the prose allows up to ${most}, and the spec up to ${maximum}`;
  if (usual !== undefined && further.length === 0 && fallback !== undefined && usual !== fallback)
    return `the prose gives ${usual} as its default, and the spec ${fallback}`;
  return undefined;
}

/** Inputs on which an operation's prose and its spec both speak, and differ. */
export function proseClashes({ operation, prose }: Matched, docs: readonly Doc[], definitions: Definitions): Clash[] {
  const home = homeOf(operation);
  const demanded = operation.forms.map((form) => specDemands(form, definitions).required);
  const isAlways = (name: string): boolean =>
    demanded.every((names) => names.some((each) => each.name === name && !each.isLoose));
  const inputs = inputsOf(operation.forms, definitions);
  // A nested field may be listed by its own name, so the name must stand nowhere in the spec's account.
  const isUnknown = ({ name, in: place, required }: ProseInput): boolean =>
    required === true &&
    (place === "query" || place === "body") &&
    /^\w+$/.test(name) &&
    operation.forms.every(
      ({ complete, citations }) => complete[place] && citations.every(({ quote }) => !quote.includes(`\`${name}\``)),
    );
  return prose.flatMap((each) =>
    each.inputs.flatMap((described): Clash[] => {
      const { name } = described;
      const input = inputs.find((own) => own.name === name && own.in === described.in);
      const differs = input
        ? difference(described, { ...input, required: isAlways(name) })
        : isUnknown(described) && "the prose requires it, and the spec does not have it";
      if (!differs) return [];
      const reason = `${operation.method} ${operation.path}, ${name}: ${differs}.`;
      const quotes: Clash["quotes"] = [opening(described.citation), lineOf(name, [home], docs)];
      return [{ need: "inputs", operation: operation.id, source: "rules", kind: "spec", reason, quotes }];
    }),
  );
}
