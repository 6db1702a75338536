export { buildContract, type ContractOptions, type ContractRun } from "./contract.js";
export { type Probe, probeInstrument } from "./probe.js";
export { probeSetup, type SetupProbe } from "./probe-setup.js";
export { type RegradeResult, regrade } from "./regrade.js";
export { estimateScan, type ScanOptions, type ScanRun, scanApis } from "./scan.js";
export type { Target } from "./targets.js";
export { type BuiltTasks, buildTasks } from "./tasks.js";
