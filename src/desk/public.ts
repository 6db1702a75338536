export type { Desk } from "./server.js";
