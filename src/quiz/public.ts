export type { Quiz } from "./plan.js";
export { rebuildPrompt } from "./prompt.js";
export { type QuizResult, runQuiz } from "./run.js";
