import type { Config } from "vega-lite";
import { InputError, messageOf } from "../../util/errors.js";
import { sha256 } from "../../util/hash.js";
import type { Chart, ChartSpec } from "../cells.js";
import { light, SANS } from "../palette.js";

export interface Drawing {
  svg: string;
  width: number;
  height: number;
  /** The specification with the theme in it, which draws the same chart elsewhere. */
  spec: ChartSpec;
}

const LABELS = { labelColor: light("muted"), labelFontSize: 12, titleColor: light("ink"), titleFontSize: 12 };
const THEME: Config = {
  background: "transparent",
  font: SANS,
  padding: 6,
  view: { stroke: null, continuousWidth: 560, continuousHeight: 280, step: 24 },
  mark: { color: light("blue") },
  rule: { color: light("muted") },
  text: { color: light("ink"), fontSize: 12 },
  title: {
    color: light("ink"),
    subtitleColor: light("muted"),
    fontSize: 13,
    fontWeight: 600,
    anchor: "start",
    offset: 10,
  },
  axis: {
    ...LABELS,
    titleFontWeight: 500,
    titlePadding: 10,
    labelPadding: 4,
    labelLimit: 240,
    domainColor: light("faint"),
    tickColor: light("faint"),
    gridColor: light("rule"),
  },
  axisQuantitative: { tickCount: 6 },
  legend: { ...LABELS, titleFontWeight: 500, orient: "top", labelLimit: 260, symbolBaseStrokeColor: light("muted") },
  header: { ...LABELS, labelColor: light("ink"), labelFontWeight: 600 },
  range: {
    category: (["blue", "vermilion", "green", "purple", "orange", "sky", "muted"] as const).map(light),
    ramp: { scheme: "viridis" },
    heatmap: { scheme: "viridis" },
    diverging: { scheme: "blueorange" },
  },
};

/** Without a canvas Vega takes every letter to be 0.8 em wide, which leaves wide gaps beside labels. */
export function textWidth(item: { fontSize?: number }, text: unknown): number {
  let ems = 0;
  for (const letter of String(text ?? "")) {
    if (/[ijlftr.,:;'|!() ]/.test(letter)) ems += 0.34;
    else if (/[mwMW%@\u2E80-\u{10FFFF}]/u.test(letter)) ems += 1;
    else ems += /[A-Z]/.test(letter) ? 0.72 : 0.62;
  }
  return Math.ceil(ems * (item.fontSize ?? 11));
}

/** Turns the descriptions of marks into tooltips that need no script, and makes ids unique within a page. */
function tidy(svg: string): string {
  const prefix = `c${sha256(svg).slice(0, 8)}-`;
  const tidyTag = (tag: string): string => {
    const label = tag.startsWith("<path") && tag.endsWith("/>") && /aria-label="([^"]*)"/.exec(tag)?.[1];
    const bare = tag
      .replace(/ (?:aria-[a-z]+|role|class|pointer-events|font-family)="[^"]*"/g, "")
      .replace(/ id="|="url\(#/g, `$&${prefix}`)
      .replace(/ (?:d|transform)="[^"]*"/g, (shape) => shape.replace(/(\.\d{3})\d+/g, "$1"));
    return label ? `${bare.slice(0, -2)}><title>${label}</title></path>` : bare;
  };
  return svg
    .replace(/<[^>]+>/g, tidyTag)
    .replace("<svg ", `<svg font-family='${SANS}' `)
    .replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, "\uFFFD");
}

async function draw(chart: Chart): Promise<Drawing> {
  const [vega, { compile }] = await Promise.all([import("vega"), import("vega-lite")]);
  (vega as unknown as { textMetrics: { width: typeof textWidth } }).textMetrics.width = textWidth;
  const spec = {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    description: chart.alt,
    ...chart.spec,
    config: vega.mergeConfig(THEME as object, (chart.spec.config ?? {}) as object) as Config,
  };
  const problems: string[] = [];
  const refuse = (url: string): Promise<never> => {
    problems.push(`A chart may not load or link to ${url}. Give its rows as data: { values }.`);
    return Promise.reject(new Error("refused"));
  };
  const logger = vega.logger(vega.Error, undefined, (_method, _level, [error]) => problems.push(messageOf(error)));
  const loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };
  // Vega marks the rows that it is given, so it gets a copy.
  const view = new vega.View(vega.parse(compile(structuredClone(spec), { logger }).spec), {
    renderer: "none",
    loader,
    logger,
  });
  vega.resetSVGDefIds();
  const svg = await view.toSVG().finally(() => view.finalize());
  if (problems.length > 0) throw new Error(problems[0]);
  const size = (side: string): number => Number(new RegExp(` ${side}="([\\d.]+)"`).exec(svg)?.[1]);
  return { svg: tidy(svg), width: size("width"), height: size("height"), spec };
}

const drawings = new WeakMap<Chart, Promise<Drawing>>();
// Vega numbers its ids with one global counter, so charts take turns.
let turn: Promise<unknown> = Promise.resolve();

export function drawChart(chart: Chart): Promise<Drawing> {
  const drawing =
    drawings.get(chart) ??
    turn
      .then(() => draw(chart))
      .catch((error) => {
        throw new InputError(`The chart "${chart.caption ?? chart.alt}" cannot be drawn. ${messageOf(error)}`);
      });
  drawings.set(chart, drawing);
  turn = drawing.catch(() => {});
  return drawing;
}
