import type { Detail, Operation } from "../records/contract.js";
import { idOf } from "./requests/candidates.js";

export const requestId = (operation: Operation): string => `request:${idOf(operation)}`;

export const detailId = (operation: Operation, { asks, subject }: Pick<Detail, "asks" | "subject">): string =>
  `detail:${idOf(operation)}:${asks}:${subject.replace(/\s+/g, "-")}`;
