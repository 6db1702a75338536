import type { AccountReader } from "../../contract/make.js";
import type { Account } from "../../records/contract.js";
import type { Surface } from "../../records/surface.js";
import { surveyCommands } from "../lines/survey.js";
import type { Material } from "../material.js";
import { purposesOf } from "../purposes.js";
import { candidatesOf } from "../requests/candidates.js";
import { surveyTools } from "../tools/survey.js";
import { call } from "./call.js";
import { command } from "./command.js";
import { decline } from "./decline.js";
import { detail } from "./detail.js";
import { fact } from "./fact.js";
import { request } from "./request.js";
import type { Template } from "./template.js";
import { trap } from "./trap.js";

/** How the tasks of one surface are made. */
interface TaskMaker {
  /** What reads its corpus into an account, loaded when it is needed. */
  reader(): Promise<AccountReader>;
  /** In the order in which a task set lists them. Each reads the surface's banks of its kind. */
  templates: Template[];
  /** What the operations are for, and which of them a question can single out. */
  survey(account: Account): Pick<Material, "purposes" | "candidates">;
}

const docs: TaskMaker = {
  reader: async () => (await import("../../contract/make.js")).docsAccount,
  templates: [fact, request, detail, trap],
  survey(account) {
    const purposes = purposesOf(account);
    return { purposes, candidates: candidatesOf(purposes, account.definitions) };
  },
};

export const TASK_MAKERS: Record<Surface, TaskMaker> = {
  docs,
  mcp: {
    reader: async () => (await import("../../contract/mcp/account.js")).mcpAccount,
    templates: [call, detail, decline],
    survey: surveyTools,
  },
  cli: {
    reader: async () => (await import("../../contract/cli/account.js")).cliAccount,
    templates: [command, detail],
    survey: surveyCommands,
  },
};
