export { CheckError, DocliftError, InputError, ServiceError } from "../util/errors.js";
export type { Progress } from "../util/progress.js";
export { count, fixed, percent } from "../util/text.js";
export type { Cell, Condition, Outcome } from "./cell.js";
export { cellId } from "./ids.js";
export type { Instrument, Tier } from "./instrument.js";
export type { Scan, Stamp } from "./scan.js";
export type { Settings } from "./settings.js";
export { initWorkspace, isWorkspace, openWorkspace, setUpWorkspace, type Workspace } from "./workspace.js";
