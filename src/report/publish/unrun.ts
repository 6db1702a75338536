// Verifying without running a workspace's own notebooks. What the site says that they found stands in for their runs,
// so that the pages which merely list them, the ranking among them, are still compared whole.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Analysis, newRun } from "../../notebook/run.js";
import { slug } from "../../records/ids.js";
import { indexSchema } from "../formats.js";
import { dataPath, studyPath } from "../paths.js";

const listedSchema = z.object({ studies: indexSchema.shape.studies });

function listedStudies(site: string): z.output<typeof listedSchema>["studies"] {
  try {
    return listedSchema.parse(JSON.parse(readFileSync(join(site, "api/index.json"), "utf8"))).studies;
  } catch {
    // A missing or spoilt index is named when it is compared.
    return [];
  }
}

/** A study that runs no code, and finds what the site in the folder `site` says of it. */
export function asPublished(analysis: Analysis, site: string): Analysis {
  const { name } = analysis;
  const listed = listedStudies(site).find(({ id }) => id === slug(name));
  return {
    name,
    load: () => Promise.reject(new Error(`The notebook ${name} is not to be loaded.`)),
    async runApart(inputs) {
      const run = newRun(analysis, inputs);
      if (!listed) return run;
      const { title, question, status, verdict: headline } = listed;
      const verdict = { kind: "verdict", explanation: undefined, tone: "neutral" } as const;
      return {
        ...run,
        title,
        question: question ?? undefined,
        status,
        ...(status === "failed" && { problem: { message: "so the published site says.", line: undefined } }),
        verdict: headline === null ? undefined : { ...verdict, headline },
      };
    },
  };
}

/** Whether a file of a site holds more of a study than the index does, so that only running it can give the file. */
export function needsRun(name: string, path: string): boolean {
  const page = studyPath(name);
  const stem = page.replace(/\.html$/, "");
  const files = [page, `${stem}.md`, dataPath(page), "studies.html", "studies.md"];
  return files.includes(path) || path.startsWith(`downloads/${stem}/`);
}
