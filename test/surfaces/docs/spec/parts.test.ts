import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { readSpecs } from "../../../../src/contract/openapi/read.js";
import { readDocs } from "../../../../src/records/corpus-store.js";
import { SPEC_LIMITS } from "../../../../src/surfaces/docs/spec/limits.js";
import { serveRoutes } from "../../../support/site.js";
import { tempWorkspace } from "../../../support/workspace.js";
import { fetchRoutes, html, json, redirect, SPEC } from "../support.js";

const taking = (schema) => ({ post: { requestBody: { content: { "application/json": { schema } } } } });

async function fetched(routes, options) {
  const corpus = await fetchRoutes(routes, { entry: "/api/openapi.json", ...options });
  const [account] = await readSpecs(readDocs(corpus.workspace, corpus));
  return { ...corpus, account };
}

it("follows references from file to file, each relative to its own, and reads them again from the store", async () => {
  const { account, text, asked, receipt, paths } = await fetched({
    "/api/openapi.json": json({ ...SPEC, paths: { "/a": { $ref: "paths/a.json" } }, Unit: { enum: ["cm"] } }),
    "/api/paths/a.json": json(taking({ $ref: "../shared.yaml#/Box" })),
    "/api/shared.yaml":
      "Box: {properties: {size: {$ref: '#/Size'}}}\nSize: {properties: {unit: {$ref: 'openapi.json#/Unit'}}, example: {$ref: no.json}}",
  });
  expect(text).toContain("- `size` (body, object)\n  - `unit` (one of `cm`)");
  expect(account).toMatchObject({ partial: false, operations: [{ forms: [{ confirmedBy: "spec" }] }] });
  expect(Object.keys(account.definitions)).toEqual(["Box", "Size", "Unit"]);
  expect(receipt("/api/shared.yaml")).toMatchObject({ outcome: "spec-part", body: expect.any(String) });
  expect(paths).toEqual(["/api/openapi.json"]);
  expect(asked).not.toContain("/api/no.json");
});

it("opens no local file, asks no other host and runs no code", async () => {
  const workspace = tempWorkspace();
  const local = join(workspace.root, "local.json");
  const hidden = { properties: { hidden: {} } };
  writeFileSync(local, JSON.stringify(hidden));
  const other = await serveRoutes({ "/part.json": json(hidden) });
  const references = [pathToFileURL(local).href, local, `../..${local}`, `${other.origin}/part.json`, "moved.json"];
  const paths = Object.fromEntries(references.map(($ref, at) => [`/p${at}`, taking({ $ref })]));
  const { account, text } = await fetched(
    {
      "/api/openapi.json": json({ ...SPEC, paths: { ...paths, "/code": taking({ $ref: "code.yaml" }) } }),
      "/api/moved.json": redirect(`${other.origin}/part.json`),
      "/api/code.yaml":
        "x-handler: globalThis.ran = true\ndefault: !!js/function 'function () { globalThis.ran = true }'",
    },
    { workspace },
  );
  expect(account.operations.map(({ forms }) => forms[0].confirmedBy)).toEqual([...references.map(() => null), "spec"]);
  expect(text).not.toContain("hidden");
  expect(other.requests).toEqual([]);
  expect(globalThis.ran).toBeUndefined();
});

it("stops in an endless row of files", async () => {
  const files = Array.from({ length: 40 }, (_, at) => [`/api/${at}.json`, json({ items: { $ref: `${at + 1}.json` } })]);
  const { account, asked } = await fetched({
    "/api/openapi.json": json({ ...SPEC, paths: { "/a": taking({ $ref: "0.json" }) } }),
    ...Object.fromEntries(files),
  });
  expect(asked.filter((path) => /\/\d+\.json/.test(path))).toHaveLength(SPEC_LIMITS.filesInARow);
  expect(account.operations[0].doubt.cause).toBe("silent");
});

it.each([
  ["in a viewer's script", "/", html(`<script>SwaggerUI({ spec: ${JSON.stringify(SPEC)} })</script>`)],
  ["in UTF-16", "/spec.json", { ...json(SPEC), body: Buffer.from(`\uFEFF${JSON.stringify(SPEC)}`, "utf16le") }],
])("reads a spec %s again from the store", async (_, entry, page) => {
  const { account } = await fetched({ [entry]: page }, { entry });
  expect(account.operations).toMatchObject([{ id: "GET /widgets", summaries: ["List widgets"] }]);
});
