const LATEX_COMMAND = /\\(?:boxed|fbox|text(?:tt|bf|it|rm)?|math(?:tt|bf|it|rm)|url)\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const LATEX_MATH = /\$\$([^$]+)\$\$|(?<![\w$])\$([^$\n]+)\$(?![\w{])|\\\((.{1,400}?)\\\)|\\\[(.{1,400}?)\\\]/gs;
const MOST_NESTED = 4;

/** Undoes LaTeX's boxes, delimiters and separators. Dollar signs are delimiters only around LaTeX or a number. */
export function withoutLatex(text: string): string {
  let plain = text.replace(LATEX_MATH, (all: string, ...groups: unknown[]) => {
    const inner = groups.slice(0, 4).find((group) => typeof group === "string") as string;
    const isMath = all.startsWith("\\[") ? all === text || inner.includes("\\") : /\\|^[\d\s{},.-]+$/.test(inner);
    return isMath ? inner.trim() : all;
  });
  plain = plain.replace(/(?<=\d)(?:\{,\}|\\,|,\\!)(?=\d)/g, ",");
  for (let depth = 0; depth < MOST_NESTED; depth++) plain = plain.replace(LATEX_COMMAND, "$1");
  return plain.replace(/\\[ ,;] ?/g, " ").replace(/\\([%&${}])/g, "$1");
}

/** Undoes typography, invisible characters and Markdown's escapes. */
export function withoutTypography(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\\([_*[\]()#.`~-])/g, "$1")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[−‐‑]/g, "-");
}
