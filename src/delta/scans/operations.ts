// The operations and parameters that came, went or changed. One counts against the docs only where their text shows it.

import { segmentsOf, shapeOf } from "../../contract/paths.js";
import type { Contract, Operation } from "../../records/contract.js";
import type { Citation } from "../../records/task.js";
import { escapeRegExp } from "../../util/text.js";
import { type Both, both, type DocsPair, SIDES, type SideName } from "./docs.js";
import { type FieldChange, fieldChanges, formsOf, hasBody, pairedBy } from "./fields.js";
import type { ContractChange, Edit, OperationChange, ParameterChange } from "./types.js";

/** One operation in the two contracts. */
export interface Lineage extends Partial<Both<Operation>> {
  changes: OperationChange[];
  parameters: ParameterChange[];
  /** A request that was right may be wrong now, by the docs' doing. */
  rebound: boolean;
}

export const labelOf = ({ method, path }: Operation): string => `${method} ${path}`;

/** Both scans read it from a spec, and found it the same. */
export const isUntouched = (lineage: Lineage): boolean =>
  lineage.changes.length + lineage.parameters.length === 0 && SIDES.every((side) => lineage[side]?.source === "spec");

const passagesOf = (operation: Operation | undefined): Citation[] =>
  operation
    ? [
        ...operation.forms.flatMap(({ citations }) => citations),
        ...operation.responses.flatMap(({ citation }) => citation ?? []),
        operation.listing,
      ]
    : [];

/** Whether a line may name the operation, in whatever notation. */
function mayName({ path, forms }: Operation): (line: string) => boolean {
  const steps = segmentsOf(shapeOf(forms[0]?.path ?? path)).map((step) =>
    step.includes("{}") ? "[^/\\s]+" : escapeRegExp(step),
  );
  const route = new RegExp(`${path.startsWith("/") ? "/" : "\\b"}${steps.join("/")}(?![\\w-]|/[\\w{:<])`);
  return (line) => route.test(line);
}

function alone(docs: DocsPair, operation: Operation, side: SideName, retooled: boolean): OperationChange {
  const [went, other] = side === "before" ? ([true, "after"] as const) : ([false, "before"] as const);
  const { listing, source, incidental, method } = operation;
  const as = (cause: ContractChange["cause"], detail: string): OperationChange => ({
    operation: labelOf(operation),
    change: went ? "removed" : "added",
    cause,
    lost: went && !incidental,
    detail,
    edit:
      cause === "docs" || cause === "unsure"
        ? docs.citedEdit({ before: [], after: [], [side]: passagesOf(operation) })
        : null,
  });
  if (docs.missed(other, listing.url))
    return as("fetch", `Its page was not fetched in the ${went ? "later" : "earlier"} scan.`);
  const isSpecified = source !== "prose" && !retooled;
  if (!isSpecified && docs.shift(listing.quote) * (went ? -1 : 1) <= 0) {
    return as("instrument", "Both versions of the docs name it, and only one reading found it.");
  }
  if (!went) return as("docs", "The docs now give it.");
  const names = mayName(operation);
  const isRival = (line: string): boolean =>
    !line.toUpperCase().includes(method.toUpperCase()) && /\b(?:GET|POST|PUT|PATCH|DELETE)\b/.test(line);
  // A spec that is still read settles it. Prose may have been put in a form that the reading missed.
  const isSettled = isSpecified && docs.contract.after?.operations.some((each) => each.source !== "prose");
  return !isSettled && docs.wrote((line) => names(line) && !isRival(line))
    ? as("unsure", "Its passage is gone. New text names its path, and was not read as an operation.")
    : as("docs", incidental ? "The example or mention that gave it is gone." : "The docs no longer describe it.");
}

interface Aspect {
  detail: string;
  lost?: boolean;
  /** Text of either version, whose coming or going shows that the docs made the change. */
  words: (string | undefined)[];
}

