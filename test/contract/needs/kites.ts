// A spec that meets every need, served with whatever a test does to it.
import { expect } from "vitest";
import { citationFault } from "../../../src/contract/pages/citation.js";
import { buildContract, fetchDocs } from "../../../src/index.js";
import { readDocs } from "../../../src/records/corpus-store.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

export const json = (schema, more = {}) => ({ content: { "application/json": { schema, ...more } } });
export const KITE = { type: "object", properties: { id: { type: "string" } } };
export const REFUSED = {
  description: "The colour is not one that we stock.",
  ...json({ type: "object", properties: { message: { type: "string" } } }),
};

const whole = () => ({
  openapi: "3.1.0",
  info: { title: "Kites", version: "1", description: "The rate limit is 60 requests per minute." },
  servers: [{ url: "https://api.kites.example/v1" }],
  security: [{ key: [] }],
  components: {
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Kite-Key", description: "Create one in your dashboard." },
    },
  },
  paths: {
    "/kites": {
      get: {
        summary: "List kites",
        parameters: [
          { name: "page", in: "query", description: "The page number.", schema: { type: "integer" } },
          { name: "per_page", in: "query", description: "Results a page.", schema: { type: "integer", maximum: 50 } },
        ],
        responses: { 200: { description: "OK", ...json({ type: "array", items: KITE }) }, 400: REFUSED },
      },
      post: {
        summary: "Order a kite",
        requestBody: json(
          {
            type: "object",
            required: ["colour"],
            properties: { colour: { enum: ["red", "blue"], description: "Of the sail." } },
          },
          { example: { colour: "red" } },
        ),
        responses: { 201: { description: "Created", ...json(KITE) }, 400: REFUSED },
      },
    },
    "/kites/{kite_id}": { delete: { summary: "Scrap a kite", responses: { 204: { description: "Gone" } } } },
  },
});

export async function read(edit = () => {}, prose = undefined) {
  const spec = JSON.parse(JSON.stringify(whole()));
  edit(spec);
  const guide = `# Skylark API\n\n[Reference](/openapi.json)\n\n${prose}`;
  const site = await serveRoutes({ "/openapi.json": JSON.stringify(spec), "/api.md": guide });
  const workspace = tempWorkspace();
  const corpus = await fetchDocs(workspace, { url: site.url + (prose ? "api.md" : "openapi.json"), api: "Kites" });
  const { needs } = (await buildContract(workspace, corpus)).contract;
  const docs = readDocs(workspace, corpus);
  const quotes = needs.flatMap(({ citations, contradictions = [] }) => [
    ...citations,
    ...contradictions.flatMap((each) => each.quotes),
  ]);
  expect(quotes.flatMap((quote) => citationFault(docs, quote) ?? [])).toEqual([]);
  const having = (state) => needs.filter((need) => need.state === state).map(({ id }) => id);
  return { needs, having, workspace, need: (id) => needs.find((each) => each.id === id) };
}

export const post = (document) => document.paths["/kites"].post;
export const body = (document) => post(document).requestBody.content["application/json"];
export const dropErrors = (document) => {
  for (const { responses } of Object.values(document.paths["/kites"])) delete responses[400];
};
