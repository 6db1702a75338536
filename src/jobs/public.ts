export { compareHistory, compareScans, type Delta, type ScanComparison } from "./compare.js";
export { type DeltaFormat, renderDelta } from "./render-delta.js";
