export type { Prompt } from "./model.js";
export type { ModelSource, OwnModel, OwnReply } from "./own.js";
