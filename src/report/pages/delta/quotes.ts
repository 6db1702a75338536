import { editKey } from "../../../delta/scans/edits.js";
import type { Edit } from "../../../delta/scans/types.js";
import { type Cells, code, md } from "../../../notebook/cells.js";

const marked = (mark: string, text: string): string[] =>
  text.split("\n").flatMap((line) => (line.trim() ? `${mark} ${line}` : []));

/** Whether a marked line only repeats another. A quote may cut it short at either end. */
function repeats(line: string, earlier: string): boolean {
  const uncut = line.slice(2).replace(/^…|…$/g, "");
  return line === earlier || (line[0] === earlier[0] && uncut !== line.slice(2) && earlier.includes(uncut));
}

/** Quotes the edits of one delta. Several changes often cite parts of one edit, and each line of it is shown once. */
export class EditQuotes {
  readonly #shown = new Map<string, string[]>();

  cells(edit: Edit, what: string): Cells {
    // Imported docs have no address, so only the same text shows that an edit is the same.
    const key = edit.url === null ? editKey(edit) : `${edit.url} ${edit.firstLine ?? editKey(edit)}`;
    const shown = this.#shown.get(key) ?? [];
    const fresh = [...marked("-", edit.removed), ...marked("+", edit.added)].filter(
      (line) => !shown.some((earlier) => repeats(line, earlier)),
    );
    if (fresh.length === 0) return md`The edit is quoted above (line ${edit.line}).`;
    this.#shown.set(key, [...shown, ...fresh]);
    const place = edit.url ? `, ${edit.url}, line ${edit.line} of its text` : "";
    const rest = shown.length > 0 ? ", less the lines quoted above" : "";
    return [md`${what + place + rest}:`, code(fresh.join("\n"), { language: "diff" })];
  }
}
