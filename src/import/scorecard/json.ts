import { keyword, parseNumber } from "../../tables/values.js";
import { InputError } from "../../util/errors.js";
import { isObject } from "../../util/objects.js";
import {
  type Card,
  type CardFinding,
  type Cluster,
  CONFIDENCES,
  checkDimensions,
  oneOf,
  parseScore,
  SEVERITIES,
} from "./card.js";
import { dimensionName, dimensionTitle } from "./dimensions.js";

/** The first of the keys that is present, in any case and spacing: `rawScore` also finds `raw_score`. */
function pick(object: unknown, ...keys: string[]): unknown {
  const entries = isObject(object) ? Object.entries(object) : [];
  const found = keys.map((key) => entries.find(([own]) => keyword(own) === keyword(key))?.[1]);
  return found.find((value) => value !== undefined);
}

const textOf = (value: unknown): string | null => (typeof value === "string" && value.trim()) || null;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const numberOf = (value: unknown): number | undefined =>
  typeof value === "number" ? value : parseNumber(textOf(value) ?? "");

/** `dimensions` is a list of objects, or an object from names to scores or to such objects. */
function dimensionEntries(card: unknown): unknown[] {
  const given = pick(card, "dimensions", "scores");
  if (!isObject(given)) return listOf(given);
  return Object.entries(given).map(([name, value]) => (isObject(value) ? { ...value, name } : { name, score: value }));
}

function dimensionFrom(entry: unknown, at: number, source: string, warnings: string[]): Card["dimensions"][number] {
  const written = textOf(pick(entry, "name", "dimension", "id"));
  if (!written) throw new InputError(`${source}: dimension ${at + 1} has no "name". Give it one, such as "testing".`);
  const name = dimensionName(written);
  const failed = oneOf(["failed"], pick(entry, "status")) !== null;
  if (failed) warnings.push(`${source}: the audit of ${dimensionTitle(name)} failed, so it is left out of the totals.`);
  else if (pick(entry, "score") === undefined) {
    throw new InputError(`${source}, ${written}: there is no "score". Give 0 to 3, or null where it cannot apply.`);
  }
  const score = failed ? null : parseScore(pick(entry, "score"), `${source}, ${written}`);
  return { name, score, confidence: oneOf(CONFIDENCES, pick(entry, "confidence")) };
}

function findingsFrom(list: unknown, where: string): CardFinding[] {
  return listOf(list).flatMap((finding) => {
    const dimension = textOf(pick(finding, "dimension"));
    if (!dimension) return [];
    return {
      dimension: dimensionName(dimension),
      target: parseScore(pick(finding, "targetScore", "target"), `${where}, the target for ${dimension}`),
      severity: oneOf(SEVERITIES, pick(finding, "severity")),
      fix: textOf(pick(finding, "fix", "what", "title")),
    };
  });
}

function clustersFrom(card: unknown, source: string): { clusters: Cluster[]; findings: CardFinding[] } {
  const clusters = listOf(pick(card, "findingClusters", "clusters")).map((cluster, at) => {
    const name = textOf(pick(cluster, "name", "title")) ?? `Cluster ${at + 1}`;
    const dependencies = listOf(pick(cluster, "dependencies")).flatMap((other) => textOf(other) ?? []);
    return { name, dependencies, findings: findingsFrom(pick(cluster, "findings"), `${source}, cluster "${name}"`) };
  });
  const findings: CardFinding[] = [];
  // The flat form has one list of findings, which may name their clusters.
  for (const entry of listOf(pick(card, "findings"))) {
    const name = textOf(pick(entry, "cluster"));
    if (name && !clusters.some((cluster) => cluster.name === name))
      clusters.push({ name, dependencies: [], findings: [] });
    (clusters.find((cluster) => cluster.name === name)?.findings ?? findings).push(...findingsFrom([entry], source));
  }
  return { clusters, findings };
}

function projectOf(card: unknown): string | null {
  const project = pick(card, "project");
  return textOf(project) ?? textOf(pick(project, "name"));
}

/** One card, in the nested form of any of the three dimension sets or in the flat form. */
export function cardFromJson(value: unknown, source: string): Card {
  const entries = dimensionEntries(value);
  if (entries.length === 0) {
    throw new InputError(`${source} is not an Agent Surface scorecard: it has no "dimensions" with scores.`);
  }
  const warnings: string[] = [];
  const date = textOf(pick(value, "date"));
  const iso = date !== null && /^\d{4}-\d\d-\d\d/.test(date);
  if (date && !iso) warnings.push(`${source}: the date "${date}" is ignored. Write it as YYYY-MM-DD.`);
  const overall = pick(value, "overall") ?? value;
  return checkDimensions({
    project: projectOf(value),
    date: iso ? date : null,
    source,
    dimensions: entries.map((entry, at) => dimensionFrom(entry, at, source, warnings)),
    ...clustersFrom(value, source),
    printed: {
      raw: numberOf(pick(overall, "rawScore", "totalScore", "raw")),
      max: numberOf(pick(overall, "maxApplicable", "max")),
      scaled: numberOf(pick(overall, "scaledScore", "scaled")),
      rating: textOf(pick(overall, "rating")) ?? undefined,
    },
    warnings,
  });
}

/** The cards in a file's JSON values: single cards, lists of them, or `{project, before, after}`. */
export function cardsFromJson(values: readonly unknown[], path: string): Card[] {
  const found = values.flatMap((value) => {
    const pair = [pick(value, "before"), pick(value, "after")].filter(isObject);
    const several = Array.isArray(value)
      ? value
      : pair.length === 2
        ? pair
        : listOf(pick(value, "scorecards", "cards"));
    return (several.length > 0 ? several : [value]).map((card) => ({ card, project: projectOf(value) }));
  });
  return found.map(({ card, project }, at) => {
    const read = cardFromJson(card, found.length > 1 ? `${path}, card ${at + 1}` : path);
    return { ...read, project: read.project ?? project };
  });
}
