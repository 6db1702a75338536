/** How long work tells its caller where it stands. */
export interface Progress {
  /** `done` of `total` steps of `label`; `detail` adds such things as the cost so far. */
  step(label: string, done: number, total?: number, detail?: string): void;
  warn(message: string): void;
}

export const SILENT: Progress = { step: () => {}, warn: () => {} };
