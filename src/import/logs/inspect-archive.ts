import { parseForeignJson } from "../../tables/json.js";
import type { Member } from "../../tables/zip.js";
import { compareText } from "../../util/hash.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import { listAt } from "./entry.js";

const HEADERS = ["header.json", "_journal/start.json"];
const SAMPLE = /^samples\/(.+_epoch_\d+)(\/sample)?\.json$/;
const CHUNK = /^(samples\/.+_epoch_\d+\/(?:messages|attachments))\/(\d+)\.json$/;

export function isInspectArchive(members: ReadonlyMap<string, Member>): boolean {
  return HEADERS.some((name) => members.has(name));
}

/** The header of an `.eval` archive and its samples, one at a time, in either of the two layouts. */
export function inspectArchive(
  path: string,
  members: ReadonlyMap<string, Member>,
): { header: unknown; samples: Iterable<unknown> } {
  function json(name: string): unknown {
    const member = members.get(name);
    return member && parseForeignJson(member.read().toString(), `${path} (${name})`);
  }

  const chunks = new Map<string, number[]>();
  const samples = new Map<string, string>();
  for (const name of members.keys()) {
    const [, folder, start] = CHUNK.exec(name) ?? [];
    if (folder) chunks.set(folder, [...(chunks.get(folder) ?? []), Number(start)]);
    const id = SAMPLE.exec(name)?.[1];
    if (id) samples.set(id, name);
  }

  /** A list that is stored in files named by the position at which each starts. */
  function sequence(folder: string): unknown[] {
    const starts = (chunks.get(folder) ?? []).toSorted((a, b) => a - b);
    return starts.flatMap((start) => json(`${folder}/${start}.json`));
  }

  function joined(sample: JsonObject, folder: string): JsonObject {
    const all = sequence(`${folder}/messages`);
    const messages = listAt(sample, "message_refs").flatMap((range) =>
      Array.isArray(range) ? all.slice(range[0], range[1]) : [],
    );
    const metadata = json(`${folder}/metadata.json`) ?? sample.metadata;
    return { ...sample, messages, metadata, attachments: { ...sequence(`${folder}/attachments`) } };
  }

  function* read(): Generator<unknown> {
    for (const [id, name] of [...samples].sort(([a], [b]) => compareText(a, b))) {
      const sample = json(name);
      yield name.endsWith("/sample.json") && isObject(sample) ? joined(sample, `samples/${id}`) : sample;
    }
  }

  return { header: json(HEADERS.find((name) => members.has(name)) as string), samples: read() };
}