function aspectsOf({ before, after }: Both<Operation>): Aspect[] {
  const aspects: (Aspect | false)[] = [
    before.id !== after.id && {
      detail: `It was ${labelOf(before)}.`,
      words: [before.listing.quote, after.listing.quote],
    },
    !before.incidental &&
      after.incidental && {
        detail: "Only an example or a mention is left of it.",
        lost: true,
        words: [before.listing.quote],
      },
    before.deprecated !== after.deprecated && {
      detail: after.deprecated ? "It is now deprecated." : "It is no longer deprecated.",
      words: ["deprecated", "Deprecated"],
    },
  ];
  if (before.forms.length > 0 && after.forms.length > 0 && before.incidental === after.incidental) {
    const texts = {
      summary: [before.summaries[0] ?? "", after.summaries[0] ?? ""],
      description: [before.description, after.description],
    };
    const told = [...after.summaries, after.description].join("\n");
    for (const [what, [was = "", is = ""]] of Object.entries(texts)) {
      if (was.trim() === is.trim() || (!is && told.includes(was))) continue;
      // A summary that gave way to a description, or the reverse, is one explanation in another place.
      const lost =
        !is &&
        [...after.summaries, after.description].every((text) =>
          [...before.summaries, before.description, ""].includes(text),
        );
      aspects.push({
        detail: is ? (was ? `Its ${what} was reworded.` : `It gained a ${what}.`) : `Its ${what} is gone.`,
        lost,
        words: [was, is],
      });
    }
    const others = (own: Operation, other: Operation): Operation["responses"] =>
      own.responses.filter((each) => !other.responses.some(({ status }) => status === each.status));
    const [gone, come] = [others(before, after), others(after, before)];
    for (const { status, citation } of come)
      aspects.push({ detail: `It gained the response ${status}.`, words: [citation?.quote] });
    for (const was of before.responses) {
      const { status, citation } = was;
      const is = after.responses.find((each) => each.status === status);
      const words = [citation?.quote];
      const isReplaced = come.some((each) => each.status.charAt(0) === status.charAt(0) || each.status === "default");
      if (gone.includes(was)) aspects.push({ detail: `Its response ${status} is gone.`, lost: !isReplaced, words });
      else if (is && hasBody(was) !== hasBody(is)) {
        const lost = hasBody(was);
        aspects.push({ detail: `The body of its response ${status} is ${lost ? "gone" : "now given"}.`, lost, words });
      }
    }
  }
  return aspects.filter((aspect) => aspect !== false);
}

function shared(docs: DocsPair, operation: Both<Operation>, contract: Both<Contract>, retooled: boolean): Lineage {
  const label = labelOf(operation.after);
  const isRead = SIDES.every((side) => operation[side].forms.length > 0);
  const isSpecified = !retooled && SIDES.every((side) => formsOf(operation[side])[0]?.source === "spec");
  const passages = both((side) => passagesOf(operation[side]));
  const isMissed = (): boolean => passages.before.some(({ url }) => docs.missed("after", url));
  let edits: ReturnType<DocsPair["editsTo"]> | undefined;
  function explained(isShown: () => boolean, name?: string): { cause: ContractChange["cause"]; edit: Edit | null } {
    if (isMissed()) return { cause: "fetch", edit: null };
    if (!isSpecified && !isShown()) return { cause: "instrument", edit: null };
    edits ??= docs.editsTo(passages);
    return { cause: "docs", edit: edits(name) };
  }
  const isEdited = (): boolean => SIDES.some((side) => passages[side].some(({ quote }) => docs.shift(quote) !== 0));
  const moves = (words: string | undefined, lost: boolean): boolean =>
    words !== undefined && (lost ? docs.shift(words) < 0 : docs.shift(words) !== 0);

  const changes = aspectsOf(operation).map(
    ({ detail, lost = false, words }): OperationChange => ({
      operation: label,
      change: "changed",
      lost,
      detail,
      ...explained(() => words.some((each) => moves(each, lost)), words.find(Boolean)?.split("\n")[0]),
    }),
  );
  function parameterOf({ explanation, binds: _, ...field }: FieldChange): ParameterChange {
    const name = field.name.split(".").at(-1) as string;
    const isShown = (): boolean => {
      if (field.change === "added") return docs.shift(name) > 0;
      if (field.change === "removed") return docs.shift(name) < 0 && (isEdited() || moves(explanation, true));
      return moves(explanation, field.lost) || (!field.lost && isEdited());
    };
    return { operation: label, ...field, ...explained(isShown, name) };
  }
  const fields = isRead ? fieldChanges(operation, contract) : [];
  const parameters = fields.map(parameterOf);
  const isBinding = fields.some(
    ({ binds, in: place }, at) => binds && !place.startsWith("response") && parameters[at]?.cause === "docs",
  );
  return { ...operation, changes, parameters, rebound: isBinding || operation.before.id !== operation.after.id };
}

/** An operation whose id changed is known by its name, its path under another base, or its title. */
const IDENTITIES: ((operation: Operation) => string)[] = [
  ({ id }) => id,
  ({ name }) => name ?? "",
  ({ method, forms: [form] }) => (form ? `${method} ${shapeOf(form.path)}` : ""),
  ({ summaries, incidental }) => (incidental ? "" : (summaries[0] ?? "")),
];

/** Every operation of either contract. `retooled` says that the instrument changed too. */
export function lineagesOf(docs: DocsPair, retooled: boolean): Lineage[] {
  const { before, after } = docs.contract;
  if (!before || !after) return [];
  const rest = { before: new Set(before.operations), after: new Set(after.operations) };
  const pairs = IDENTITIES.flatMap((keyOf) => pairedBy(rest, keyOf));
  return [
    ...SIDES.flatMap((side) =>
      [...rest[side]].map((each) => ({
        [side]: each,
        changes: [alone(docs, each, side, retooled)],
        parameters: [],
        rebound: false,
      })),
    ),
    ...pairs.map((pair) => shared(docs, pair, { before, after }, retooled)),
  ];
}
