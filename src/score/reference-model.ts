import { modelName } from "../records/ids.js";
import { distinct } from "../util/collections.js";
import { didYouMean, InputError, listSome } from "../util/errors.js";
import { compareText } from "../util/hash.js";
import { type ApiResults, isValid } from "./results.js";

export function modelsOf(cohort: readonly ApiResults[]): string[] {
  return distinct(cohort.flatMap((results) => results.runs.map((run) => run.model)));
}

/** The models that a name can mean: itself, its spec less the address, or the id without its provider. */
export function matchModels(name: string, models: readonly string[]): string[] {
  const exact = [name, modelName(name)].find((candidate) => models.includes(candidate));
  return exact ? [exact] : models.filter((model) => model.slice(model.indexOf(":") + 1) === name);
}

/** The named model, else the one with the most valid open-book cells, ties by name; null where nothing was asked. */
export function referenceModel(cohort: readonly ApiResults[], name: string | undefined): string | null {
  const models = modelsOf(cohort);
  if (models.length === 0) return name === undefined ? null : modelName(name);
  if (name !== undefined) {
    const [match, other] = matchModels(name, models);
    if (match !== undefined && other === undefined) return match;
    const fault = match === undefined ? "has no results here" : "could mean several models";
    throw new InputError(
      `The reference model "${name}" ${fault}.${didYouMean(name, models)} Give --model one of: ${listSome(models)}.`,
    );
  }
  const valid = new Map(models.map((model) => [model, 0]));
  for (const { model, condition, outcomes } of cohort.flatMap((results) => results.runs)) {
    if (condition === "open") valid.set(model, (valid.get(model) ?? 0) + outcomes.filter(isValid).length);
  }
  return [...valid].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0]?.[0] ?? null;
}

const hasAnswered = ({ runs }: ApiResults, model: string | null): boolean =>
  runs.some((run) => run.model === model && run.condition === "open");

/** The model to score an earlier scan by: the reference model, unless that scan only asked others. */
export function modelOfScan(results: ApiResults, reference: string | null): string | null {
  const isOthers = !hasAnswered(results, reference) && results.runs.some(({ condition }) => condition === "open");
  return isOthers ? referenceModel([results], undefined) : reference;
}

/** Names the APIs that have no rank only because their scans asked other models. */
export function unaskedNotices(cohort: readonly ApiResults[], reference: string | null): string[] {
  const unasked = cohort.filter((results) => modelOfScan(results, reference) !== reference);
  if (unasked.length === 0) return [];
  const apis = listSome(unasked.map(({ api }) => api));
  return [
    `Not ranked: the latest results of ${apis} are from ${listSome(modelsOf(unasked), 3)}, and not from the reference model, ${reference}. Add its answers, or choose another with --model.`,
  ];
}
