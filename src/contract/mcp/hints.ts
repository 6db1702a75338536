// Whether a tool's hints agree with its description. Where a hint is absent, the protocol takes the tool to write and to destroy.
import type { Citation } from "../../records/task.js";
import type { Readings } from "../author/parsed/needs.js";
import { type Clash, type Finding, missing, notApplicable, opening, stated, undetermined } from "../needs/finding.js";
import { actionOf, HARMLESS, singular, splitWords, UNDOING } from "../words.js";
import type { Listed } from "./read.js";

/** What a description says that its tool does. `unsure` is for a verb that may or may not touch anything stored. */
interface Effect {
  does: "reads" | "writes" | "destroys" | "unsure";
  source: Finding["source"];
  quote: Citation;
}

export const EFFECT_QUESTIONS = {
  reads: "shows, in the tool's own description, that it only reads or computes, and changes nothing",
  writes: "shows, in the tool's own description, that it always changes something that lasts",
  destroys: "shows, in the tool's own description, that it deletes or overwrites something that lasts",
};

/** "Remove" and "drop" are also said of what a tool only computes. */
const DESTROYS = /^(?:delete|destroy|erase|purge|overwrite|wipe)$/;

function effectByVerb({ operation, at }: Listed): Effect | undefined {
  const words = splitWords(operation.summaries[0] ?? "").map(singular);
  const verb = words.find((word) => !word.endsWith("ly")) ?? "";
  const isRead = (word: string): boolean => /^(?:list|read)$/.test(actionOf(word) ?? "");
  const isWrite = (word: string): boolean => /^(?:create|change|remove)$/.test(actionOf(word) ?? "");
  const [named, said] = [splitWords(operation.path), splitWords(operation.description).map(singular)];
  const reads = isRead(verb) && named.some(isRead) && ![...named, ...said].some(isWrite);
  const undoes = actionOf(verb) === "act" && UNDOING.test(verb) && !HARMLESS.has(verb);
  const does = DESTROYS.test(verb) ? "destroys" : reads ? "reads" : isWrite(verb) || undoes ? "unsure" : undefined;
  return does && { does, source: "rules", quote: at("/description") };
}

/** Both readings must quote the description for it. Where both were given and do not agree, nothing is known. */
function effectOf(listed: Listed, [first, second]: Readings): Effect | undefined {
  if (!first || !second) return effectByVerb(listed);
  const { page, start, end } = listed.at("/description");
  const isOwn = (quote?: Citation | null): boolean => quote?.page === page && quote.start < end && quote.end > start;
  const agreed = (["destroys", "writes", "reads"] as const).filter((does) =>
    [first, second].every(({ quotes }) => isOwn(quotes[does])),
  );
  const [does] = agreed;
  if (!does || (does !== "reads" && agreed.includes("reads"))) return undefined;
  return { does, source: "author", quote: first.quotes[does] as Citation };
}

/** The hint that says the opposite of an effect, if one is given. */
function opposing({ does }: Effect, hints: Record<string, unknown>): string | undefined {
  const isReadOnly = hints.readOnlyHint === true;
  if (does === "unsure") return undefined;
  // Beside `readOnlyHint: true`, the protocol gives `destructiveHint` no meaning.
  if (does === "reads") return !isReadOnly && hints.destructiveHint === true ? "destructiveHint" : undefined;
  if (isReadOnly) return "readOnlyHint";
  return does === "destroys" && hints.destructiveHint === false ? "destructiveHint" : undefined;
}

const SAID = { reads: "only reads", writes: "changes something", destroys: "deletes or overwrites", unsure: "" };

export function hintsOf(listed: Listed, readings: Readings): { finding: Finding; clash?: Clash } {
  const { tool, operation, at } = listed;
  if (operation.description === "") return { finding: notApplicable("spec", "It has no description to agree with.") };
  const hints = tool.annotations ?? {};
  const effect = effectOf(listed, readings);
  const hint = effect && opposing(effect, hints);
  // A tool that says `readOnlyHint: false` may have an effect that its verb does not tell.
  const isUnsettled = effect?.does === "reads" && effect.source === "rules" && hints.readOnlyHint === false;
  if (hint && isUnsettled)
    return {
      finding: undetermined("rules", "It is marked destructive, and its description may say that it only reads."),
    };
  if (effect && hint) {
    const reason = `Its description says that it ${SAID[effect.does]}, and its ${hint} is ${hints[hint]}.`;
    const quotes: Clash["quotes"] = [opening(effect.quote), at(`/annotations/${hint}`)];
    const clash: Clash = {
      kind: "spec",
      reason,
      quotes,
      need: "hints",
      operation: operation.id,
      source: effect.source,
    };
    return { finding: stated(effect.source, reason, quotes[1]), clash };
  }
  const isReadOnly = hints.readOnlyHint === true;
  if (effect?.does === "unsure" && isReadOnly)
    return { finding: undetermined("rules", "It is marked read-only, and its description may say that it writes.") };
  if (effect?.does === "reads" && !isReadOnly && !isUnsettled) {
    const reason = "It only reads, and without readOnlyHint: true a client must take it to write.";
    return { finding: missing(effect.source, reason, effect.quote) };
  }
  if ([hints.readOnlyHint, hints.destructiveHint].some((each) => typeof each === "boolean"))
    return { finding: stated("spec", "It has hints, and none was found to go against it.", at("/annotations")) };
  return {
    finding: effect
      ? notApplicable(effect.source, "It has no hints, and the protocol's defaults suit a tool that writes.")
      : undetermined("rules", "It has no hints, and it is not settled whether it only reads."),
  };
}
