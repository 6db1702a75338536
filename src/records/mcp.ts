// What a corpus holds of an MCP server beside its pages. It holds no address, argument or variable.
import { z } from "zod";

export const mcpServerSchema = z.object({
  transport: z.enum(["stdio", "http", "file"]),
  /** The version that was negotiated, or that a saved list names. */
  protocol: z.string().nullable(),
  name: z.string().nullable(),
  version: z.string().nullable(),
  /** Of the instructions and each tool's name, description and input schema, estimated from their bytes. */
  estimatedTokens: z.int(),
  tools: z.array(z.object({ name: z.string(), estimatedTokens: z.int() })),
});
export type McpServer = z.output<typeof mcpServerSchema>;

/** The one invalid call that was sent to a tool which the user allowed. */
export const invalidCallSchema = z.object({
  tool: z.string(),
  /** Whether `inputs` were left out, or given with the wrong type. */
  fault: z.enum(["missing", "type"]),
  inputs: z.array(z.string()),
  /** Where the error's words stand on the page; null where the server did not answer with an error. */
  error: z.object({ start: z.int(), end: z.int() }).nullable(),
});
export type InvalidCall = z.output<typeof invalidCallSchema>;
