import { z } from "zod";

/** A SHA-256 in hex. Hashes name files, so nothing else may pass for one. */
export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, "Expected a SHA-256 in hex");
