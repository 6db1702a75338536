import { expect, test } from "vitest";
import { outlineOf } from "../../../src/contract/author/outline.js";
import { Passages } from "../../../src/contract/author/passages.js";
import { sectionsOf } from "../../../src/contract/author/sections.js";
import { docsOf } from "../../tasks/docs.js";

test("an operation's passages run to the next operation, whatever the levels of the headings", () => {
  const text = [
    "## Moor",
    "POST /moorings",
    "# Inputs",
    "berth_number",
    "## Cast off",
    "DELETE /moorings",
    "# Other",
    "rope",
  ];
  const passages = new Passages(docsOf(text.join("\n\n")), 50_000);
  const [moor, castOff] = ["Moor", "Cast off"].map((title) => passages.sections.find((each) => each.title === title));
  const { shown } = passages.of(
    { operation: { path: "/berths", forms: [] }, sections: [moor] },
    new Set([moor, castOff]),
  );
  expect(shown).toContain("berth_number");
  expect(shown).not.toContain("DELETE");
});

test("an indented # starts a section only among MDX components", () => {
  const titles = (text) => new Passages(docsOf(`# Ferry\n\n${text}`), 50_000).sections.map(({ title }) => title);
  expect(titles("Request:\n\n    # By name\n    GET /boats/puffin")).toEqual(["Ferry"]);
  expect(titles("<Tab>\n    ## By name\n    GET /boats/puffin\n</Tab>")).toEqual(["Ferry", "By name"]);
});

test("an operation's passages hold what comes before the first operation under its heading", () => {
  const parts = ["# Boats", "## Fields", "hull_length", "## Add", "POST /boats", "## Sink", "DELETE /boats"];
  const passages = new Passages(docsOf(parts.join("\n\n")), 50_000);
  const [add, sink] = passages.sections.slice(-2);
  const { shown } = passages.of(
    { operation: { method: "DELETE", path: "/boats", forms: [] }, sections: [sink] },
    new Set([add, sink]),
  );
  expect(shown).toContain("hull_length");
  expect(shown).not.toContain("POST");
});

test("an outline shows every route under one heading, and only the first examples", () => {
  const lines = [
    "GET /buoys",
    "GET /buoys/7",
    "GET /buoys/8",
    "POST /buoys",
    "DELETE /buoys/7",
    "curl https://b.example",
  ];
  const page = `# Buoys\n\n${lines.map((line) => `\`\`\`\n${line}\n\`\`\``).join("\n\n")}`;
  const [outline] = outlineOf(sectionsOf(docsOf([page])), 4000);
  expect(lines.map((line) => outline.includes(line))).toEqual([true, true, false, true, true, false]);
});

test("a spec's long list of routes does not crowd out the operation itself", () => {
  const own = `## POST /buoys\n\n${"Lays a buoy. ".repeat(100)}`;
  const text = `# Buoys\n\n${"- `GET /other`\n".repeat(300)}\n${own}`;
  const [doc] = docsOf([text]).map((each) => ({ ...each, kind: "openapi" }));
  const passages = new Passages([doc], 3000);
  const citation = { page: doc.hash, start: text.indexOf(own), end: text.length };
  const operation = { method: "POST", path: "/buoys", forms: [{ citations: [citation] }] };
  expect(passages.of({ operation, sections: passages.sections.slice(0, 1) }, new Set()).shown).toContain(
    "Lays a buoy.",
  );
});
