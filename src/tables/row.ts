import { InputError } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { isMissing, parseBoolean, parseNumber } from "./values.js";

/** One row of a table. A wanted column has the caller's spelling, and any other has the file's. */
export class TableRow {
  readonly path: string;
  /** The row as a spreadsheet numbers it, the line in JSONL, or the position in a JSON list. */
  readonly number: number;
  /** Such as "row 7", "row 7 (line 12)" or "line 3". */
  readonly place: string;
  /** Every column's text as it was read. */
  readonly values: ReadonlyMap<string, string>;

  constructor(path: string, number: number, place: string, values: ReadonlyMap<string, string>) {
    this.path = path;
    this.number = number;
    this.place = place;
    this.values = values;
  }

  get where(): string {
    return `${this.path}, ${this.place}`;
  }

  /** The trimmed text; empty where the column is absent. */
  text(column: string): string {
    return (this.values.get(column) ?? "").trim().normalize("NFC");
  }

  /** Undefined where the value is missing; an error where it is neither a yes nor a no. */
  boolean(column: string): boolean | undefined {
    const text = this.text(column);
    if (isMissing(text)) return undefined;
    return parseBoolean(text) ?? this.refuse(column, "Write true or false (or pass/fail, yes/no, 1/0).");
  }

  /** Undefined where the value is missing; an error where it is no number, or could be two, as "1,234" could. */
  numeric(column: string): number | undefined {
    const text = this.text(column);
    if (isMissing(text)) return undefined;
    const advice = "Write a plain number such as 1234 or 1.234, with no thousands separator.";
    return parseNumber(text) ?? this.refuse(column, advice);
  }

  error(message: string): InputError {
    return new InputError(`${this.where}: ${message}`);
  }

  /** Throws an error that quotes the column's value. */
  refuse(column: string, advice: string): never {
    const text = this.text(column);
    throw this.error(`"${column}" is ${text === "" ? "empty" : `"${excerpt(text, 60)}"`}. ${advice}`);
  }
}
