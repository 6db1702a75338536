const RUN = 3;

/** The runs of three words in a text, whatever its markup and link targets. */
export function shinglesOf(text: string): Set<string> {
  const plain = text.replace(/\]\([^)\s]{0,500}\)|^ *```.*$/gm, " ").toLowerCase();
  const words = plain.match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];
  const runs = Math.max(Math.min(1, words.length), words.length - RUN + 1);
  return new Set(Array.from({ length: runs }, (_, at) => words.slice(at, at + RUN).join(" ")));
}

/** The share of `part` that `whole` holds too; 1 for an empty part. */
export function shareWithin(part: Set<string>, whole: Set<string>): number {
  let shared = 0;
  for (const shingle of part) if (whole.has(shingle)) shared++;
  return part.size === 0 ? 1 : shared / part.size;
}
