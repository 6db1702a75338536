import { z } from "zod";

const seconds = z.number().positive().max(86_400);

/** The `fetch` part of `doclift.json`. */
export const fetchSettingsSchema = z.strictObject({
  maxPages: z.int().min(1).default(300),
  /** Links followed from the entry page, an llms.txt or a sitemap. */
  maxDepth: z.int().min(0).default(10),
  /** Of one body, after decompression. */
  maxPageBytes: z.int().min(1).max(500_000_000).default(20_000_000),
  maxRedirects: z.int().min(0).default(10),
  /** For one request, its body included. */
  timeoutSeconds: seconds.default(20),
  /** For the whole fetch. */
  maxSeconds: seconds.default(900),
  /** The longest `Retry-After` that is waited for. A host that asks for more is left alone. */
  maxWaitSeconds: seconds.default(120),
  retries: z.int().min(0).max(10).default(2),
  /** Requests at once to one host. */
  concurrency: z.int().min(1).default(4),
  /** Hosts that may be reached although they are private, or lie outside a scan on loopback. */
  allowHosts: z.array(z.string().min(1)).default([]),
  /** The MCP registry's base URL, or false for none. Unset, the official one is asked, but never by a scan on loopback. */
  mcpRegistry: z.union([z.url({ protocol: /^https?$/ }), z.literal(false)]).optional(),
});
export type FetchSettings = z.output<typeof fetchSettingsSchema>;
