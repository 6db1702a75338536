export type { Contract } from "../records/contract.js";
export { type Judgement, judge as judgeRequest } from "./validity/judge.js";
