export { deltaScorecard, type ScorecardDelta } from "./delta.js";
export { formatDeltaScorecard } from "./format.js";
