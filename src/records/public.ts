export type { Cell, Condition, Outcome } from "./cell.js";
export { CheckError, DocliftError, InputError, ServiceError } from "./errors.js";
export { cellId } from "./ids.js";
export type { Instrument, Tier } from "./instrument.js";
export type { Progress } from "./progress.js";
export type { Scan, Stamp } from "./scan.js";
export type { Settings } from "./settings.js";
export { count, fixed, percent } from "./text.js";
export { initWorkspace, openWorkspace, type Workspace } from "./workspace.js";
