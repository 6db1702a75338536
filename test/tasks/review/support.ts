import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { grade } from "../../../src/graders/grade.js";
import { listCorpora } from "../../../src/records/corpus-store.js";
import { openKeys } from "../../../src/tasks/review/keys.js";
import { toCsv } from "../../../src/util/csv.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

export const MOVED = "Newer accounts live at https://eu.quarry.example/v3 and nowhere else.";
export const RENAMED = "Such accounts put their secret under `Quarry-Token` on each call.";
export const LARGER = "Since spring a page may hold 250 slabs at most.";
export const COLOUR = "A new slab is refused without its `vein_colour`.";

export const GUIDE = `# Quarry API

The base URL is https://api.quarry.example/v1.

## Authentication

Send your API key in the \`X-Quarry-Key\` header with every request.

## Pagination

Lists use offset pagination. The \`page_length\` parameter sets the page size. The maximum page size is 100.

## Create a slab

\`POST /slabs\`

Creates a slab.

| Field | Type | Required | Description |
| --- | --- | --- | --- |
| \`slab_label\` | string | yes | The label of the slab. |

## List slabs

\`GET /slabs\`

Lists slabs.

## Delete a slab

\`DELETE /slabs/{slab_id}\`

Deletes a slab.

## Notes

${[MOVED, RENAMED, LARGER, COLOUR].join("\n\n")}
`;

export const CREATE = "request:POST:/v1/slabs";
export const SERVER = "server:https://api.quarry.example/v1";

export const passes = (task, answer) => grade(task, `ANSWER: ${answer}`).outcome === "pass";

/** A workspace with the fictional Quarry docs, which `fetch` can replace. */
export async function quarry(guide = GUIDE) {
  const workspace = tempWorkspace();
  const { root } = workspace;
  const routes = {};
  const site = await serveRoutes(routes);
  const fetch = (text) => {
    routes["/guide.md"] = text;
    return docliftJson(root, ["fetch", `${site.url}guide.md`, "--api", "Quarry"]);
  };
  await fetch(guide);
  return {
    workspace,
    root,
    fetch,
    keys: () => openKeys(workspace, listCorpora(workspace, "Quarry").at(-1)),
    async tasks() {
      const taskSet = await docliftJson(root, ["tasks", "Quarry"]);
      return { ...taskSet, byId: Object.fromEntries(taskSet.tasks.map((task) => [task.id, task])) };
    },
    review(rows, ...flags) {
      const file = join(root, "filled.csv");
      writeFileSync(file, toCsv(["key", "decision", "correction", "goal", "quote", "note", "seen"], rows));
      return doclift(root, ["keys", "review", "Quarry", file, "--reviewer", "first", ...flags]);
    },
  };
}
