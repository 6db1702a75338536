export { rebuildPrompt } from "./prompt.js";
