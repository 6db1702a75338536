import type { z } from "zod";
import { parseJson, readBytes, toJson, writeFileAtomic } from "../util/files.js";
import { parseRecord } from "./format.js";

export function readRecord<S extends z.ZodType>(path: string, schema: S): z.output<S> {
  return parseRecord(schema, parseJson(readBytes(path).toString("utf8"), path), path);
}

export function writeRecord<S extends z.ZodType>(path: string, schema: S, record: z.input<S>): void {
  writeFileAtomic(path, `${toJson(parseRecord(schema, record, path), 2)}\n`);
}
