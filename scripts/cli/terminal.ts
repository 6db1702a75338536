export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** Text from docs and models must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === "\r" ? "" : "\uFFFD"));
}
