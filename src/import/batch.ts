import type { Cell } from "../records/cell.js";
import { cellId } from "../records/ids.js";
import { LIMITS, rowTooLong } from "../tables/limits.js";
import { InputError } from "../util/errors.js";
import { toJson } from "../util/files.js";
import { excerpt } from "../util/text.js";
import { Spool } from "./spool.js";

const TASK_FIELDS = ["kind", "template"] as const;

function flatten({ attributes, ...fields }: Cell): Map<string, unknown> {
  return new Map([...Object.entries(attributes ?? {}), ...Object.entries(fields)]);
}

/** The first thing in which two versions of a cell differ, in words; nothing if they agree. */
function difference(ours: Cell, theirs: Cell): string | undefined {
  const [here, there] = [flatten(ours), flatten(theirs)];
  const field = ["outcome", ...here.keys(), ...there.keys()].find((name) => here.get(name) !== there.get(name));
  const show = (value: unknown): string => (value === undefined ? "empty" : `"${excerpt(String(value), 60)}"`);
  return field && `its ${field} is ${show(here.get(field))} here and ${show(there.get(field))} there`;
}

/** The cells of one import, checked against each other and then against those that the scan holds. */
export class Batch {
  readonly #spool = new Spool();
  /** Each cell's line in the spool, by id. The next line says where the cell came from. */
  readonly #lines = new Map<string, number>();
  /** A task's kind or template, with the line that first gave it. */
  readonly #labels = new Map<string, { value: string; line: number }>();

  get size(): number {
    return this.#lines.size;
  }

  /** False if the same cell was there already. */
  add(cell: Cell, where: string): boolean {
    const id = cellId(cell);
    const earlier = this.#lines.get(id);
    if (earlier !== undefined) {
      const differs = difference(cell, this.#cell(earlier));
      if (!differs) return false;
      throw new InputError(
        `${where}: the cell ${id} conflicts with ${this.#where(earlier)}: ${differs}. Give repeated answers their own "replicate", or import separate studies with --scan NAME.`,
      );
    }
    const text = `${toJson(cell)}\n`;
    if (Buffer.byteLength(text) > LIMITS.rowBytes) throw rowTooLong(where);
    const line = this.#spool.add(text);
    this.#spool.add(where);
    // A copy, since the id as it was built holds on to each of its parts, and triples the memory.
    this.#lines.set(Buffer.from(id).toString(), line);
    this.#checkLabels(cell, where, line);
    return true;
  }

  /** Drops the cell if the scan has it already, and refuses it if the two differ. */
  reconcile(stored: Cell): void {
    const id = cellId(stored);
    const line = this.#lines.get(id);
    const differs = line !== undefined && difference(this.#cell(line), stored);
    if (differs) {
      throw new InputError(
        `${this.#where(line)}: the cell ${id} conflicts with the one stored in the scan "${stored.scan}": ${differs}. Stored cells are never changed: import this file with --scan NEW-NAME, or as another replicate.`,
      );
    }
    this.#lines.delete(id);
    this.#checkLabels(stored, `the scan "${stored.scan}"`);
  }

  /** The lines to store, in the order of their ids, so that the order of the rows leaves no trace. */
  *lines(): Generator<string> {
    for (const id of [...this.#lines.keys()].sort()) yield this.#spool.read(this.#lines.get(id) as number);
  }

  close(): void {
    this.#spool.close();
  }

  #cell(line: number): Cell {
    return JSON.parse(this.#spool.read(line)) as Cell;
  }

  #where(line: number): string {
    return this.#spool.read(line + 1);
  }

  /** A task's weight follows from its kind and its difficulty from its template, so it can have only one of each. */
  #checkLabels(cell: Cell, where: string, line?: number): void {
    for (const field of TASK_FIELDS) {
      const value = cell[field];
      if (value === undefined) continue;
      const key = JSON.stringify([field, cell.api, cell.task]);
      const first = this.#labels.get(key);
      if (!first && line !== undefined) this.#labels.set(key, { value, line });
      if (!first || first.value === value) continue;
      throw new InputError(
        `The task "${cell.task}" of ${cell.api} has the ${field} "${first.value}" in ${this.#where(first.line)} and "${value}" in ${where}. Give each task one ${field}.`,
      );
    }
  }
}
