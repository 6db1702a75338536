export { type AdjustedLift, adjustedLift } from "./adjusted-lift.js";
export { type Correlation, correlate } from "./correlation.js";
export { EDIT_NAMES } from "./experiments/degrade/edits.js";
export { type Degradation, degradations, type EditEffect } from "./experiments/degrade/findings.js";
export { type ExperimentEffect, experimentEffects } from "./experiments/effects.js";
export type { ExperimentName } from "./experiments/material.js";
export type {
  DegradationOptions,
  DegradationResult,
  ExperimentOptions,
  ExperimentResult,
} from "./experiments/start.js";
export { type FameOptions, type FameStudy, fameStudy } from "./fame.js";
export { type HarmfulPage, harmfulPages } from "./harmful-pages.js";
export { type LiftEstimate, type LiftStudy, liftStudy } from "./lift.js";
export type { Measure } from "./measures.js";
export { readFame } from "./outside-fame.js";
export { type ReliabilityStudy, reliabilityStudy } from "./reliability/reliability.js";
export { scoreInterval } from "./score-interval.js";
export { type SensitivityStudy, sensitivityStudy } from "./sensitivity.js";
export { type CalibrationOptions, type CalibrationStudy, calibrationStudy } from "./simulation/calibration.js";
export { storeSimulation, TRUE_RULING } from "./simulation/store-simulation.js";
export { type SimulatedApi, type SimulationOptions, simulateCohort, WORLDS, type World } from "./simulation/worlds.js";
export { type TaskStudy, taskStudy } from "./tasks.js";
export { withoutTasks } from "./without-tasks.js";
