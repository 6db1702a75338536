/**
 * Each colour in the light theme and in the dark. Charts are drawn in the light ones, so that a downloaded SVG stands
 * alone, and the stylesheet swaps them on the page. The series follow Okabe and Ito's colour-blind-safe set.
 */
export const COLOURS = {
  paper: ["#fdfcfa", "#15171b"],
  wash: ["#f4f2ed", "#1e2127"],
  rule: ["#e2dfd8", "#30343c"],
  faint: ["#a5a39d", "#6b717c"],
  muted: ["#5b5f66", "#a6acb6"],
  ink: ["#1c1f24", "#e8e9ec"],
  link: ["#0b5c94", "#7dbcf0"],
  good: ["#0b6348", "#6fd3ae"],
  bad: ["#a03c06", "#f5a273"],
  unsure: ["#755400", "#e6c463"],
  blue: ["#0072b2", "#56a9e8"],
  vermilion: ["#d55e00", "#f08a45"],
  green: ["#009e73", "#35c79b"],
  purple: ["#cc79a7", "#dd9bc0"],
  orange: ["#e69f00", "#f0c04a"],
  sky: ["#56b4e9", "#b1dcf7"],
} as const;

export function light(colour: keyof typeof COLOURS): string {
  return COLOURS[colour][0];
}

export const SANS = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
export const MONO = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** The colours as CSS variables: 0 is the light theme, and 1 the dark. */
export const variables = (theme: 0 | 1): string =>
  Object.entries(COLOURS)
    .map(([name, pair]) => `--${name}: ${pair[theme]};`)
    .join(" ");
