export { deltaScorecard, type ScorecardDelta } from "./scorecards/delta.js";
export { formatDeltaScorecard } from "./scorecards/format.js";
