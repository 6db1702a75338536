import { count, type Degradation, EDIT_NAMES, type EditEffect, type NotebookCell, verdict } from "doclift";
import { listed, readerName, signed, whole } from "./wording.js";

interface Targets {
  share: number;
  margin: number;
}

/** An API whose control has no score, or that no edit applies to, is evidence of nothing. */
function countedApis({ apis, edits }: Degradation): string[] {
  const counted = edits.flatMap(({ moves }) =>
    moves.filter(({ control, state }) => control !== null && (state === "scored" || state === "unscored")),
  );
  return apis.filter((name) => counted.some(({ api }) => api === name));
}

export function setupOf(found: Degradation): string {
  const { model, author } = found;
  return `${count(countedApis(found).length, "API")} read by ${readerName(model)}, with ${author ? `the author ${author}` : "no author"}`;
}

/** How an edit missed its target, if it did. */
function missOf({ edit, kind, sites, fell, rose, lost, largest }: EditEffect, { share, margin }: Targets): string[] {
  const faults =
    kind === "defect"
      ? [
          fell / sites < share && `lowered the score on ${fell} of ${count(sites, "site")}`,
          rose > 0 && `raised the score on ${count(rose, "site")}`,
        ]
      : [Math.abs(largest ?? 0) > margin && `moved a score by ${signed(largest)} points`];
  const found = faults.filter((fault) => fault !== false);
  // A lost score is no fall, so it explains a defect's miss, and is a harmless edit's.
  if (lost > 0 && (kind !== "defect" || found.length > 0)) found.push(`left ${count(lost, "site")} without a score`);
  return found.length > 0 ? [`${edit} ${listed(found)}.`] : [];
}

const measuredOf = ({ edits }: Degradation): EditEffect[] => edits.filter(({ sites }) => sites > 0);

/** What keeps the measured edits from being the whole test. */
function gapsOf(found: Degradation): string[] {
  const measured = measuredOf(found);
  const absent = EDIT_NAMES.filter((name) => !measured.some(({ edit }) => edit === name));
  const moves = found.edits.flatMap((each) => each.moves);
  const unfinished = moves.filter(({ state }) => state === "unfinished").length;
  const provisional = moves.filter((each) => each.provisional && each.move !== null).length;
  const idle = found.apis.length - countedApis(found).length;
  return [
    idle > 0 && `No edit was measured on ${count(idle, "more API")}.`,
    absent.length > 0 && `Not measured on any site: ${listed(absent)}.`,
    unfinished > 0 && `${count(unfinished, "variant is", "variants are")} unfinished.`,
    provisional > 0 && `${count(provisional, "move rests", "moves rest")} on a provisional score.`,
  ].filter((gap) => gap !== false);
}

/** Judges `found`, and says so where another of `all` misses a target. */
export function degradeVerdict(found: Degradation, all: readonly Degradation[], targets: Targets): NotebookCell {
  const missesOf = (each: Degradation): string[] => measuredOf(each).flatMap((effect) => missOf(effect, targets));
  const [measured, misses, gaps] = [measuredOf(found), missesOf(found), gapsOf(found)];
  const scope = `On ${setupOf(found)}, a defect must lower the score on at least ${whole(targets.share)} of sites and raise it on none, and a harmless edit may move it by ${count(targets.margin, "point")}.`;
  const elsewhere = all
    .filter((each) => each !== found && missesOf(each).length > 0)
    .map((each) => `On ${setupOf(each)}, the target is missed under ${count(missesOf(each).length, "edit")}.`);
  const explanation = [scope, ...misses, ...gaps, ...elsewhere].join(" ");
  if (measured.length === 0) return verdict("No edit has been measured yet", explanation, "unsure");
  const tested = `${count(measured.length, "edit")} measured`;
  if (misses.length > 0)
    return verdict(`The score misses its target under ${misses.length} of ${tested}`, explanation, "bad");
  const headline = `On ${count(countedApis(found).length, "API")}, the score meets its target under the ${tested}`;
  const least = Math.min(...measured.map(({ sites }) => sites));
  const thin =
    least < countedApis(found).length ? ` Some edits were measured on as few as ${count(least, "site")}.` : "";
  return verdict(headline, explanation + thin, gaps.length + elsewhere.length === 0 ? "good" : "unsure");
}
