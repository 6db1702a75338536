export { compareHistory, compareScans, type Delta, type ScanComparison } from "./compare.js";
export { type Ranking, rankApis } from "./ranking.js";
export type { DeltaFormat } from "./render-delta.js";
export { type ScoredScan, scoreScan } from "./score-scan.js";
