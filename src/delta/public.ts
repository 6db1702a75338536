export { requireNoRegression } from "./require.js";
export { deltaScorecard, type ScorecardDelta } from "./scorecards/delta.js";
export { compareSeries as compareScorecards } from "./scorecards/files.js";
export { formatDeltaScorecard } from "./scorecards/format.js";
