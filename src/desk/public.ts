export { serveAudit, serveKeys } from "./serve.js";
export type { Desk } from "./server.js";
