import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const shared = resolve(process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared"));
const sites = join(shared, "data/hard-sites");

/** Two large real docs, one spec and one of prose, as paths. None where the shared data is absent. */
export function largeDocs(): [api: string, url: string][] {
  if (existsSync(sites)) {
    return [
      ["Twilio", join(sites, "twilio/site/spec/json/twilio_api_v2010.json")],
      ["Discord", join(sites, "discord/site")],
    ];
  }
  console.error(`Skipped: no shared data at ${shared}.`);
  return [];
}

export async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
