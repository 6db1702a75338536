export { type AdjustedLift, adjustedLift } from "./adjusted-lift.js";
export { type Correlation, correlate } from "./correlation.js";
export { type FameOptions, type FameStudy, fameStudy } from "./fame.js";
export type { FamePoint, Measure } from "./measures.js";
export { type SimulatedApi, type SimulationOptions, simulateCohort, WORLDS, type World } from "./worlds.js";
