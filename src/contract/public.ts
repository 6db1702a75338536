export type { Contract } from "../records/contract.js";
export { toOpenapi } from "./openapi/export.js";
export { type Judgement, judge as judgeRequest } from "./validity/judge.js";
