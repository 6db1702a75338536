export type { ContractOptions, ContractRun } from "./contract.js";
export { type Probe, probeInstrument } from "./probe.js";
export type { SetupProbe } from "./probe-setup.js";
export { type RegradeResult, regrade } from "./regrade.js";
export { requireScanned, requireScore } from "./require.js";
export type { ScanOptions, ScanRun } from "./scan.js";
export type { Target } from "./targets.js";
export { type Shard, shardOf } from "./targets.js";
export type { BuiltTasks } from "./tasks.js";
