/** A header or keyword less its case, spacing and punctuation: "Closed-book" and "closed_book" give "closedbook". */
export function keyword(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "");
}

const MISSING = /^(|[-–—]|#?n\/?a|<na>|nan|null|none|nil|undefined)$/i;

/** Empty, or what R, pandas, SQL and spreadsheets write for "no value". */
export function isMissing(text: string): boolean {
  return MISSING.test(text.trim());
}

// Spreadsheets translate TRUE and FALSE when they save CSV.
const YES = "true t yes y pass passed correct ok ✓ ✔ ✅ wahr vrai verdadero verdadeiro vero waar".split(" ");
const NO = "false f no n fail failed incorrect wrong ✗ ✘ ❌ falsch faux falso onwaar".split(" ");
const BOOLEANS = new Map([...YES.map((word) => [word, true] as const), ...NO.map((word) => [word, false] as const)]);

export function parseBoolean(text: string): boolean | undefined {
  const known = BOOLEANS.get(text);
  if (known !== undefined) return known;
  const word = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/(\.|\uFE0F)$/u, "");
  return /^[01]([.,]0+)?$/.test(word) ? word.startsWith("1") : BOOLEANS.get(word);
}

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;
/** 1234 in English and 1.234 in German. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** Reads decimal points and commas, thousands separators and "12%". Undefined if it is no number or is ambiguous. */
export function parseNumber(text: string): number | undefined {
  const written = text.normalize("NFKC").trim().replace(/^[−–]/, "-");
  const digits = written.replace(/%$/, "").trimEnd();
  if (AMBIGUOUS.test(digits)) return undefined;
  const separator = PLAIN.test(digits) ? undefined : GROUPED.exec(digits)?.[1];
  const plain = (separator ? digits.replaceAll(separator, "") : digits).replace(",", ".");
  const value = PLAIN.test(plain) ? Number(plain) / (written.endsWith("%") ? 100 : 1) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}
