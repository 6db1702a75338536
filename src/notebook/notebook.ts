import type { Cohort } from "../score/cohort.js";
import type { Row, Snapshot, SqlParameter } from "../snapshot/snapshot.js";
import { InputError } from "../util/errors.js";
import type { Progress } from "../util/progress.js";
import type { Cells } from "./cells.js";
import type { TableOptions } from "./table.js";

export type ParameterValue = string | number | boolean;

/** A value that users may set with `--param KEY=VALUE` or in the settings. It has the type of its default. */
export interface Parameter {
  description: string;
  /** Without one, the parameter is optional text. */
  default?: ParameterValue;
  min?: number;
  max?: number;
  /** Only whole numbers will do. */
  whole?: boolean;
  choices?: readonly string[];
  /** The value names a file. The notebook gets its absolute path, and the page records its name and hash. */
  file?: boolean;
}

export type ParameterSet = Record<string, Parameter>;

type ValueOf<P> = P extends { default: number }
  ? number
  : P extends { default: boolean }
    ? boolean
    : P extends { default: string }
      ? string
      : string | undefined;

export interface NotebookContext<P extends ParameterSet = ParameterSet> {
  snapshot: Snapshot;
  /** Each API's latest scan, scored with the reference model. */
  cohort: Cohort;
  /** The only randomness that a notebook may use. */
  seed: number;
  parameters: { [K in keyof P]: ValueOf<P[K]> };
  progress: Progress;
  /** Adds cells to the page. Those shown before an error stay. */
  show(...cells: Cells[]): void;
  /** The rows of a read-only query. Beside the snapshot's views it may use `scores` and `standings`. */
  query<T = Row>(sql: string, values?: SqlParameter[]): Promise<T[]>;
  /** As `query`, and shows the rows as a table with its SQL. */
  sql<T extends object = Row>(sql: string, options?: TableOptions<T> & { values?: SqlParameter[] }): Promise<T[]>;
}

/** What a notebook found, for those who do not open its page. */
export interface Findings {
  /** Its fields are printed by `--json` at the top level, and published with the report. */
  result?: object;
  /** A few lines, or tables, for the terminal. The verdict is printed after them. */
  summary?: Cells;
}

export interface Notebook<P extends ParameterSet = ParameterSet> {
  title: string;
  /** What the study asks, in a sentence. */
  question?: string;
  parameters?: P;
  /** Fold the code that made each cell away beneath it. */
  showCode?: boolean;
  /** The seconds after which a workspace's own notebook is ended; 600 by default. */
  timeLimit?: number;
  run(context: NotebookContext<P>): Findings | void | Promise<Findings | undefined> | Promise<void>;
}

/** Declares a study. A notebook file exports one by default. */
export function notebook<P extends ParameterSet = Record<never, never>>(definition: Notebook<P>): Notebook<P> {
  return definition;
}

/** Thrown by a study that lacks the data it needs. Its page says so, and the rest of the report still builds. */
export class MissingData extends InputError {
  readonly reason: string;
  /** The command that would supply the data. */
  readonly command: string;

  constructor(reason: string, command: string) {
    super(`${reason} Run: ${command}`);
    this.reason = reason;
    this.command = command;
  }
}
