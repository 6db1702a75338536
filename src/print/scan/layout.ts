const MOST_LISTED = 12;
export const LINE = 160;

/** A label and its value. A row whose value is false is left out. */
export type Labelled = [string, string | false];

export function labelled(rows: Labelled[], indent: string): string[] {
  const shown = rows.filter(([, value]) => value !== false);
  const width = Math.max(...shown.map(([label]) => label.length));
  return shown.map(([label, value]) => `${indent}${label.padEnd(width)}  ${value}`);
}

export function section(title: string, lines: string[], most = MOST_LISTED): string[] {
  const rest = lines.length > most ? [`  and ${lines.length - most} more`] : [];
  return lines.length === 0 ? [] : ["", title, ...lines.slice(0, most), ...rest];
}
