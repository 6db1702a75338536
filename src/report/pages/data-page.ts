import { code, link, list, md, type NotebookPage } from "../../notebook/cells.js";
import { table } from "../../notebook/table.js";
import { ENDPOINTS, entrySchema, schemaPath } from "../formats.js";
import type { Site } from "./site.js";

const file = (path: string): ReturnType<typeof link> => link(path, path);

export function dataPage({ snapshot }: Site): NotebookPage {
  const fields = Object.entries(entrySchema.shape).map(([Field, { description }]) => ({ Field, Meaning: description }));
  return {
    title: "Data and API reference",
    lead: "Every published number is also a file that a program can read.",
    cells: [
      md`## Downloads`,
      list([
        md`The index, one row for each API: ${file("api/index.json")}, ${file("api/index.csv")} and ${file("api/index.parquet")}.`,
        md`Every outcome behind the scores, one row for each cell: ${file("api/cells.parquet")}. Fame, raw and lift leave out masked twins, whose \`twin_of\` is set.`,
        md`Every need behind completeness, with its state and credit: ${file("api/needs.parquet")}.`,
      ]),
      md`## Endpoints

      The API is static JSON over GET. It needs no authentication and has no pagination. Paths start at this site's root,
      and each \`{id}\` is listed in the index. ${file("openapi.json")} describes the same endpoints in OpenAPI 3.1.`,
      ENDPOINTS.map(({ name, path, summary }) => [
        md`### ${summary}`,
        code(`GET ${path}`, { language: "http" }),
        md`The response follows the JSON Schema ${file(schemaPath(name))}.`,
      ]),
      md`## Fields of the index

      Scores run from 0 to 100 and shares from 0 to 1. What is undefined is null.`,
      table(fields, { download: false, columns: [{ key: "Field", format: (row) => md`\`${row.Field}\`` }, "Meaning"] }),
      md`## Verify this site

      The site was computed from a workspace of plain files, whose snapshot has the SHA-256 \`${snapshot}\`. With a copy
      of that workspace, this command recomputes every page, number, sample and hash, and names whatever differs:`,
      code("doclift verify", { language: "sh" }),
      md`It runs the notebooks in the workspace's \`analyses/\`, which are programs. Unless you have read them, add
      \`--no-notebooks\`: it then checks the rest, and says what it left out.`,
    ],
  };
}
